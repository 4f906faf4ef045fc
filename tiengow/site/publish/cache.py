"""Naming things by their content, and keeping what is slow to make or fetch."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from tiengow.site.publish.files import write_whole


def digest(*contents: bytes) -> str:
    """A short name for some content, so that a changed file never has an old address."""
    return hashlib.sha256(b"".join(hashlib.sha256(content).digest() for content in contents)).hexdigest()[:12]


def cache_folder() -> Path:
    """`TIENGOW_CACHE`, or the system's usual place."""
    chosen = os.environ.get("TIENGOW_CACHE")
    return Path(chosen).absolute() if chosen else user_cache_path("tiengow", appauthor=False, opinion=False)


def cached(kind: str, key: str, make: Callable[[], bytes], *, most: int = 8) -> bytes:
    """What `make` gave for this key before, or gives now. The newest of a kind are kept, and nothing that is empty."""
    path = cache_folder() / f"{kind}-{key}"
    if path.is_file():
        checksum, _, content = path.read_bytes().partition(b" ")
        if checksum == digest(content).encode():
            return content
    if content := make():
        write_whole(path, digest(content).encode() + b" " + content)
        with suppress(FileNotFoundError):  # another build is tidying too
            for old in sorted(path.parent.glob(f"{kind}-*"), key=os.path.getmtime)[:-most]:
                old.unlink()
    return content
