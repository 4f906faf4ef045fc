"""The stylesheets of drawings and activities, which the book and the notebooks share."""

from pathlib import Path

FOLDER = Path(__file__).with_name("css")
HANDOUT_STYLES = [FOLDER / f"{name}.css" for name in ("00-base", "01-pieces", "card", "print-handouts")]


def stylesheets() -> list[Path]:
    """Return the stylesheets' paths in name order, without `print-*.css`, which is for handouts alone."""
    return sorted(path for path in FOLDER.glob("*.css") if not path.name.startswith("print-"))


def stylesheet() -> str:
    """Return the text of every stylesheet but the handouts', in name order."""
    return "\n".join(path.read_text(encoding="utf-8") for path in stylesheets())
