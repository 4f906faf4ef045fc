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
from tiengow.site.publish.cache import digest
from tiengow.translations import language
from tiengow.translations.editions import Translation

_MANIFEST = "manifest.webmanifest"
_PAPER = "#faf6ee"
_SAVED = ("**/*.html", f"**/{_MANIFEST}", "**/search.json", f"{FOLDER}/**/*", "_images/**/*", f"{handouts.FOLDER}**/*")
_NOT_SAVED = (offline.NAME, "404.html")
_OPTIONAL = re.compile(
    rf"(.*/)?{_MANIFEST}|{FOLDER}/icon.*|_static/.*\.(png|svg)|(index|genindex|licences|py-modindex)\.html"
)
_STAMP = re.compile(rb'<template data-stamp="[^"]*"></template>')


def write(site: Path, assets: Assets, front_page: str, editions: list[Translation]) -> None:
    """Add the manifests, the service worker and the list of files to a site that is otherwise finished."""
    no_signal = []
    for edition in reversed(editions):  # the worker takes the first whose folder fits, so English goes last
        with language(edition.tag):
            _write_manifest(site, assets, edition.folder, edition.page(front_page))
            no_signal.append(_no_signal_page(edition))
    worker = f"const NO_SIGNAL = {json.dumps(no_signal)};\n{scripts.classic_script('sw')}"
    (site / "sw.js").write_text(worker, encoding="utf-8")

    addresses = _addresses(site)
    stamps = {address: _stamp(site, address) for address in addresses if address.endswith(".html")}
    saved = {
        "release": assets.release,
        "files": {address: _checksum(site / address.partition("?")[0]) for address in addresses},
        "stamps": stamps,
        "optional": list(filter(_OPTIONAL.fullmatch, addresses)),
    }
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
        "title": escape(gettext("No answer")),
        "reason": escape(gettext("The site did not answer, and this page has not been saved.")),
        "back": escape(gettext("Back to the book")),
    }


def _addresses(site: Path) -> list[str]:
    """Every address that a reader may ask for, the runtime's last."""
    addresses = {"_static/basic.css"}  # only another stylesheet names it
    for path in (path for pattern in _SAVED for path in site.glob(pattern)):
        if path.name not in _NOT_SAVED and not path.is_relative_to(site / "_static"):
            addresses.add(path.relative_to(site).as_posix())
            if path.suffix == ".html":  # the theme's files are asked for with the query that a page gives them
                linked = re.findall('(?:href|src)="[./]*(_static/[^"]*)"', path.read_text(encoding="utf-8"))
                addresses.update(map(posixpath.normpath, linked))
    # A retired page may name any file.
    present = (address for address in addresses if (site / address.partition("?")[0]).is_file())
    return sorted(present, key=lambda address: (address.startswith(FOLDER), address))


def _checksum(path: Path) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()


def _stamp(site: Path, page: str) -> str:
    """End a page with its name and digest, and return those. They tell it from any other, whatever a host adds."""
    content = _STAMP.sub(b"", (site / page).read_bytes())  # Sphinx leaves a page that has not changed
    stamp = f"tiengow-page:{page}:{digest(content)}"
    body, end, rest = content.rpartition(b"</body>")
    (site / page).write_bytes(b'%s<template data-stamp="%s"></template>%s%s' % (body, stamp.encode(), end, rest))
    return stamp
