"""The lock, the lower bounds, and what `run.py` says when it cannot install."""

import os
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.project import ROOT
from tiengow import plots
from tiengow.site.publish.redact import redact
from tiengow.site.publish.serve import Server

LOCK = (ROOT / "requirements.txt").read_text(encoding="utf-8")


def pins(python, platform):
    where = {"python_full_version": python, "sys_platform": platform, "os_name": "nt" if platform == "win32" else ""}
    listed = [Requirement(line) for line in LOCK.splitlines() if not line.startswith(("#", "-e ."))]
    chosen = [each for each in listed if not each.marker or each.marker.evaluate(where)]
    return {each.name: str(each.specifier).removeprefix("==") for each in chosen}


@pytest.mark.parametrize("python", ["3.11.0", "3.15.0"])
@pytest.mark.parametrize(("platform", "own"), [("linux", "pexpect"), ("darwin", "appnope"), ("win32", "pywinpty")])
def test_the_lock_meets_every_requirement_everywhere(python, platform, own):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = map(Requirement, sum(project["optional-dependencies"].values(), project["dependencies"]))
    pinned = pins(python, platform)
    assert [each.name for each in wanted if pinned[each.name] not in each.specifier] == []
    assert own in pinned


def test_the_lock_names_no_address_or_path():
    assert "/" not in LOCK.replace(".ci/lock", "")


def test_a_plot_asks_nothing_that_matplotlib_3_9_lacks():
    drawn = plots.axes()
    figure = drawn.figure
    drawn.get_figure = lambda: figure  # it took no `root` then
    assert plots.Plot(drawn, "Empty").figure is figure


@pytest.mark.parametrize(
    ("setting", "said", "shown"),
    [
        ("", "GET https://ann:se@sa/me@host/a failed", "GET https://***@host/a failed"),
        ("", "http://ann:sesame is invalid, unlike http://host:80/", "http://*** is invalid, unlike http://host:80/"),
        ("", "404 for /simple/a/?token=sesame&b=1 (gone)", "404 for /simple/a/?*** (gone)"),
        ("global.proxy='http://ann:sesame#1x@host'", "Failed to parse: ann:sesame", "Failed to parse: ***:***"),
        ("https_proxy=ann:open%2Dsesame@host:80", "bad port 'open-sesame@host'", "bad port '***@host'"),
        ("index-url=https://host/0123456789abcdef/simple", "/0123456789abcdef/simple/a", "/***/simple/a"),
        ("email=pyodide@host", "No pyodide@314 at https://host/a", "No pyodide@314 at https://host/a"),
    ],
)
def test_secrets_are_taken_out_and_the_cause_is_left(setting, said, shown):
    assert redact(said, setting) == shown


@pytest.mark.build
def test_a_failed_install_shows_pips_reason_and_no_password(tmp_path):
    for name in ("run.py", "pyproject.toml", "tiengow/site/publish/redact.py"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    with Server(tmp_path) as server:
        address = server.url.replace("://", "://ann:sesame@")
        (tmp_path / "requirements.txt").write_text(f"thing @ {address}thing-1.zip?key=sesame\n", encoding="utf-8")
        environment = {**os.environ, "no_proxy": "*", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
        run = subprocess.run([sys.executable, tmp_path / "run.py"], env=environment, capture_output=True, text=True)
    assert run.returncode == 1
    assert "404" in run.stderr
    assert "sesame" not in run.stdout + run.stderr
    assert not list(tmp_path.glob(".venv/installed-*"))


@pytest.mark.parametrize("words", ["test fast", "test quick now", "test --quick"])
def test_an_unknown_word_is_refused_before_anything_is_installed(tmp_path, words):
    script = shutil.copy(ROOT / "run.py", tmp_path)
    run = subprocess.run([sys.executable, script, *words.split()], capture_output=True, text=True)
    assert run.returncode == 1
    assert f"There is no `{words}`" in run.stderr and "`test quick`" in run.stderr
    assert not (tmp_path / ".venv").exists()
