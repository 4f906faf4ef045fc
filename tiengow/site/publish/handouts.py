"""The ready-made handouts that the book's pages link to. An address keeps its questions, so a bookmarked key fits."""

from pathlib import Path

from tiengow.classroom.handouts import EDITION, EDITIONS, KIT, NAMES, PrintRun, document
from tiengow.draw.markup import Content, el, join
from tiengow.site.publish.files import write_whole

FOLDER = "handouts/"


def write(site: Path) -> None:
    """The sheets for the room, and each edition of the rest."""
    for edition in EDITIONS:
        for name in NAMES:
            if name not in KIT or edition == 1:
                html = document(name, PrintRun(edition=edition), more=name not in KIT and _other(name, edition))
                write_whole(site / FOLDER / _address(name, edition), html.encode())


def _address(name: str, edition: int) -> str:
    return f"{name}.html" if edition == 1 else f"edition-{edition}/{name}.html"


def _other(name: str, edition: int) -> Content:
    if edition == 1:
        newest = el("a", f"edition {EDITION}", href=_address(name, EDITION))
        return join("This is edition 1, kept for sheets that are already printed. For a new class, use ", newest, ".")
    first = el("a", "edition 1", href=f"../{_address(name, 1)}")
    return join("If your printed sheets have no edition at the foot, they go with ", first, ".")
