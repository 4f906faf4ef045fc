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
    """A fragment such as "hand.1.eJwL…" that holds the text."""
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode("utf-8"), 9)).decode("ascii")
    fragment = f"{kind}.{version}.{packed.rstrip('=')}"
    if len(fragment) > MAX_LINK or len(text.encode("utf-8")) > MAX_UNPACKED:
        raise _too_much()
    return fragment


def unpack(kind: str, link: str, newest_version: int = 1) -> str | None:
    """The text in a fragment or an address, whatever was pasted with it; None if there is no link of this kind."""
    if len(link) > 2 * MAX_LINK:
        text = N_("That has {count:,} characters. A link and the text around it may have {most:,}.")
        raise NotationError(translated(text, count=len(link), most=2 * MAX_LINK))
    opened = _opened(kind, link, newest_version)
    whole = {data: held for data, held in opened.items() if held is not None}
    # A link's label is often the start of its address.
    for data in opened:
        if not data or not any(other.startswith(data) for other in whole):
            raise NotationError(gettext("This link is damaged or cut short. Ask for it again, and copy all of it."))
    if len(set(whole.values())) > 1:
        raise NotationError(gettext("That text holds more than one link, and they differ. Open one at a time."))
    return next(iter(whole.values()), None)


def unpack_each(kind: str, text: str, newest_version: int) -> list[str | None]:
    """The text in each link of this kind, in order; None for one that is damaged."""
    return list(_opened(kind, text, newest_version).values())


def _opened(kind: str, text: str, newest_version: int) -> dict[str, str | None]:
    """For each link of this kind in a text, its data and the text that it holds; None for one that is damaged."""
    # Redirectors escape an address, mail wraps and quotes it, and Markdown puts a backslash before an underscore.
    text = re.sub(r"%(?:25)*([0-7][0-9A-Fa-f])", lambda found: chr(int(found[1], 16)), text)
    text = "".join(sign for sign in re.sub(r"[\s>\\]", "", text) if unicodedata.category(sign) != "Cf")
    # Away from a `#`, a link is known by the letters that zlib's header always gives.
    name = re.escape(kind)
    starts = re.finditer(rf"(?:^|#){name}\.(?=\d|\w+\.e[AFJN])|{name}\.(?=\d+\.e[AFJN])", text)
    return dict(_open(text[start.end() : start.end() + 2 * MAX_LINK], newest_version) for start in starts)


def _open(text: str, newest_version: int) -> tuple[str, str | None]:
    """The data that follows a link's kind, and the text that it holds if it is whole."""
    found = re.match(r"([1-9][0-9]{0,5})\.([A-Za-z0-9_-]+)", text)
    if not found:
        return "", None
    if int(found[1]) > newest_version:
        raise NotationError(
            gettext("This link was made by a newer release of the book. Reload the page, or update your copy.")
        )
    attempts = (_inflated(found[2] + ending) for ending in _DROPPED)
    return found[2], next((held for held in attempts if held is not None), None)


def _inflated(data: str) -> str | None:
    """The text that base64 data holds; None if it is not whole."""
    # Words may have run on after it. zlib knows where its data ends, and checks it.
    inflater = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode((data[:-1] if len(data) % 4 == 1 else data) + "==")
        held = inflater.decompress(packed, MAX_UNPACKED + 1)
    except (ValueError, zlib.error):
        return None
    if len(held) > MAX_UNPACKED:
        raise _too_much()
    try:
        return held.decode("utf-8") if inflater.eof else None
    except UnicodeDecodeError:
        return None


def _too_much() -> NotationError:
    text = N_("That is too long for a link, which has at most {most:,} characters and holds at most {size:,} bytes.")
    return NotationError(translated(text, most=MAX_LINK, size=MAX_UNPACKED))
