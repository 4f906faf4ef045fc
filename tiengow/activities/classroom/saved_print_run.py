"""The handouts that a teacher last made, which the projector also knows of."""

import json

from tiengow.activities.kit.stored import Stored, saved_json
from tiengow.classroom.handouts import PrintRun

KEY, VERSION = "handouts", 1


def stored(store: dict[str, str]) -> Stored[PrintRun]:
    return Stored(store, KEY, _read)


def save(store: dict[str, str], print_run: PrintRun) -> None:
    stored(store).save(json.dumps({"version": VERSION, **print_run._asdict()}, ensure_ascii=False))


def _read(text: str) -> PrintRun:
    with saved_json(text, "choice of handouts", VERSION) as saved:
        return PrintRun(*(saved[name] for name in PrintRun._fields)).checked()
