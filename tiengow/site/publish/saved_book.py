"""What lets a browser save the whole book and put it on the home screen. `saved-book.js` does the saving."""

import base64
import hashlib
import json
import posixpath
import re
from pathlib import Path

from tiengow.core.language import ENGLISH, gettext
from tiengow.draw.markup import escape
from tiengow.site import scripts
from tiengow.site.publish import handouts, offline
from tiengow.site.publish.assets import FOLDER, ICON_SIZES, SAVED_LIST, Assets, own
from tiengow.translations import language
from tiengow.translations.editions import PAGES, TRANSLATIONS, Translation

MANIFEST = "manifest.webmanifest"
_PAPER = "#faf6ee"
_UNLINKED = (MANIFEST, "search.json", "_static/basic.css")  # no page names the last two
_WHOLE_FOLDERS = (FOLDER, "_images", handouts.FOLDER)


def write(site: Path, assets: Assets, front_page: str, built: list[Translation]) -> None:
    """Add the manifests, the service worker and the list of files to a site that is otherwise finished."""
    _write_manifest(site, "", front_page, assets)
    for edition in built:
        with language(edition.tag):
            _write_manifest(site, edition.folder, f"{edition.page(PAGES[0])}.html", assets)
    no_signal = json.dumps([*map(_no_signal, built), _no_signal(None)])
    (site / "sw.js").write_text(f"const NO_SIGNAL = {no_signal};\n{scripts.classic_script('sw')}", encoding="utf-8")
    files = {name: _checksum(site / name.partition("?")[0]) for name in _names(site)}
    editions = {}
    for edition in TRANSLATIONS.values():
        its_own = (edition.folder, f"{FOLDER}/{own('', edition)}")
        editions[edition.tag] = {name: files.pop(name) for name in list(files) if name.startswith(its_own)}
    saved = {"release": assets.release, "files": files, "editions": editions}
    (site / SAVED_LIST).write_text(json.dumps(saved), encoding="utf-8")


def _write_manifest(site: Path, folder: str, front_page: str, assets: Assets) -> None:
    root = "../" * folder.count("/")
    icons = [
        {"src": root + assets.addresses[f"icon{size}"], "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
        for size in ICON_SIZES
        for use in ("any", "maskable")
    ]
    manifest = {"name": gettext("Tien Gow 天九"), "short_name": gettext("Tien Gow"), "icons": icons}
    manifest |= {"start_url": root + front_page, "scope": root or "./"}
    manifest |= {"display": "standalone", "background_color": _PAPER, "theme_color": _PAPER}
    (site / folder / MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")


def _no_signal(edition: Translation | None) -> dict[str, str]:
    tag = edition.tag if edition else ENGLISH
    with language(tag):
        reason = gettext("There is no signal, and this page has not been saved.")
        words = {"title": gettext("No signal"), "reason": reason, "back": gettext("Back to the book")}
    return {"folder": edition.folder if edition else "", "language": tag} | {key: escape(words[key]) for key in words}


def _names(site: Path) -> list[str]:
    """Every address that a reader may ask for. The theme's files go by the addresses that the pages give them."""
    pages = [path for path in site.rglob("*.html") if not path.is_relative_to(site / "_static")]
    pages = [page for page in pages if page.name != offline.NAME]
    paths = [*pages, *(path for folder in _WHOLE_FOLDERS for path in (site / folder).rglob("*") if path.is_file())]
    names = {*_UNLINKED, *(path.relative_to(site).as_posix() for path in paths)}
    names.update(edition.folder + name for edition in TRANSLATIONS.values() for name in _UNLINKED)
    for page in pages:
        linked = re.findall('(?:href|src)="[./]*(_static/[^"]*)"', page.read_text(encoding="utf-8"))
        names.update(map(posixpath.normpath, linked))
    names = {name for name in names if (site / name.partition("?")[0]).exists()}  # a retired page may name any
    return sorted(names, key=lambda name: (name.startswith(FOLDER), name))


def _checksum(path: Path) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()
