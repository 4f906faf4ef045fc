"""Who enters: the bots that folders, files, names and functions stand for, each with a name of its own."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from tiengow.bots.entrants import bot_of, distinct, name_of
from tiengow.bots.league_runner.files import USUAL_NAMES, FileBot, code_cells, is_notebook
from tiengow.bots.players import NAMES, Bot, named
from tiengow.core import chance
from tiengow.core.errors import RulesError, quote

_SUFFIXES = (".py", ".ipynb")


def field_of(given: object, seed: chance.Seed) -> tuple[dict[str, Bot], list[str]]:
    """A league's bots by name, and what its folders hold that was not entered."""
    if isinstance(given, Mapping):
        bots = [entrant_of(each, seed, at_home=True) for each in given.values()]
        return dict(zip(distinct([str(name) for name in given]), bots, strict=True)), []
    if not isinstance(given, Iterable | os.PathLike):
        raise RulesError(f"entrants is a folder, or a list or dict of files, functions and names, not {quote(given)}.")
    bots = []
    skipped: list[str] = []
    for each in [given] if isinstance(given, str | os.PathLike) else given:
        is_text = isinstance(each, str | os.PathLike)
        if is_text and each not in NAMES and os.path.isdir(folder := os.path.expanduser(each)):
            entered, passed = _in_folder(Path(os.path.abspath(folder)))
            bots, skipped = [*bots, *entered], [*skipped, *passed]
        elif is_text and not (_file_in(os.fspath(each)) or os.fspath(each).split(":")[0].strip().lower() in NAMES):
            others = f"An entrant may also be a .py or .ipynb file, a function, or one of {', '.join(NAMES)}."
            raise RulesError(f"There is no folder {each}. {others}")
        else:
            bots.append(entrant_of(each, seed, at_home=True))
    return dict(zip(names_for(bots), bots, strict=True)), skipped


def entrant_of(given: object, seed: chance.Seed, *, at_home: bool = False) -> Bot:
    """A bot from a function, a name, `expert:SAMPLES`, `FILE` or `FILE:FUNCTION`. A file is not yet loaded."""
    if not isinstance(given, str | os.PathLike):
        return bot_of(given)
    if file := _file_in(text := os.fspath(given)):
        if not file[0].is_file():
            raise RulesError(f"There is no file {file[0].absolute()}.")
        return FileBot(*file, at_home=at_home)
    name, _, detail = text.rpartition(":")
    if name and not (detail.isdecimal() and len(detail) < 10):
        raise RulesError(f"{quote(text)} is not a bot. Write a name, expert:SAMPLES, FILE.py or FILE.py:FUNCTION.")
    return named(name, seed, samples=int(detail)) if name else named(text, seed)


def names_for(bots: list[Bot]) -> list[str]:
    """A file's bot is named after it. Where names clash, each takes the first addition that sets it apart."""
    ladders = [[*map(_readable, _names(bot))] for bot in bots]
    names = [ladder[0] for ladder in ladders]
    for rung in range(1, max(map(len, ladders), default=0)):
        taken = Counter(names)
        offers = [ladder[min(rung, len(ladder) - 1)] for ladder in ladders]
        offered = Counter(offers)
        for at, offer in enumerate(offers):
            if taken[names[at]] > 1 and offered[offer] == 1:
                names[at] = offer
    return distinct(names)


def usual_names_in(path: Path) -> set[str]:
    """Which of `my_bot` and `bot` a file seems to define."""
    return set(map("".join, re.findall(r"(?m)^def +({0})\b|^({0}) *=".format("|".join(USUAL_NAMES)), _code(path))))


def _file_in(text: str) -> tuple[Path, str] | None:
    file, _, function = (text, "", "") if text.lower().endswith(_SUFFIXES) else text.rpartition(":")
    return (Path(os.path.expanduser(file)), function) if file.lower().endswith(_SUFFIXES) else None


def _names(bot: Bot) -> Iterator[str]:
    yield name_of(bot)
    if isinstance(bot, FileBot):
        path, function = bot.path, f":{bot.function}" if bot.function else ""
        yield f"{bot.__name__}{function}"
        yield f"{bot.__name__}{path.suffix}{function}"
        for start in range(2, len(path.parts)):
            yield "/".join([*path.parts[-start:-1], path.stem])


def _readable(name: str) -> str:
    """macOS spells accents its own way, and a zip may leave bytes in a name that are no text at all."""
    return unicodedata.normalize("NFC", name.encode("utf-8", "replace").decode())


def _in_folder(folder: Path) -> tuple[list[Bot], list[str]]:
    """A sub-folder is one student's: its bot takes its name, and its other notebooks and scripts stay out."""
    bots: list[Bot] = []
    skipped, others = [], []
    entries = _visible(folder)
    loose = _not_imported([entry for entry in entries if _is_code(entry)])
    for entry in entries:
        files = list(_code_under(entry)) if entry.is_dir() else []
        chosen = [entry] if entry in loose else [*filter(usual_names_in, files)] or _not_imported(files)
        for path in chosen:
            bots.append(bot := FileBot(path, at_home=True))
            if files:
                bot.__name__ = path.relative_to(folder).with_suffix("").as_posix() if chosen[1:] else entry.name
        if chosen:
            others += [path.relative_to(folder).as_posix() for path in files if path not in chosen]
        else:
            skipped.append(entry.name)
    return bots, [*map(_readable, skipped + others)]


def _visible(folder: Path) -> list[Path]:
    """Without what Jupyter, macOS and Python leave behind."""
    kept = (path for path in folder.iterdir() if not path.name.startswith((".", "__")))
    return sorted((path for path in kept if not os.path.exists(path / "pyvenv.cfg")), key=lambda path: path.name)


def _is_code(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES and path.is_file()


def _code_under(folder: Path) -> Iterator[Path]:
    for path in _visible(folder):
        if path.is_dir() and not path.is_symlink():
            yield from _code_under(path)
        elif _is_code(path):
            yield path


def _not_imported(files: list[Path]) -> list[Path]:
    """Without the modules that others import, unless they have a bot of their own."""
    imports = {path: re.findall(r"(?m)^\s*(?:from|import) +(\w+(?:, *\w+)*)", _code(path)) for path in files}

    def is_module(path: Path) -> bool:
        lines = (line for other in files if other != path for line in imports[other])
        return path.suffix == ".py" and any(path.stem in re.split(", *", line) for line in lines)

    return [path for path in files if usual_names_in(path) or not is_module(path)]


def _code(path: Path) -> str:
    """Enough of a file to search for a name. Loading it reports any damage."""
    try:
        if is_notebook(path):
            return "\n".join(source for _, source in code_cells(path))
        return path.read_text(encoding="utf-8-sig", errors="replace")
    except (OSError, RulesError):
        return ""
