"""This package as a wheel, which the site gives to a downloaded notebook.

It is packed from the installed files, since a copy that was itself installed from a wheel has no `pyproject.toml`.
"""

import base64
import hashlib
from importlib import metadata

from tiengow.site.publish.build import sources
from tiengow.site.publish.contents import book_pages
from tiengow.site.publish.runtime import PACKAGE, cached_archive, zipped

_STEM = f"tiengow-{metadata.version('tiengow')}"
NAME = f"{_STEM}-py3-none-any.whl"
_BOOK = ("_config.yml", "_toc.yml", "book/LICENSE", "book/references.bib", "book/index.md", "book/editions/*.md")
_ABOUT = ("METADATA", "WHEEL", "entry_points.txt", "licenses/LICENSE", "licenses/book/LICENSE")


def packed() -> bytes:
    """The wheel's content."""
    paths = {path.relative_to(PACKAGE.parent): path for path in PACKAGE.rglob("*")}
    # Whatever else lies in a checkout's folders, or has been taken out of the contents, must not be published.
    listed = [name for name, page in book_pages(sources()).items() if page.part]
    for pattern in [*_BOOK, *listed]:
        paths |= {"tiengow/_book" / path.relative_to(sources()): path for path in sources().glob(pattern)}
    files = {
        name.as_posix(): path.read_bytes()
        for name, path in sorted(paths.items())
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in name.parts)
    }
    installed = metadata.distribution("tiengow")
    folder = f"{_STEM}.dist-info"
    files |= {f"{folder}/{name}": (installed.read_text(name) or "").encode() for name in _ABOUT}
    record = [f"{name},sha256={_checksum(content)},{len(content)}\n" for name, content in files.items()]
    files[f"{folder}/RECORD"] = "".join([*record, f"{folder}/RECORD,,\n"]).encode()
    return cached_archive("wheel", files, zipped)


def _checksum(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
