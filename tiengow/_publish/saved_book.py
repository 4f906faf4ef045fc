"""What lets a browser save the whole book and put it on the home screen. `_web/saved-book.js` does the saving."""

import base64
import hashlib
import json
import posixpath
import re
from pathlib import Path

from tiengow import _web
from tiengow._publish import handouts, offline
from tiengow._publish.assets import FOLDER, ICON_SIZES, SAVED_LIST, Assets

MANIFEST = "manifest.webmanifest"
_PAPER = "#faf6ee"
_UNLINKED = (MANIFEST, "search.json", "_static/basic.css")  # no page names the last two
_WHOLE_FOLDERS = (FOLDER, "_images", handouts.FOLDER)


def write(site: Path, assets: Assets, front_page: str) -> None:
    """Add the manifest, the service worker and the list of files to a site that is otherwise finished."""
    icons = [
        {"src": assets.addresses[f"icon{size}"], "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    manifest = {
        "name": "Tien Gow 天九",
        "short_name": "Tien Gow",
        "start_url": front_page,
        "scope": "./",
        "icons": icons,
    }
    manifest |= {"display": "standalone", "background_color": _PAPER, "theme_color": _PAPER}
    (site / MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")
    (site / "sw.js").write_text(_web.classic_script("sw"), encoding="utf-8")
    files = {name: _checksum(site / name.partition("?")[0]) for name in _names(site)}
    (site / SAVED_LIST).write_text(json.dumps({"release": assets.release, "files": files}), encoding="utf-8")


def _names(site: Path) -> list[str]:
    """Every address that a reader may ask for. The theme's files go by the addresses that the pages give them."""
    pages = [path for path in site.rglob("*.html") if not path.is_relative_to(site / "_static")]
    pages.remove(site / offline.NAME)
    paths = [*pages, *(path for folder in _WHOLE_FOLDERS for path in (site / folder).rglob("*") if path.is_file())]
    names = {*_UNLINKED, *(path.relative_to(site).as_posix() for path in paths)}
    for page in pages:
        linked = re.findall('(?:href|src)="[./]*(_static/[^"]*)"', page.read_text(encoding="utf-8"))
        names.update(map(posixpath.normpath, linked))
    names = {name for name in names if (site / name.partition("?")[0]).exists()}  # a retired page may name any
    return sorted(names, key=lambda name: (name.startswith(FOLDER), name))


def _checksum(path: Path) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()
