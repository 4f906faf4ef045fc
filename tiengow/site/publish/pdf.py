"""Print a handout to PDF with whichever Chromium the computer has."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tiengow.site.publish import PublishError

_TIMEOUT_SECONDS = 120
_BROWSERS = (
    "chromium",
    "google-chrome",
    "chromium-browser",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
# Containers often cannot start the sandbox, and the page is our own, with no script.
_FLAGS = ("--headless", "--no-sandbox", "--no-first-run", "--disable-background-networking", "--no-pdf-header-footer")


def find_chromium() -> str | None:
    """`TIENGOW_CHROMIUM`, or else Chromium, Chrome or Edge where they are usually installed."""
    return next(filter(None, map(shutil.which, (os.environ.get("TIENGOW_CHROMIUM", ""), *_BROWSERS))), None)


def to_pdf(html: str, chromium: str, folder: Path) -> bytes:
    """Print a document to PDF. Chromium works in a temporary folder inside `folder`, or failing that at home."""
    cause = ""
    # A snap has a temporary folder of its own. It sees ours only at home, and only if the name has no leading dot.
    for shared in (folder, os.path.expanduser("~")):
        try:
            with tempfile.TemporaryDirectory(prefix="tiengow-printing-", dir=shared) as name:
                return _print(html, chromium, Path(name).resolve())
        except (subprocess.SubprocessError, OSError) as error:
            cause = cause or str(error)
    raise PublishError(f"{chromium} made no PDF ({cause}). Print the HTML files from your browser instead.")


def _print(html: str, chromium: str, folder: Path) -> bytes:
    source = folder / "handout.html"
    printed = folder / "handout.pdf"
    source.write_text(html, encoding="utf-8")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [chromium, *_FLAGS, f"--user-data-dir={profile}", f"--print-to-pdf={printed}", source.as_uri()]
        run = subprocess.run(command, capture_output=True, timeout=_TIMEOUT_SECONDS, encoding="utf-8", errors="replace")
    if run.returncode or not printed.exists():
        raise OSError(run.stderr.strip().rpartition("\n")[2] or f"exit status {run.returncode}")
    return printed.read_bytes()
