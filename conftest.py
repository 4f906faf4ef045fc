"""What the tests and the notebooks share: the markers, and how nbval compares outputs."""

import pytest
from nbformat import NotebookNode
from nbval.plugin import IPyNbCell

from tests.markup import perceived


def pytest_configure(config):
    config.addinivalue_line("markers", "build: builds the book or its runtime; left out of the quick run")
    config.addinivalue_line("markers", "kernel: starts Jupyter or runs a whole notebook; left out of the quick run")
    config.addinivalue_line("markers", "slow: a long search or simulation; left out of the quick run")
    config.addinivalue_line("markers", "own_python: a browser test whose pages start their own Pyodide")
    config.addinivalue_line("markers", "runs_cells: a browser test that runs a chapter's cells, which need the library")


def pytest_itemcollected(item):
    if isinstance(item, IPyNbCell):
        item.add_marker(pytest.mark.kernel)
        compare = item.compare_outputs
        item.compare_outputs = lambda fresh, stored: compare(without_markup(fresh), without_markup(stored))


def without_markup(outputs):
    """A cell's outputs, with what a reader perceives in place of HTML and SVG."""
    return [NotebookNode(each, data=_readable(each.data)) if "data" in each else each for each in outputs]


def _readable(data):
    readable = dict(data)
    for kind in data.keys() & {"text/html", "image/svg+xml"}:
        readable[kind] = perceived(data[kind])
    return readable
