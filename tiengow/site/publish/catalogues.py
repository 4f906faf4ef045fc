"""Keeps each catalogue in step with the English, and says what a translator has still to do."""

from collections import Counter
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message, extract, pofile

from tiengow import translations
from tiengow.core.words import counted
from tiengow.site.publish import passages
from tiengow.site.publish.files import write_whole
from tiengow.site.publish.runtime import PACKAGE
from tiengow.translations import PAGE_CONTEXT, forms

BROKEN = "Fields differ"
"""The one kind of fault that is an error. With any other the reader gets English, and only a release is held up."""
Fault = tuple[str, str]
"""Its kind, and the English of its message."""

_METHODS = [("**.py", "python"), ("**.js", "javascript"), ("**.html", "jinja2.ext:babel_extract")]
_KEYWORDS = {"gettext": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2), "N_": None, "NP_": ((1, "c"), 2)}


def english(book: Path) -> Catalog:
    """Every message in the package, and in the pages under `book` that an edition has."""
    catalogue = Catalog()
    for file, _, message, _, context in extract.extract_from_dir(PACKAGE, _METHODS, keywords=_KEYWORDS):
        catalogue.add(message, locations=[(f"tiengow/{Path(file).as_posix()}", 0)], context=context)
    for source in passages.SOURCES.values():
        for passage in passages.find((book / source).read_text(encoding="utf-8")):
            catalogue.add(passage, locations=[(source, 0)], context=PAGE_CONTEXT)
    return catalogue


def load(tag: str) -> Catalog:
    """A language's catalogue, which is empty if it has no file yet."""
    path = translations.path(tag)
    return translations.read(path) if path.exists() else Catalog(path.stem, project="Tien Gow", fuzzy=False)


def update(tag: str, wanted: Catalog) -> Catalog:
    """Rewrite a catalogue to hold the `wanted` messages. One whose English has changed keeps its words, as fuzzy."""
    catalogue = load(tag)
    catalogue.update(wanted, update_creation_date=False)
    for message in catalogue:
        # Babel reads the `#|` lines of a former English text as a translator's own comments, and would keep them.
        message.user_comments = [comment for comment in message.user_comments if not comment.startswith("|")]
        if message.context == PAGE_CONTEXT:  # Babel takes a MyST role for a field
            message.flags -= {"python-format", "python-brace-format"}
    buffer = BytesIO()
    pofile.write_po(buffer, catalogue, width=0, ignore_obsolete=True, include_previous=True)
    write_whole(translations.path(tag), buffer.getvalue())
    return catalogue


def faults(catalogue: Catalog, wanted: Catalog) -> list[Fault]:
    """Each message that is unused, missing, stale or moved, or has other fields than its English."""
    found = []
    for message in list(catalogue)[1:]:  # the first is the header
        if wanted.get(message.id, message.context) is None:
            found.append(("Unused", forms(message.id)[0]))
    for original in list(wanted)[1:]:
        if kind := _fault(catalogue.get(original.id, original.context), original):
            found.append((kind, forms(original.id)[0]))
    return found


def report(tag: str, found: list[Fault], *, only_errors: bool = False) -> bool:
    """Print the faults and a count of each kind. Return whether any is an error."""
    for kind, text in found:
        if kind == BROKEN or not only_errors:
            print(f"{kind}: {text}")
    counts = Counter(kind for kind, _ in found)
    kinds = ", ".join(f"{kind.lower()} {count}" for kind, count in counts.items())
    summary = f"{counted(len(found), 'message')} to mend ({kinds}). English fills any gap" if found else "complete"
    print(f"{translations.path(tag).name}: {summary}.", flush=True)
    return BROKEN in counts


def _fault(message: Message | None, original: Message) -> str | None:
    if message is None or not all(forms(message.string)):
        return "Missing"
    if message.fuzzy:
        return "Stale"
    if not translations.keeps_fields(message, original):
        return BROKEN
    if forms(message.id) != forms(original.id):  # the English plural has changed
        return "Stale"
    if dict(message.locations).keys() != dict(original.locations).keys():
        return "Moved"  # `script_words` goes by the files
    return None
