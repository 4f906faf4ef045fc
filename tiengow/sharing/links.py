"""Text packed into the part of an address that follows `#`, where no server sees it."""

import base64
import re
import unicodedata
import zlib

from tiengow.core.errors import NotationError
from tiengow.core.language import N_, gettext, translated

MAX_LINK = 8000
MAX_UNPACKED = 100_000
_DROPPED = ("", "-", "_", "--", "-_", "_-", "__")
"""What a chat app may have taken for punctuation after a link. The checksum says whether it belongs."""


def pack(kind: str, text: str, version: int = 1) -> str:
    """Pack a text into a fragment such as "hand.1.eJwL…"."""
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode("utf-8"), 9)).decode("ascii")
    fragment = f"{kind}.{version}.{packed.rstrip('=')}"
    if len(fragment) > MAX_LINK or len(text.encode("utf-8")) > MAX_UNPACKED:
        raise _too_long_error()
    return fragment


def unpack(kind: str, link: str, newest_version: int = 1) -> str | None:
    """Return the text in a link, whatever was pasted with it; None if there is no link of this kind."""
    if len(link) > 2 * MAX_LINK:
        text = N_("That has {count:,} characters. A link and the text around it may have {most:,}.")
        raise NotationError(translated(text, count=len(link), most=2 * MAX_LINK))
    links = _find_links(kind, link, newest_version)
    whole = {data: contents for data, contents in links.items() if contents is not None}
    # A damaged link is forgiven if a whole one begins with it, since a link's label is often its address cut short.
    for data in links:
        if not data or not any(other.startswith(data) for other in whole):
            raise NotationError(gettext("This link is damaged or cut short. Ask for it again, and copy all of it."))
    if len(set(whole.values())) > 1:
        raise NotationError(gettext("That text holds more than one link, and they differ. Open one at a time."))
    return next(iter(whole.values()), None)


def unpack_each(kind: str, text: str, newest_version: int) -> list[str | None]:
    """Return the text in each link of this kind, in order; None for one that is damaged."""
    return list(_find_links(kind, text, newest_version).values())


def _find_links(kind: str, text: str, newest_version: int) -> dict[str, str | None]:
    """Map the data of each link of this kind in a text to the text that it holds, or to None if it is damaged."""
    # Redirectors escape an address, mail wraps and quotes it, and Markdown puts a backslash before an underscore.
    text = re.sub(r"%(?:25)*([0-7][0-9A-Fa-f])", lambda found: chr(int(found[1], 16)), text)
    text = "".join(char for char in re.sub(r"[\s>\\]", "", text) if unicodedata.category(char) != "Cf")
    # Away from a `#`, a link is known by the letters that zlib's header always gives.
    name = re.escape(kind)
    starts = re.finditer(rf"(?:^|#){name}\.(?=\d|\w+\.e[AFJN])|{name}\.(?=\d+\.e[AFJN])", text)
    return dict(_read_link(text[start.end() : start.end() + 2 * MAX_LINK], newest_version) for start in starts)


def _read_link(text: str, newest_version: int) -> tuple[str, str | None]:
    """Return the data that follows a link's kind, and the text that it holds if it is whole."""
    found = re.match(r"([1-9][0-9]{0,5})\.([A-Za-z0-9_-]+)", text)
    if not found:
        return "", None
    if int(found[1]) > newest_version:
        raise NotationError(
            gettext("This link was made by a newer release of the book. Reload the page, or update your copy.")
        )
    attempts = (_decompress(found[2] + ending) for ending in _DROPPED)
    return found[2], next((contents for contents in attempts if contents is not None), None)


def _decompress(data: str) -> str | None:
    """Return the text that base64 data holds; None if it is not whole."""
    # Words may have run on after it. zlib knows where its data ends, and checks it.
    inflater = zlib.decompressobj()
    if len(data) % 4 == 1:  # no base64 has this length
        data = data[:-1]
    try:
        contents = inflater.decompress(base64.urlsafe_b64decode(data + "=="), MAX_UNPACKED + 1)
        if len(contents) <= MAX_UNPACKED:
            return contents.decode("utf-8") if inflater.eof else None
    except (ValueError, zlib.error):  # it is not base64, zlib or UTF-8
        return None
    raise _too_long_error()


def _too_long_error() -> NotationError:
    text = N_("That is too long for a link, which has at most {most:,} characters and holds at most {size:,} bytes.")
    return NotationError(translated(text, most=MAX_LINK, size=MAX_UNPACKED))
