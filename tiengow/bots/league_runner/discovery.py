"""Who enters: the bots that folders, files, names and functions stand for, each with a name of its own."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from tiengow.bots.entrants import bot_of, make_unique, name_of
from tiengow.bots.league_runner.files import BOT_NAMES, FileBot, code_cells, is_notebook
from tiengow.bots.players import NAMES, Bot, named
from tiengow.core import chance
from tiengow.core.errors import RulesError, quote

_SUFFIXES = (".py", ".ipynb")


def find_entrants(given: object, seed: chance.Seed) -> tuple[dict[str, Bot], list[str]]:
    """Return a league's bots by name, and what its folders hold that was not entered."""
    skipped: list[str] = []
    if isinstance(given, Mapping):
        bots = [entrant_of(entry, seed, in_own_folder=True) for entry in given.values()]
        return dict(zip(make_unique(map(str, given)), bots, strict=True)), skipped
    if isinstance(given, str | os.PathLike):
        given = [given]
    if not isinstance(given, Iterable):
        raise RulesError(f"entrants is a folder, or a list or dict of files, functions and names, not {quote(given)}.")
    bots = []
    for entry in given:
        if isinstance(entry, str | os.PathLike) and entry not in NAMES:
            text = os.fspath(entry)
            folder = Path(os.path.abspath(os.path.expanduser(text)))
            if os.path.isdir(folder):
                bots += _bots_in_folder(folder, skipped)
                continue
            if not _file_and_function(text) and text.split(":")[0].strip().lower() not in NAMES:
                raise RulesError(
                    f"There is no folder {entry}. "
                    f"An entrant may also be a .py or .ipynb file, a function, or one of {', '.join(NAMES)}."
                )
        bots.append(entrant_of(entry, seed, in_own_folder=True))
    return dict(zip(display_names(bots), bots, strict=True)), [*map(_valid_text, skipped)]


def entrant_of(given: object, seed: chance.Seed, *, in_own_folder: bool = False) -> Bot:
    """Return the bot for a function, a name, `expert:SAMPLES`, `FILE` or `FILE:FUNCTION`. A file is not yet loaded."""
    if not isinstance(given, str | os.PathLike):
        return bot_of(given)
    text = os.fspath(given)
    if found := _file_and_function(text):
        path, function = found
        if not path.is_file():
            raise RulesError(f"There is no file {path.absolute()}.")
        return FileBot(path, function, in_own_folder=in_own_folder)
    name, _, samples = text.rpartition(":")
    if not name:
        return named(text, seed)
    if not samples.isdecimal() or len(samples) > 9:
        raise RulesError(f"{quote(text)} is not a bot. Write a name, expert:SAMPLES, FILE.py or FILE.py:FUNCTION.")
    return named(name, seed, samples=int(samples))


def display_names(bots: list[Bot]) -> list[str]:
    """Return a different name for each bot. Where names clash, each takes the first longer form that sets it apart."""
    forms = [[*map(_valid_text, _name_forms(bot))] for bot in bots]
    names = [own[0] for own in forms]
    for depth in range(1, max(map(len, forms), default=0)):
        taken = Counter(names)
        longer = [own[min(depth, len(own) - 1)] for own in forms]
        names = [
            new if taken[old] > 1 and longer.count(new) == 1 else old for old, new in zip(names, longer, strict=True)
        ]
    return make_unique(names)


def bot_names_in(path: Path) -> set[str]:
    """Return which of `my_bot` and `bot` a file seems to define."""
    source = _source(path)
    return {name for name in BOT_NAMES if re.search(rf"(?m)^(def +{name}\b|{name} *=)", source)}


def _file_and_function(text: str) -> tuple[Path, str] | None:
    """Return the parts of `FILE` or `FILE:FUNCTION`, or None if the text is neither."""
    found = re.fullmatch(r"(?is)(.*\.(?:py|ipynb))(?::([^:]*))?", text)
    return (Path(os.path.expanduser(found[1])), found[2] or "") if found else None


def _name_forms(bot: Bot) -> Iterator[str]:
    """Yield a bot's name, and then for a file ever longer forms: with its function, its suffix, and its folders."""
    yield name_of(bot)
    if isinstance(bot, FileBot):
        function = f":{bot.function}" if bot.function else ""
        yield bot.__name__ + function
        yield bot.__name__ + bot.path.suffix + function
        for start in range(2, len(bot.path.parts)):
            yield "/".join([*bot.path.parts[-start:-1], bot.path.stem])


def _valid_text(name: str) -> str:
    """Return a file's name as valid text. macOS spells accents its own way, and a zip may leave stray bytes."""
    return unicodedata.normalize("NFC", name.encode("utf-8", "replace").decode())


def _bots_in_folder(folder: Path, skipped: list[str]) -> Iterator[FileBot]:
    """Yield a folder's bots, and add all else to `skipped`. A sub-folder is one student's, and names their bot."""
    entries = _contents(folder)
    loose = _without_helpers([*filter(_is_code, entries)])
    unused = []
    for entry in entries:
        if entry in loose:
            yield FileBot(entry, in_own_folder=True)
            continue
        files = list(_code_under(entry)) if entry.is_dir() else []
        chosen = [*filter(bot_names_in, files)] or _without_helpers(files)
        if not chosen:
            skipped.append(entry.name)
            continue
        for path in files:
            relative = path.relative_to(folder)
            if path in chosen:
                bot = FileBot(path, in_own_folder=True)
                bot.__name__ = relative.with_suffix("").as_posix() if len(chosen) > 1 else entry.name
                yield bot
            else:
                unused.append(relative.as_posix())
    skipped += unused


def _contents(folder: Path) -> list[Path]:
    """Return what a folder holds, by name, without what Jupyter, macOS and Python leave behind."""
    visible = (path for path in folder.iterdir() if not path.name.startswith((".", "__")))
    return sorted((path for path in visible if not os.path.exists(path / "pyvenv.cfg")), key=lambda path: path.name)


def _is_code(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES and path.is_file()


def _code_under(folder: Path) -> Iterator[Path]:
    """Yield every script and notebook in a folder, at any depth."""
    for path in _contents(folder):
        if path.is_dir() and not path.is_symlink():
            yield from _code_under(path)
        elif _is_code(path):
            yield path


def _without_helpers(files: list[Path]) -> list[Path]:
    """Return the files, less any module that another of them imports and that has no bot of its own."""
    imported: set[Path] = set()
    for path in files:
        for line in re.findall(r"(?m)^\s*(?:from|import) +(\w+(?:, *\w+)*)", _source(path)):
            names = re.split(", *", line)
            imported.update(other for other in files if other != path and other.suffix == ".py" and other.stem in names)
    return [path for path in files if bot_names_in(path) or path not in imported]


def _source(path: Path) -> str:
    """Return a file's code, to search for names. It is empty for a damaged file, which loading will report."""
    try:
        if is_notebook(path):
            return "\n".join(source for _, source in code_cells(path))
        return path.read_text(encoding="utf-8-sig", errors="replace")
    except (OSError, RulesError):
        return ""
