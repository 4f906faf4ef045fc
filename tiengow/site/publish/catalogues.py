"""Keeps each catalogue in step with the English, and says what a translator has still to do."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message, extract, pofile

from tiengow import translations
from tiengow.site.publish import translation
from tiengow.site.publish.files import write_whole
from tiengow.site.publish.runtime import PACKAGE

_METHODS = [("_book/**", "ignore"), ("**.py", "python"), ("**.js", "javascript")]
_KEYWORDS = {"gettext": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2), "N_": None, "NP_": ((1, "c"), 2)}
_IN_A_PAGE = re.compile(r"\]\([^)]*\)|<[^>]+>|\{[\w:]+\}`[^`]*`|\*\*")


def english(book: Path) -> Catalog:
    """Every message in the package, and in the pages under `book` that an edition has."""
    catalogue = Catalog()
    found = extract.extract_from_dir(PACKAGE, _METHODS, keywords=_KEYWORDS, directory_filter=lambda _: True)
    for file, _, message, _, context in found:
        catalogue.add(message, locations=[(f"tiengow/{Path(file).as_posix()}", 0)], context=context)
    for source in translation.SOURCES.values():
        for passage in translation.passages((book / source).read_text(encoding="utf-8")):
            catalogue.add(passage, locations=[(source, 0)], context=translation.CONTEXT)
    return catalogue


def update(tag: str, wanted: Catalog) -> Catalog:
    """Rewrite a catalogue to hold the `wanted` messages. One whose English has changed keeps its words, as fuzzy."""
    path = translations.path(tag)
    catalogue = translations.read(path) if path.exists() else Catalog(path.stem, project="Tien Gow", fuzzy=False)
    catalogue.update(wanted, update_creation_date=False)
    for message in catalogue:
        message.flags -= {"python-format", "python-brace-format"} if message.context == translation.CONTEXT else set()
    pofile.write_po(written := BytesIO(), catalogue, width=0, ignore_obsolete=True, include_previous=True)
    write_whole(path, written.getvalue())
    return catalogue


def faults(catalogue: Catalog, wanted: Catalog) -> Iterator[str]:
    """A line for each translation that is missing, stale, or has other fields than its English."""
    for message in list(catalogue)[1:]:
        if wanted.get(message.id, message.context) is None:
            yield f"No longer used: {_forms(message.id)[0]}"
    for original in list(wanted)[1:]:
        if fault := _fault(catalogue.get(original.id, original.context), original):
            yield f"{fault}: {_forms(original.id)[0]}"


def _fault(message: Message | None, original: Message) -> str:
    if message is None or not all(_forms(message.string)):
        return "Missing"
    if message.fuzzy or _forms(message.id) != _forms(original.id):
        return "Stale"
    if {file for file, _ in message.locations} != {file for file, _ in original.locations}:
        return "Moved"  # the scripts are sent their own words by these
    needed = _fields(_forms(original.id)[-1], original)
    return "" if all(_fields(form, original) == needed for form in _forms(message.string)) else "Fields differ"


def _fields(text: str, original: Message) -> list[str] | None:
    """What a translation must keep: a page's links and markup, or a template's fields and stars."""
    if original.context == translation.CONTEXT:
        return sorted(_IN_A_PAGE.findall(text))
    try:
        names = {f"{name}:{spec}" for _, name, spec, _ in Formatter().parse(text) if name is not None}
    except ValueError:
        return None
    return [*sorted(names), "*" * text.count("*")]


def _forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text or [""])
