"""Text packed into the part of an address that follows `#`, where no server sees it."""

import base64
import re
import zlib

from tiengow._core.errors import NotationError

VERSION = 1
MAX_LINK = 8000
MAX_UNPACKED = 100_000
_DAMAGED = "This link is damaged or cut short. Ask for it again, and copy all of it."


def pack(kind: str, text: str) -> str:
    """A fragment such as "hand.1.eJwL…" that holds the text."""
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode("utf-8"), 9)).decode("ascii")
    fragment = f"{kind}.{VERSION}.{packed.rstrip('=')}"
    if len(fragment) > MAX_LINK or len(text.encode("utf-8")) > MAX_UNPACKED:
        raise NotationError("That is too long for a link. Save it as a record instead.")
    return fragment


def unpack(kind: str, link: str) -> str | None:
    """The text in a fragment or a whole address; None if it is not a link of this kind."""
    if len(link) > 2 * MAX_LINK:
        raise NotationError(f"That link has {len(link):,} characters; the limit is {MAX_LINK:,}.")
    # Mail and chat programs wrap long links, and sentences put a full stop after them.
    fragment = "".join(link.rpartition("#")[2].split()).rstrip(".,;:!?)]>\"'。")
    if not fragment.startswith(f"{kind}."):
        return None
    found = re.fullmatch(r"([1-9][0-9]{0,5})\.([A-Za-z0-9_-]+)", fragment.removeprefix(f"{kind}."))
    if not found:
        raise NotationError(_DAMAGED)
    if int(found[1]) > VERSION:
        raise NotationError("This link was made by a newer release of the book. Reload the page, or update your copy.")
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(base64.urlsafe_b64decode(found[2] + "=="), MAX_UNPACKED + 1).decode("utf-8")
    except (ValueError, zlib.error):
        raise NotationError(_DAMAGED) from None
    if not inflater.eof:
        raise NotationError(_DAMAGED)
    return text
