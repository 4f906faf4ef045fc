"""Rows as CSV that a spreadsheet reads as they were meant."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

_IN_A_NUMBER = re.compile(
    "[ap]m?|e|jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|"
    "sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?"
)


def as_text(words: str) -> str:
    """Put an apostrophe before words if a spreadsheet would misread them, as it would "=1+1" or "May 5"."""
    letters = re.findall(r"[^\W\d_]+", words.lower())
    is_number = re.search(r"\d", words) and all(map(_IN_A_NUMBER.fullmatch, letters))
    first = unicodedata.normalize("NFKC", words)[:1]  # a full-width sign opens a formula too
    is_formula = first and first.isascii() and not first.isalnum()
    return f"'{words}" if is_number or is_formula or letters in (["true"], ["false"]) else words


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Write rows as CSV, beginning with the byte order mark by which Excel knows UTF-8."""
    stream = io.StringIO()
    csv.writer(stream).writerows([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return "\ufeff" + stream.getvalue()
