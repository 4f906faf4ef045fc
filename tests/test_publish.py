"""Downloads, the runtime, the server and the build."""

import base64
import hashlib
import io
import re
import tarfile
import urllib.error
import urllib.request
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.project import Project
from tiengow import web
from tiengow.publish import PublishError, npm
from tiengow.publish.languages import language
from tiengow.publish.runtime import Runtime
from tiengow.publish.serve import Server


def fetch(address):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address, timeout=120) as response:
        return response.read()


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """A package, its tarball on a registry of our own, and an empty cache."""
    tarball = tmp_path / "registry" / "thing" / "-" / "thing-1.tgz"
    tarball.parent.mkdir(parents=True)
    (tmp_path / "a.js").write_bytes(b"hello")
    with tarfile.open(tarball, "w:gz") as archive:
        archive.add(tmp_path / "a.js", "package/a.js")
    package = npm.Package("thing", "1", base64.b64encode(hashlib.sha512(tarball.read_bytes()).digest()).decode())
    with Server(tmp_path / "registry") as server:
        monkeypatch.setenv("npm_config_registry", server.url)
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setenv("TIENGOW_CACHE", str(tmp_path / "cache"))
        yield package, tarball, tmp_path / "cache"


def test_a_download_is_needed_only_once_unless_the_copy_is_damaged(registry):
    package, tarball, cache = registry
    assert package.files("a.js") == {"a.js": b"hello"}
    (cache / tarball.name).write_bytes(b"half")
    assert package.files("a.js") == {"a.js": b"hello"}
    tarball.unlink()
    assert package.files("a.js") == {"a.js": b"hello"}


@pytest.mark.parametrize(("harm", "words"), [(Path.unlink, "404"), (lambda path: path.write_bytes(b"ha"), "checksum")])
def test_a_failed_download_says_what_to_do_and_caches_nothing(registry, harm, words):
    package, tarball, cache = registry
    harm(tarball)
    with pytest.raises(PublishError, match=f"{words}.*npm_config_registry.*save it as"):
        package.files("a.js")
    assert not cache.exists()


def test_the_registry_comes_from_npmrc(tmp_path, monkeypatch):
    for name in ("npm_config_registry", "NPM_CONFIG_REGISTRY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    Path(".npmrc").write_text(
        '; registry=no\n@a:registry=no\nregistry = "https://example.org/npm/"\n', encoding="utf-8"
    )
    assert npm.registry() == "https://example.org/npm"


def test_without_node_the_package_goes_as_source_and_holds_only_what_a_browser_can_run(monkeypatch, tmp_path):
    runtime = Runtime()
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("TIENGOW_CACHE", str(tmp_path))
    names = zipfile.ZipFile(io.BytesIO(runtime.package())).namelist()
    assert "tiengow/activities/host.py" in names
    assert not [name for name in names if re.search("plots|widgets|commands|pyc$", name)]
    assert list(tmp_path.iterdir()) == []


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
    assert language(text) == tag


@pytest.mark.parametrize("name", ["early", "offline", "page", "widget", "worker"])
def test_joined_scripts_do_not_declare_a_name_twice(name):
    names = re.findall(r"^(?:async )?(?:const|let|class|function) (\w+)", web.script(name), re.MULTILINE)
    assert len(names) == len(set(names)) > 0


def test_a_plain_jupyter_book_build_and_a_rebuild_after_the_rules_change(tmp_path):
    project = Project(tmp_path)
    project.write("_toc.yml", "format: jb-book\nroot: book/index\nchapters:\n- file: notebooks/one\n")
    project.write("book/index.md", "# Front\n\n天九, `天` and 红头.\n\n```{activity} Probe\nkey: mine\n```\n")
    project.notebook(
        "notebooks/one.ipynb", "import tiengow.widgets, tiengow as tg\ntg.widgets.show(tg.activities.Probe())"
    )
    project.write("build_book.py", "from jupyter_book.cli.main import main\nmain()")
    site = tmp_path / "_build" / "html"

    def build():
        project.run("build_book", "build", ".", "--warningiserror")
        pages = [(site / name).read_text(encoding="utf-8") for name in ("book/index.html", "notebooks/one.html")]
        (package,) = site.glob("_runtime/tiengow-*.zip")
        assert all(package.name in page and "data-recipe" in page for page in pages)
        return *pages, package.name

    front, chapter, package = build()
    assert '<span lang="zh-Hant">天九</span>' in front
    assert '<span lang="zh-Hans">红头</span>' in front
    assert "cell_input" not in chapter

    project.edit("tiengow/activities/probe.py", "Full screen", "Whole screen")
    front, _, newer = build()
    assert newer != package
    assert "Whole screen" in front

    project.write("book/index.md", "# Front\n\n```{activity} Probe\nkye: mine\n```\n")
    for _ in range(2):
        assert "unexpected keyword argument 'kye'" in project.run("tiengow", "build", check=False).stderr
