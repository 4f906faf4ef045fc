"""Downloads, the runtime, the server and the build."""

import base64
import hashlib
import io
import json
import lzma
import os
import re
import shutil
import subprocess
import sys
import tarfile
import urllib.error
import urllib.request
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import pytest
import tinycss2

from tiengow import activities
from tiengow.site import scripts
from tiengow.site.publish import PublishError, npm, offline, wheel
from tiengow.site.publish.assets import book_stylesheets
from tiengow.site.publish.cache import cache_folder
from tiengow.site.publish.files import replace_folder
from tiengow.site.publish.language_spans import language_tag
from tiengow.site.publish.runtime import PARTS, PYODIDE, package_files, parts_for, runtime_files
from tiengow.site.publish.serve import Server


def fetch(address):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address, timeout=120) as response:
        return response.read()


class Registry(BaseHTTPRequestHandler):
    """Serves `server.tarball` to those who log in, and stands in for a proxy too."""

    def do_GET(self):
        login = "ann:sesame@" if self.headers.get("Authorization", "").startswith("Basic") else ""
        version = {
            "name": "thing",
            "version": "1.0.0",
            "dist": {"tarball": f"http://{login}{self.headers['Host']}/a.tgz"},
        }
        listing = json.dumps({"name": "thing", "versions": {"1.0.0": version}}).encode()
        known = self.headers["Authorization"] in ("Bearer sesame", f"Basic {base64.b64encode(b'ann:sesame').decode()}")
        self.send_response(401 if not known else 200 if self.server.tarball else 404)
        self.end_headers()
        if known and self.server.tarball:
            self.wfile.write(self.server.tarball if self.path.endswith(".tgz") else listing)


