"""A chapter's first tap on a slow link, its code in the page, and its download in an environment with only JupyterLab.

Build the book, then: python benchmarks/chapters.py [--beside OTHER_SITE] [--runs N] [--only taps|cells|download]
The download needs a package index.
"""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
import venv
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

from page import FIRST_TAP, ROOT, launch, new_page
from playwright.sync_api import Playwright, sync_playwright
from slow_link import SlowServer

from tiengow.site.publish.serve import Server

TAPPED = ("tiles", "suits", "who-wins")  # these have the most code to try, with a plot each


def first_taps(playwright: Playwright, sites: list[Path], runs: int) -> None:
    """The sites take turns, so that a change in the machine's speed falls on all alike."""
    times = defaultdict(list)
    with ExitStack() as stack:
        servers = {site: stack.enter_context(SlowServer(site, 1.6e6, 0.15)) for site in sites}
        for chapter in TAPPED * runs:
            for site, server in servers.items():
                with launch(playwright) as browser:
                    page = new_page(browser)
                    page.add_init_script(FIRST_TAP % ".html")
                    page.goto(f"{server.url}notebooks/{chapter}.html", wait_until="commit")
                    page.wait_for_function("window.answeredAt", polling=20)
                    times[chapter, site].append(page.evaluate("answeredAt") / 1000)
    for (chapter, site), found in times.items():
        print(f"First tap in {chapter}, {site}: {statistics.median(found):.2f} s (worst {max(found):.2f})")


def cells(playwright: Playwright, site: Path) -> None:
    """Every chapter's cells in turn, each page on a fast link and with its activities already live."""
    first = []
    later = {}
    with Server(site) as server, launch(playwright) as browser:
        page = browser.new_page(service_workers="block")
        for path in sorted(site.glob("notebooks/**/*.html")):
            if "labs" in path.parts:
                continue
            page.goto(server.url + path.relative_to(site).as_posix())
            page.wait_for_selector(".tg-activity[data-state=live]")
            page.click(".tg-try > summary")
            for number, cell in enumerate(page.locator(".tag_runnable").all()):
                began = time.perf_counter()
                cell.get_by_role("button", name="Run").click()
                page.wait_for_function("!document.querySelector('.cell[data-busy]')", polling=5)
                if number:
                    later[f"{path.stem} {number + 1}"] = time.perf_counter() - began
                else:
                    first.append(time.perf_counter() - began)
    slowest = max(later, key=later.get)
    print(f"A page's first Run: median {statistics.median(first):.2f} s, slowest {max(first):.2f} s")
    print(f"A later cell: median {statistics.median(later.values()):.2f} s, slowest {later[slowest]:.2f} s ({slowest})")


def download(playwright: Playwright, site: Path) -> None:
    """Press a chapter's button, and have Jupyter run the file to its end."""
    with tempfile.TemporaryDirectory() as name, Server(site, prefix="/book/") as server, launch(playwright) as browser:
        folder = Path(name)
        venv.create(folder / "env", with_pip=True)
        programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
        subprocess.run([programs / "pip", "install", "--quiet", "jupyterlab"], check=True, capture_output=True)
        page = browser.new_page()
        page.goto(f"{server.url}notebooks/tiles.html")
        with page.expect_download() as saved:
            page.get_by_role("button", name="Download this notebook").click()
        saved.value.save_as(folder / "tiles.ipynb")
        environment = {**os.environ, "PATH": os.pathsep.join([str(programs), os.defpath])}
        for run in ("with the install", "again"):
            began = time.perf_counter()
            command = [programs / "jupyter", "execute", "--timeout=600", "tiles.ipynb"]
            subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
            print(f"The downloaded chapter ran to its end, {run}: {time.perf_counter() - began:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path, default=ROOT / "_build" / "html")
    parser.add_argument("--beside", type=Path, nargs="*", default=[], help="other built sites, for the first tap")
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--only", choices=("taps", "cells", "download"))
    args = parser.parse_args()
    with sync_playwright() as playwright:
        if args.only in (None, "taps"):
            first_taps(playwright, [args.site, *args.beside], args.runs)
        if args.only in (None, "cells"):
            cells(playwright, args.site)
        if args.only in (None, "download"):
            download(playwright, args.site)


if __name__ == "__main__":
    main()
