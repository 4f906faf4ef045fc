"""A file's bytes as text, for the page and the command line alike."""

from contextlib import suppress

from tiengow.core.errors import NotationError
from tiengow.core.language import N_, gettext
from tiengow.core.words import sentences

MAX_FILE = 4_000_000
"""Room for the longest match, even as UTF-16. `site/scripts/files.js` sends one byte more."""
RECORD = N_("a Tien Gow record"), N_("Choose the .txt file that was saved from the table.")
"""The `wanted` and `advice` for a file that should hold a record."""

# What Notepad and Excel write where the book is read. A name or two is too little to tell more code pages apart.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "big5hkscs", "gb18030")


def text_of(content: bytes, wanted: str, advice: str) -> str:
    """Return a file's text. A refusal says that it is not `wanted`, such as "a record", and ends with `advice`."""
    if len(content) > MAX_FILE:
        text = gettext(
            "That is not {wanted}: the file is too big, at over {most} MB.", wanted=wanted, most=MAX_FILE // 10**6
        )
        raise NotationError(sentences(text, advice))
    import chardet  # large, so a page fetches it only when a file is chosen

    encoding = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=MAX_FILE)["encoding"]
    if encoding is not None:
        with suppress(UnicodeError):
            return content.decode(encoding)
    text = gettext("That is not {wanted}: the file is not plain text, in UTF-8 or the like.", wanted=wanted)
    raise NotationError(sentences(text, advice))
