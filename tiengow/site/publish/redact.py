"""Take secrets out of a downloader's messages. `run.py` reads this file alone, before anything is installed."""

import os
import re
from urllib.parse import unquote

_SETTING = re.compile("proxy|index|registry|links", re.IGNORECASE)
# A login, a login cut off before its @, or a query.
_SECRET = re.compile(r"(?<=://)(\S+(?=@)|[^\s/:\[]+:(?!\d+\b)\S+)|(?<=\?)\w+=[^\s'\")]+")


def redact(text: str, settings: str = "") -> str:
    """`text` without the logins, queries and tokens of addresses. `settings` has lines of the form `name=address`."""
    text = _SECRET.sub("***", text)
    # A program that misreads an address quotes it in pieces, which no pattern could tell from other words.
    pieces: set[str] = set()
    for line in [*settings.splitlines(), *map("=".join, os.environ.items())]:
        name, _, value = line.partition("=")
        if _SETTING.search(name):
            for address in re.split(r"\w+://", value.strip("'\" ")):
                login, _, place = address.rpartition("@")
                pieces.update(re.split(r"[\s:/?#@\[\]\\]", login), re.findall(r"(?<=/)[\w-]{16,}", place))
    for piece in sorted({*pieces, *map(unquote, pieces)} - {""}, key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(piece)}(?!\w)", "***", text, flags=re.IGNORECASE)
    return text