def tarball(script):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in {"a.js": script, "package.json": b'{"name": "thing", "version": "1.0.0"}'}.items():
            member = tarfile.TarInfo(f"package/{name}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


TARBALL = tarball(b"hello")
THING = npm.Package("thing", "1.0.0", base64.b64encode(hashlib.sha512(TARBALL).digest()).decode())
needs_npm = pytest.mark.skipif(not shutil.which("npm"), reason="npm is not installed")


@pytest.fixture(params=[pytest.param("npm", marks=needs_npm), "python"])
def registry(request, tmp_path, monkeypatch):
    """A registry of our own, empty caches, and none of the user's settings."""
    for name in [name for name in os.environ if re.search("^npm_|proxy", name, re.IGNORECASE)]:
        monkeypatch.delenv(name)
    for name in ("userconfig", "globalconfig", "cache"):
        monkeypatch.setenv(f"npm_config_{name}", str(tmp_path / f"npm-{name}"))
    monkeypatch.setenv("TIENGOW_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    if request.param == "python":
        monkeypatch.setenv("PATH", str(tmp_path))
    with Server(tmp_path) as server:
        server.RequestHandlerClass = Registry
        server.tarball = TARBALL
        monkeypatch.setenv("npm_config_registry", server.url.replace("://", "://ann:sesame@"))
        yield server


def test_a_download_is_needed_only_once_unless_the_copy_is_damaged(registry):
    assert THING.files("a.js") == {"a.js": b"hello"}
    Path("cache", "thing-1.0.0.tgz").write_bytes(b"half")
    assert THING.files("a.js") == {"a.js": b"hello"}
    registry.tarball = None
    assert THING.files("a.js") == {"a.js": b"hello"}


@pytest.mark.parametrize(("served", "words"), [(None, "404"), (tarball(b"ha"), "checksum")], ids=["gone", "altered"])
def test_a_failed_download_says_what_to_do_and_caches_nothing(registry, served, words):
    registry.tarball = served
    with pytest.raises(PublishError, match=f"(?s){words}.*npm_config_registry.*save it as") as caught:
        THING.files("a.js")
    assert "sesame" not in str(caught.value)
    assert not Path("cache").exists()


@pytest.mark.parametrize("registry", [pytest.param("npm", marks=needs_npm)], indirect=True)
@pytest.mark.parametrize(
    "route", ["registry=${HERE}\n//{host}", "registry=http://localhost:1/\nproxy=${HERE}\n//localhost:1/"]
)
def test_npms_own_settings_hold(registry, monkeypatch, route):
    monkeypatch.delenv("npm_config_registry")
    monkeypatch.setenv("HERE", registry.url)
    monkeypatch.setenv("TOKEN", "sesame")
    settings = route.replace("{host}", registry.url.removeprefix("http://")) + ":_authToken=${TOKEN}\n"
    Path(".npmrc").write_text(settings, encoding="utf-8")
    assert THING.files("a.js") == {"a.js": b"hello"}


def test_a_folder_that_cannot_be_replaced_is_put_back(tmp_path):
    (tmp_path / "site" / "page").mkdir(parents=True)
    with pytest.raises(FileNotFoundError):
        replace_folder(tmp_path / "site", tmp_path / "missing")
    assert (tmp_path / "site" / "page").exists()


@pytest.mark.build
def test_without_node_the_package_goes_as_source_and_holds_only_what_a_browser_can_run(monkeypatch, tmp_path):
    PYODIDE.files()
    shutil.copy(cache_folder() / f"pyodide-{PYODIDE.version}.tgz", tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("TIENGOW_CACHE", str(tmp_path))
    archives = runtime_files(draft=False)

    def names_in(role):
        return zipfile.ZipFile(io.BytesIO(lzma.decompress(archives[f"{role}.bin"]))).namelist()

    names = [name for role in ("tiengow", *PARTS) for name in names_in(role)]
    assert sorted(names) == sorted(package_files())
    assert "tiengow/activities/kit/host.py" in names
    assert not [name for name in names if re.search("plots|widgets|/cli/|pyc$", name)]
    assert "json/decoder.py" in names_in("stdlib")
    assert [path.name for path in tmp_path.iterdir() if not path.name.startswith(("packed-", "pyodide-"))] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Taster", "Table", "FirstHand", "Calculator", "Wall", "SetHomework", "Timeline"])
def test_an_activity_is_sent_exactly_the_parts_that_importing_it_loads(name):
    code = f"import sys; from tiengow.activities import {name}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).replace(".", "/").split()
    used = [part for part, folders in PARTS.items() if any(f"{module}/".startswith(folders) for module in loaded)]
    assert parts_for(getattr(activities, name).__module__) == used


@pytest.mark.build
def test_the_site_and_the_offline_file_carry_the_licences(site_folder):
    for name in ("licences.html", "tiengow-offline.html"):
        text = (site_folder / name).read_text(encoding="utf-8")
        wanted = ["Mozilla Public License Version 2.0", "github.com/pyodide/pyodide", f"Pyodide {PYODIDE.version}"]
        wanted += ["PYTHON SOFTWARE FOUNDATION LICENSE", "Project Nayuki", "Apache License", "Tien Gow contributors"]
        assert [words for words in wanted if words not in text] == []
        assert "<pre></pre>" not in text


@pytest.mark.build
def test_pyodide_keeps_iphones_away_from_the_feature_that_crashes_ios_18_3():
    assert b"isIOS" in PYODIDE.files("pyodide.asm.mjs")["pyodide.asm.mjs"]


@pytest.mark.slow
def test_the_sites_wheel_has_no_page_that_the_book_leaves_out_and_no_stray_file(tmp_path, monkeypatch):
    (tmp_path / "notebooks").mkdir()
    (tmp_path / "_toc.yml").write_text("parts: [{caption: One, chapters: [file: notebooks/kept]}]", encoding="utf-8")
    for name in ("kept.ipynb", "exam.ipynb", "grades.csv"):
        (tmp_path / "notebooks" / name).write_text('{"cells": []}', encoding="utf-8")
    monkeypatch.setattr(wheel, "sources", lambda: tmp_path)
    monkeypatch.setenv("TIENGOW_CACHE", str(tmp_path / "cache"))
    names = zipfile.ZipFile(io.BytesIO(wheel.packed())).namelist()
    assert [name for name in names if "_book/" in name] == [
        "tiengow/_book/_toc.yml",
        "tiengow/_book/notebooks/kept.ipynb",
    ]


def test_a_class_of_thirty_downloads_at_once(tmp_path):
    content = bytes(range(256)) * 40_000
    (tmp_path / "big.wasm").write_bytes(content)
    with Server(tmp_path) as server, ThreadPoolExecutor(30 * 6) as pool:  # a browser opens six connections
        assert server.server_address[0] == "127.0.0.1"
        assert all(pool.map(lambda _: fetch(f"{server.url}big.wasm") == content, range(30 * 6)))


def test_the_server_gives_out_only_its_own_folder(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "private").write_bytes(b"no")
    with Server(tmp_path / "site") as server:
        for path in ("../private", "%2e%2e/private", "%00"):
            with pytest.raises(urllib.error.HTTPError, match="404"):
                fetch(server.url + path)


@pytest.mark.parametrize(
    ("text", "tag"), [("天九", "zh-Hant"), ("紅頭", "zh-Hant"), ("红头", "zh-Hans"), ("梅の花", "ja"), ("골패", "ko")]
)
def test_languages(text, tag):
    assert language_tag(text) == tag


BUNDLES = ["arrival", "book", "early", "entrance", "offline", "saver", "sw", "unstarted", "widget", "worker"]


def test_a_script_is_joined_to_its_imports_and_sent_with_no_comment_but_a_licence(tmp_path, monkeypatch):
    monkeypatch.setattr(scripts, "FOLDER", tmp_path)
    (tmp_path / "a.js").write_text('import {\n  go,\n  site,\n} from "./b.js";\n\n// Why.\ngo(site, / +/);\n', "utf-8")
    (tmp_path / "b.js").write_text('/*! MIT */\nexport const site = "https://a.invalid/"; /* What. */\n', "utf-8")
    assert scripts.minified_script("a") == '/*! MIT */const site="https://a.invalid/";go(site,/ +/);'


@pytest.mark.parametrize("name", BUNDLES)
def test_minifying_spoils_no_template_literal_inside_another(name):
    """rjsmin takes the inner one for code."""
    nested = re.findall(r"\$\{[^}`]*(`[^`]*`)", scripts.script(name))
    minified = scripts.minified_script(name)
    assert [literal for literal in nested if literal not in minified] == [], "Give these a variable of their own."


def css_meaning(rules):
    """Each selector and declaration, with only the spaces that matter."""

    def text(tokens):
        return re.sub(r" ?([,/*<=>~]) ?", r"\1", " ".join(tinycss2.serialize(tokens).split()).replace("*:", ":"))

    for rule in rules:
        if rule.type == "declaration":
            yield rule.name, re.sub(r"(?<=\() | (?=\))", "", text(rule.value))
        else:
            yield re.sub(r"(?<=[(:+]) | (?=[)+])", "", text(rule.prelude))
            yield from css_meaning(tinycss2.parse_blocks_contents(rule.content or [], True, True))


def test_minifying_changes_no_selector_or_value(tmp_path):
    modern = tmp_path / "modern.css"
    modern.write_text("a { top: calc(1px + 2px); & :hover, .b :where(c) :has(> d) { left: 0 } }", encoding="utf-8")
    paths = [*book_stylesheets(), offline.TEMPLATES / "offline.css", modern]
    before = tinycss2.parse_stylesheet("".join(path.read_text(encoding="utf-8") for path in paths), True, True)
    after = tinycss2.parse_stylesheet(scripts.minified_css(paths), True, True)
    assert list(css_meaning(after)) == list(css_meaning(before))


@pytest.mark.parametrize("name", BUNDLES)
def test_joined_scripts_do_not_declare_a_name_twice(name):
    names = re.findall(r"^(?:async )?(?:const|let|var|class|function) (\w+)", scripts.script(name), re.MULTILINE)
    assert len(names) == len(set(names)) > 0
