"""The arena's and the league's rows, saved as CSV."""

import csv
import os
import sys
from contextlib import nullcontext
from pathlib import Path

from tiengow.bots.entrants import Row
from tiengow.core.errors import RulesError
from tiengow.sharing.csv_text import as_text

_TEXT_COLUMNS = ("bot", "rival", "reason", "notes")


def check_writable(file: str | None, what: str) -> None:
    """Raise if `file` could not be written, so that this is known before the work and not after it."""
    if file and file != "-":
        path = Path(file).expanduser()
        folder = path.absolute().parent
        if path.is_dir() or not folder.is_dir() or not os.access(path if path.exists() else folder, os.W_OK):
            raise RulesError(f"The {what} cannot be saved as {path}. Name a file in a folder that you can write to.")


def write_csv(rows: list[Row], file: str) -> None:
    """Write rows to a file, with the mark by which Excel sees UTF-8, or to standard output for `-`."""
    to_file = file != "-"
    path = os.path.expanduser(file)
    with open(path, "w", encoding="utf-8-sig", newline="") if to_file else nullcontext(sys.stdout) as stream:
        writer = csv.DictWriter(stream, list(rows[0]) if rows else [], lineterminator="\r\n" if to_file else "\n")
        writer.writeheader()
        for row in rows:
            writer.writerow(row | {key: as_text(row[key]) for key in _TEXT_COLUMNS if row.get(key)})
