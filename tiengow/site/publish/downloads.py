"""Each notebook as a reader takes it away, and the wheel that its first cell installs."""

import shutil
from contextlib import suppress
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util import logging

from tiengow.draw.markup import Html, el
from tiengow.site.publish import PublishError, copies, wheel
from tiengow.site.publish.cell_code import own_modules, python_of
from tiengow.site.publish.contents import code_cell
from tiengow.site.publish.exercises import code_cells
from tiengow.site.publish.files import write_whole
from tiengow.site.publish.jupyter_markdown import with_site_links
from tiengow.site.publish.own_activities import folders_for
from tiengow.site.publish.replies import SITE

FOLDER = "downloads"
_INSTALL = f"""\
# Click here and press Shift+Enter. This installs tiengow, if it is missing.
# Then run all the cells, to get the pictures and the games.
from importlib.util import find_spec

if not find_spec("tiengow"):
    %pip install --quiet "tiengow[notebooks] @ {SITE}{FOLDER}/{wheel.NAME}"
    if not find_spec("tiengow"):
        raise ImportError("If pip could not get the file, download this notebook again. Or restart the kernel.")
    print("Installed. In JupyterLab, now save and reload the page, or the games cannot answer.")"""
_FETCH = """
if not find_spec("{name}"):
    from urllib.request import urlretrieve

    urlretrieve("{address}", "{name}.py")"""


def button(page: str) -> Html:
    """What `site/scripts/download.js` makes work. Only the page knows the address that stands for `SITE`."""
    control = el("button", "Download this notebook", type="button", cls="tg-button")
    note = el("p", "It runs in Jupyter, installs what it needs, and has any changes that you made here.", role="status")
    return el("div", control, note, cls="tg tg-download", data_file=f"{FOLDER}/{page}.ipynb", data_site=SITE)


def write(app: Sphinx) -> None:
    """Write the folder afresh."""
    folder = app.outdir / FOLDER
    shutil.rmtree(folder, ignore_errors=True)
    write_whole(folder / wheel.NAME, wheel.packed())
    for page in app.env.found_docs:
        if app.env.doc2path(page).endswith(".ipynb"):
            try:
                _write_notebook(app, page)
            except PublishError as error:
                logging.getLogger(__name__).warning(f"It has no download. {error}", location=page)


def _write_notebook(app: Sphinx, page: str) -> None:
    """Write a page's working copy, and the author's modules that it imports."""
    name = f"{page}.ipynb"
    bibliographies = [app.srcdir / path for path in getattr(app.config, "bibtex_bibfiles", None) or ()]
    text = (app.srcdir / name).read_text(encoding="utf-8-sig")
    notebook = copies.copy_of(text, name, lambda prose: with_site_links(prose, name, SITE), bibliographies)
    modules: dict[str, Path] = {}
    for cell in code_cells(notebook["cells"]):
        with suppress(SyntaxError):  # a cell may be meant to fail
            modules |= own_modules(python_of(cell), folders_for(page, app.srcdir), for_a_page=False)
    install = _INSTALL
    for module, path in modules.items():
        address = f"{FOLDER}/{path.relative_to(app.srcdir).as_posix()}"
        write_whole(app.outdir / address, path.read_bytes())
        install += _FETCH.format(name=module, address=SITE + address)
    notebook["cells"].insert(0, code_cell("install", install))
    write_whole(app.outdir / FOLDER / name, copies.to_json(notebook).encode())
