"""Settings for every test, how tests are shared between workers, and the watch on the quick run."""

import sys

import pytest
from hypothesis import settings

from tests.watch import watch

# The same examples on every run, and no verdict that depends on the clock.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SLOW = ("build", "kernel", "browser")
sys.addaudithook(watch.hear)


def is_slow(item):
    return any(map(item.get_closest_marker, SLOW))


@pytest.hookimpl(tryfirst=True)  # xdist reads the groups in this same hook
def pytest_collection_modifyitems(config, items):
    """A slow test goes to any free worker, unless it names a group. Quick files go whole, and fill in at the end."""
    if not getattr(config.option, "loadgroup", False):
        return
    items.sort(key=lambda item: [not item.get_closest_marker(name) for name in ("xdist_group", *SLOW)])
    for item in items:
        if not (is_slow(item) and isinstance(item, pytest.Function)):  # a notebook's cells stay together too
            item.add_marker(pytest.mark.xdist_group(item.path.stem))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    if not is_slow(item):
        watch.begin()
    return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown():
    try:
        return (yield)
    finally:
        if needs := watch.end():
            marks = " and ".join(f"@pytest.mark.{name}" for name in needs)
            pytest.fail(f"This test starts what the quick run must do without. Give it {marks}.", pytrace=False)
