"""Print a handout to PDF with whichever Chromium the computer has."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tiengow.publish import PublishError

_PATIENCE = 120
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


def to_pdf(html: str, chromium: str) -> bytes:
    """The document, printed."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        source, printed = Path(folder, "handout.html"), Path(folder, "handout.pdf")
        source.write_text(html, encoding="utf-8")
        command = [chromium, *_FLAGS, f"--user-data-dir={folder}/profile", f"--print-to-pdf={printed}", source.as_uri()]
        try:
            subprocess.run(command, capture_output=True, timeout=_PATIENCE, check=True)
            return printed.read_bytes()
        except (subprocess.SubprocessError, OSError):
            raise PublishError(f"{chromium} made no PDF. Print the HTML files from your browser instead.") from None
