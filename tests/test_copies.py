"""The notebooks that `tiengow lab` writes, as JupyterLab will read them."""

import json
import re
import shutil
import subprocess
import sys
from urllib.parse import unquote

import nbformat
import pytest
import yaml
from markdown_it import MarkdownIt
from nbformat.sign import NotebookNotary

from tests.project import ROOT
from tiengow.cli import main
from tiengow.site.publish import PublishError, copies
from tiengow.site.publish.contents import START
from tiengow.site.publish.exercises import source_of
from tiengow.site.publish.notebooks import notebooks_in

KINDS = {"plain": [], "student": ["--student"], "marking": ["--marking"]}
CHAPTERS = [path for path in notebooks_in(ROOT / "notebooks") if path.parent.name != "labs"]


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    root = tmp_path_factory.mktemp("copies")
    for kind, flags in KINDS.items():
        assert main(["lab", str(root / kind), "--copy-only", *flags]) == 0
    return root


def copy_in(folder, chapter):
    (path,) = folder.glob(f"[0-9][0-9]-{chapter}.ipynb")
    return path


def cells_of(path):
    return json.loads(path.read_bytes())["cells"]


def prose_of(path):
    return "\n\n".join(source_of(cell) for cell in cells_of(path) if cell["cell_type"] == "markdown")


def links_in(text):
    """Those that stay in the folder."""
    addresses = re.findall(r'(?:href|src)="([^"]*)"', MarkdownIt().render(text))
    return [unquote(address) for address in addresses if not address.startswith("http")]


@pytest.mark.parametrize("kind", KINDS)
def test_every_copy_is_valid_with_no_raw_role_and_no_link_to_nowhere(folders, kind):
    for path in notebooks_in(folders / kind):
        nbformat.validate(json.loads(path.read_bytes()))
        assert re.findall(r"\{[\w:-]+\}`|(?:```|:::)\{", prose_of(path)) == [], path
        assert not any(".html" in source_of(cell) for cell in cells_of(path) if cell["cell_type"] == "code"), path
        for link in links_in(prose_of(path)):
            address, _, anchor = link.partition("#")
            target = (path.parent / address if address else path).resolve()
            assert target.is_file() and target.is_relative_to(folders / kind), (path, link)
            anchors = [heading.replace(" ", "-") for heading in re.findall("(?m)^#+ (.+)", prose_of(target))]
            assert not anchor or anchors.count(anchor) == 1, (path, link)


def test_links_keep_their_anchors_or_say_where_the_page_is(folders):
    text = prose_of(copy_in(folders / "plain", "daaluu"))
    assert f"{copy_in(folders / 'plain', 'khorol').name}#What-the-sources-say" in links_in(text)
    assert "Rulings (in `tiengow book`: Reference ▸ Rulings ▸ The whole family)" in text


def test_each_citation_leads_to_its_source_and_how_much_of_it_was_read(folders):
    bibliography = (ROOT / "book/references.bib").read_text(encoding="utf-8")
    addresses = dict(re.findall(r"@misc\{([\w-]+),[^@]*?url = \{(.*?)\}", bibliography))
    for path in CHAPTERS:
        text, _, sources = prose_of(copy_in(folders / "plain", path.stem)).partition("## Sources\n")
        listed = dict(re.findall(r"(?m)^(\d+)\. (.*)", sources))
        keys, numbers = re.findall(r"\{cite:p\}`(.*?)`", prose_of(path)), re.findall("&#91;(.*?)&#93;", text)
        for cited, shown in zip(keys, numbers, strict=True):
            entries = " ".join(listed[number] for number in re.findall(r"(?:^|, )\[?(\d+)", shown))
            assert all(addresses.get(key, "") in both for both in (entries, shown) for key in cited.split(",")), (
                path,
                cited,
            )
    assert "1895. Report of the US National Museum for 1893, pages 489–537. This section read whole." in prose_of(
        copy_in(folders / "plain", "culin")
    )


def test_the_start_notebook_lists_the_rest_in_the_books_order(folders):
    parts = yaml.safe_load((ROOT / "_toc.yml").read_bytes())["parts"]
    files = [chapter["file"] for part in parts for chapter in part["chapters"]]
    in_order = [f"{name.removeprefix('notebooks/')}.ipynb" for name in files if name.startswith("notebooks/")]
    text = prose_of(folders / "plain" / START)
    chapters = sorted(path.name for path in (folders / "plain").glob("*.ipynb"))[1:]  # as the file browser lists them
    assert [name[3:] for name in chapters] == [name.rpartition("/")[2] for name in in_order[: len(CHAPTERS)]]
    assert links_in(text) == chapters + in_order[len(CHAPTERS) :]
    assert "**Lab:** [A tour of the package](labs/tour.ipynb)" in text


def test_a_folder_from_an_earlier_release_gains_only_what_it_lacks(tmp_path):
    shutil.copytree(ROOT / "notebooks", tmp_path, dirs_exist_ok=True)
    (tmp_path / "family/cousins.ipynb").unlink()
    before = {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in notebooks_in(tmp_path)}
    assert main(["lab", str(tmp_path), "--copy-only", "--student"]) == 0
    assert {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in before} == before
    assert set(notebooks_in(tmp_path)) - set(before) == {tmp_path / START, tmp_path / "family/cousins.ipynb"}
    assert all((tmp_path / link).is_file() for link in links_in(prose_of(tmp_path / START)))


