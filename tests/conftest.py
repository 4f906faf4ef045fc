"""Settings for every test, the built books that tests share, and how tests are dealt out to workers."""

import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests.project import build_two_releases

# The same examples on every run, and no verdict that depends on the clock.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# The suite imports large libraries, which the collector would otherwise go through again and again.
gc.set_threshold(50_000)

SLOW = ("build", "kernel", "browser", "slow")


@pytest.hookimpl(tryfirst=True)  # xdist reads the groups in this same hook
def pytest_collection_modifyitems(config, items):
    """A slow test goes to any free worker, unless it names a group. Quick files go whole, and fill in at the end."""
    if not getattr(config.option, "loadgroup", False):
        return
    items.sort(key=lambda item: [not item.get_closest_marker(name) for name in ("xdist_group", *SLOW)])
    for item in items:
        is_slow = any(map(item.get_closest_marker, SLOW))
        if not (is_slow and isinstance(item, pytest.Function)):  # a notebook's cells stay together too
            item.add_marker(pytest.mark.xdist_group(item.path.stem))


@pytest.fixture(scope="session", autouse=True)
def own_jupyter_data(tmp_path_factory):
    """`tiengow lab` signs its copies, and the tests' must stay out of the user's own list of trusted notebooks."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_DATA_DIR", str(tmp_path_factory.mktemp("jupyter")))
        yield


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory) -> Path:
    """The built book. Set TIENGOW_SITE to a built `_build/html` to save building it."""
    from tiengow.site.publish.build import build

    built = os.environ.get("TIENGOW_SITE")
    return Path(built).absolute() if built else build(tmp_path_factory.mktemp("book"))


@pytest.fixture(scope="session")
def releases(tmp_path_factory):
    """A tiny book, built before and after a change to the package. Its tests are in the xdist group "releases"."""
    return build_two_releases(tmp_path_factory.mktemp("releases"))
