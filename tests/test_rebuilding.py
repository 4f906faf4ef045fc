"""Building a book again: after a change, with a fault in it, and when the build is stopped."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.project import JUPYTER_BOOK, Project
from tests.test_stopping import HANG, STOPS, running, until

pytestmark = [pytest.mark.build, pytest.mark.xdist_group("releases")]


def pages_and_package(site):
    """The front page, the chapter, and the name of the package's archive."""
    front = (site / "book/index.html").read_text(encoding="utf-8")
    chapter = (site / "notebooks/one.html").read_text(encoding="utf-8")
    (package,) = site.glob("_runtime/tiengow-*.bin")
    assert all(package.name in page and "data-recipe" in page for page in (front, chapter))
    return front, chapter, package.name


def test_a_plain_jupyter_book_build_makes_the_site(releases):
    front, chapter, _ = pages_and_package(releases.old_site)
    assert '<span lang="zh-Hant">天九</span>' in front
    assert '<span lang="zh-Hans">红头</span>' in front
    assert "cell_input" not in chapter
    assert 'hreflang="zh-Hant"' not in front
    assert not (releases.old_site / "zh-hant").exists()


def test_a_change_to_the_package_reaches_pages_that_have_not_changed(releases):
    *_, old_package = pages_and_package(releases.old_site)
    front, _, new_package = pages_and_package(releases.new_site)
    assert new_package != old_package
    assert "Whole screen" in front


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals")
def test_no_build_but_a_whole_one_changes_the_site(releases, tmp_path):
    project = Project(tmp_path)
    out = tmp_path / "_build"
    shutil.copytree(releases.new_site, out / "html")
    project.write("_toc.yml", "format: jb-book\nroot: book/index\nchapters:\n- file: book/other\n")
    project.write("book/index.md", "# Aardvark\n")
    project.write("_build/html/CNAME", "example.org")
    project.edit(
        "tiengow/site/publish/pages.py",
        "    edition = editions.edition_of(page)",
        f'    if page == "book/other" and Path("hang").exists(): {HANG}\n    edition = editions.edition_of(page)',
    )

    def site():
        return {path: path.read_bytes() for path in (out / "html").rglob("*") if path.is_file()}

    good = site()
    assert str(out / "draft") in project.run("tiengow", "build", "--only", "book/index.md").stdout
    assert b"Aardvark" in (out / "draft" / "book" / "index.html").read_bytes()

    project.write("book/other.md", "# Other\n\n[Lost](nowhere.md)\n\n```{activity} Probe\nkye: mine\n```\n")
    for _ in range(2):  # the second build must not take the faulty page as done
        said = project.run("tiengow", "build", check=False).stderr
        assert "nowhere" in said
        assert "unexpected keyword argument 'kye'" in said
    project.write("book/other.md", "# Other\n")

    hang = project.write("hang", "")
    for stop, command in (("kill", ["book", "--port=0", "--no-browser"]), ("ctrl-c", ["build"])):
        with running(tmp_path, "-m", "tiengow", *command, PYTHONPATH=str(tmp_path)) as pid:
            STOPS[stop](pid)
        (tmp_path / "ready").unlink()
    assert site() == good
    assert sorted(path.name for path in out.iterdir()) == ["draft", "html"]

    # Jupyter Book itself writes in place, and must not leave what spoils the next build.
    project.write("book/added.md", "# Zebra\n")
    project.edit("_toc.yml", "chapters:", "chapters:\n- file: book/added")
    command = [sys.executable, "-c", JUPYTER_BOOK, "build", "."]
    with subprocess.Popen(command, cwd=tmp_path, env=project.environment, stdout=subprocess.DEVNULL) as plain:
        until(lambda: (tmp_path / "ready").exists() or plain.poll() is not None)
        plain.kill()
    hang.unlink()
    (out / "html" / "retired.html").write_bytes(b'<script src="_static/scripts/bootstrap.js"></script>')
    project.run("tiengow", "build")
    assert all(word in (out / "html" / "search.json").read_bytes() for word in (b"Aardvark", b"Zebra", b"Other"))
    assert (out / "html" / "CNAME").exists()