def test_a_chapter_keeps_its_number_when_the_book_gains_another(tmp_path):
    (tmp_path / "09-tiles.ipynb").write_text("mine", encoding="utf-8")
    assert main(["lab", str(tmp_path), "--copy-only"]) == 0
    assert copy_in(tmp_path, "tiles").read_text(encoding="utf-8") == "mine"
    assert "09-tiles.ipynb" in links_in(prose_of(tmp_path / START))


def test_the_new_copies_are_trusted_and_a_file_that_was_there_is_not(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    (tmp_path / "mine").mkdir()
    theirs = shutil.copy(ROOT / "notebooks/tiles.ipynb", tmp_path / "mine/03-tiles.ipynb")
    assert main(["lab", str(tmp_path / "mine"), "--copy-only"]) == 0
    notary = NotebookNotary()
    untrusted = [path for path in notebooks_in(tmp_path / "mine") if not notary.check_signature(nbformat.read(path, 4))]
    assert untrusted == [theirs]


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_chapter_opens_with_its_pictures_and_only_the_code_to_try(folders, path):
    cells = [cell for cell in cells_of(copy_in(folders / "plain", path.stem)) if cell["cell_type"] == "code"]
    assert "data-activity" in "".join(cells[0]["outputs"][0]["data"]["text/html"])
    for cell in cells:
        tags = cell["metadata"].get("tags", [])
        assert cell["metadata"].get("jupyter", {}).get("source_hidden", False) == ("try-it" not in tags)
        assert "try-it" in tags or cell["source"][0].startswith("# ")  # the line that is still shown
        assert not ("predict" in tags and cell["outputs"])
        assert "interactive(" not in json.dumps(cell["outputs"])


def test_captions_and_answers_in_words_are_markdown(folders):
    text = prose_of(copy_in(folders / "plain", "throws"))
    assert "*The civil throws, from high to low.*" in text
    assert "<details><summary>Answer</summary><p>Harmony. Its chance is 1/18" in text
    assert "<summary>" not in prose_of(copy_in(folders / "student", "throws"))


def test_no_copy_tells_its_reader_to_use_a_control_of_the_site(folders):
    for path in notebooks_in(folders / "plain"):
        assert (
            re.findall(r"\*Names\*|[Pp]ress (?:\*\*)?(?:Run|Edit|Download)|here in the page", prose_of(path)) == []
        ), path


def test_a_students_lab_has_no_output(folders):
    for path in notebooks_in(folders / "student/labs") + notebooks_in(folders / "marking"):
        assert not any(cell.get("outputs") for cell in cells_of(path)), path


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Write a one-cell notebook into a book that has no other."""
    monkeypatch.setattr(copies, "sources", lambda: tmp_path)
    shutil.copytree(ROOT / "book", tmp_path / "book")
    (tmp_path / "notebooks").mkdir()

    def write(name, text, *tags):
        cell = nbformat.v4.new_markdown_cell(text, metadata={"tags": list(tags)})
        nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "notebooks" / name)

    return write


def test_a_page_for_lecturers_is_not_given_to_students(write):
    write("key.ipynb", "# The key", "lecturers-only")
    write("lab.ipynb", "# A lab\n\nSee [the key](key.ipynb).")
    plain, student = (copies.reading_copies(student=student) for student in (False, True))
    assert list(plain) == [START, "01-key.ipynb", "02-lab.ipynb"]
    assert list(student) == [START, "01-lab.ipynb"]
    assert all("01-key.ipynb" in plain[name] for name in (START, "02-lab.ipynb"))
    assert not any("key.ipynb" in text for text in student.values())


def test_a_citation_with_no_entry_is_named(write):
    write("lab.ipynb", "# A lab\n\nSo they say {cite:p}`nobody`.")
    with pytest.raises(PublishError, match="no entry for 'nobody'"):
        copies.reading_copies(student=False)


def test_copying_needs_nothing_from_the_book_extra(tmp_path):
    absent = ["bs4", "docutils", "jupyter_book", "jupyterlab", "markdown_it", "nbgrader", "sphinx"]
    runs = "; ".join(f"assert not main({['lab', str(tmp_path), '--copy-only', *flags]})" for flags in KINDS.values())
    code = f"import sys; sys.modules.update(dict.fromkeys({absent})); from tiengow.cli import main; {runs}"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_students_chapter_has_the_questions_and_runs_without_the_answers(folders, path):
    for cell in cells_of(path):
        drawn = "".join("".join(output.get("data", {}).get("text/html", "")) for output in cell.get("outputs", []))
        tags = cell["metadata"].get("tags", [])
        assert ('class="tg-answer"' in drawn) == ("answer" in tags), f"tag only the answers `answer`: {cell['source']}"
    plain, student = (copy_in(folders / kind, path.stem) for kind in ("plain", "student"))
    assert set(re.sub("<details>.*?</details>", "", prose_of(plain)).split("\n")) <= set(prose_of(student).split("\n"))
    code = "\n".join(source_of(cell) for cell in cells_of(student) if cell["cell_type"] == "code")
    assert "draw.answer" not in code
    exec(code, {"display": print})
    exec("\n".join(source_of(cell) for cell in cells_of(plain) if cell["cell_type"] == "code"), {"display": print})
