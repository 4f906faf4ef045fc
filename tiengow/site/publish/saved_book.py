"""What lets a browser save the whole book and put it on the home screen. `saved-book.js` does the saving."""

import base64
import hashlib
import json
import posixpath
import re
from pathlib import Path

from tiengow.core.language import gettext
from tiengow.draw.markup import escape
from tiengow.site import scripts
from tiengow.site.publish import handouts, offline
from tiengow.site.publish.assets import FOLDER, ICON_SIZES, SAVED_LIST, Assets
from tiengow.translations import language
from tiengow.translations.editions import TRANSLATIONS, Translation

_MANIFEST = "manifest.webmanifest"
_PAPER = "#faf6ee"
_SAVED = ("**/*.html", f"**/{_MANIFEST}", "**/search.json", f"{FOLDER}/**/*", "_images/**/*", f"{handouts.FOLDER}**/*")


def write(site: Path, assets: Assets, front_page: str, editions: list[Translation]) -> None:
    """Add the manifests, the service worker and the list of files to a site that is otherwise finished."""
    no_signal = []
    for edition in reversed(editions):  # the worker takes the first whose folder fits, so English goes last
        with language(edition.tag):
            _write_manifest(site, assets, edition.folder, edition.page(front_page))
            no_signal.append(_no_signal_page(edition))
    worker = f"const NO_SIGNAL = {json.dumps(no_signal)};\n{scripts.classic_script('sw')}"
    (site / "sw.js").write_text(worker, encoding="utf-8")

    files = _checksums(site)
    by_edition = {}
    for edition in TRANSLATIONS.values():
        its_own = (edition.folder, f"{FOLDER}/{edition.prefix}")
        by_edition[edition.tag] = {name: files.pop(name) for name in list(files) if name.startswith(its_own)}
    saved = {"release": assets.release, "files": files, "editions": by_edition}
    (site / SAVED_LIST).write_text(json.dumps(saved), encoding="utf-8")


def _write_manifest(site: Path, assets: Assets, folder: str, front_page: str) -> None:
    root = "../" if folder else ""
    icons = [
        {"src": root + assets.addresses[f"icon{size}"], "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
        for size in ICON_SIZES
        for use in ("any", "maskable")
    ]
    manifest = {
        "name": gettext("Tien Gow 天九"),
        "short_name": gettext("Tien Gow"),
        "icons": icons,
        "start_url": f"{root}{front_page}.html",
        "scope": root or "./",
        "display": "standalone",
        "background_color": _PAPER,
        "theme_color": _PAPER,
    }
    (site / folder / _MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")


def _no_signal_page(edition: Translation) -> dict[str, str]:
    """What the service worker says in place of a page that it has not saved."""
    return {
        "folder": edition.folder,
        "language": edition.tag,
        "title": escape(gettext("No signal")),
        "reason": escape(gettext("There is no signal, and this page has not been saved.")),
        "back": escape(gettext("Back to the book")),
    }


def _checksums(site: Path) -> dict[str, str]:
    """Every address that a reader may ask for, the runtime's last, and the checksum of its file."""
    addresses = {"_static/basic.css"}  # only another stylesheet names it
    for path in (path for pattern in _SAVED for path in site.glob(pattern)):
        if path.name != offline.NAME and not path.is_relative_to(site / "_static"):
            addresses.add(path.relative_to(site).as_posix())
            if path.suffix == ".html":  # the theme's files are asked for with the query that a page gives them
                linked = re.findall('(?:href|src)="[./]*(_static/[^"]*)"', path.read_text(encoding="utf-8"))
                addresses.update(map(posixpath.normpath, linked))
    checksums = {}
    for address in sorted(addresses, key=lambda address: (address.startswith(FOLDER), address)):
        path = site / address.partition("?")[0]
        if path.is_file():  # a retired page may name any file
            checksums[address] = "sha256-" + base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()
    return checksums
