"""Rows as CSV that a spreadsheet reads as they were meant."""

import csv
import io
import re
from collections.abc import Iterable

_NOT_WORDS = re.compile(r"(?i)true|false|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ ./-]*[\d ,/-]+")


def as_text(words: str) -> str:
    """A spreadsheet would take a name such as "=1+1", "6-6" or "May 5" for a formula or a date."""
    return words if not words or (words[0].isalpha() and not _NOT_WORDS.fullmatch(words)) else f"'{words}"


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """For a file: it opens with the mark by which Excel sees UTF-8."""
    stream = io.StringIO()
    csv.writer(stream).writerows([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return "\ufeff" + stream.getvalue()
