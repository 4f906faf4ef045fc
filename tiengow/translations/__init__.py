"""The catalogues, a `.po` file for each language, and the code that reads them.

A sentence with no usable translation is shown in English.
"""

import re
from contextlib import AbstractContextManager
from functools import cache
from gettext import GNUTranslations
from io import BytesIO, StringIO
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING

from tiengow.core.errors import RulesError, TienGowError, one_of
from tiengow.core.language import ENGLISH, use_catalogue
from tiengow.translations.editions import TRANSLATIONS

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

FOLDER = Path(__file__).parent
PAGE_CONTEXT = "page"
"""The gettext context of a page's prose, which is Markdown. Every other message is a `str.format` template."""
_PAGE_MARKUP = r"\]\([^)]*\)|<[^>]+>|\{[\w:]+\}`[^`]*`|\*\*"  # a link's address, a tag, a role, or bold


def language(tag: str) -> AbstractContextManager[None]:
    """Choose the language of reasons, errors and drawings within a `with` block: "en" or "zh-Hant".

    A widget that is made in the block keeps its language afterwards. Names such as `Tile.name`, and records, are the
    same in every language.

    >>> import tiengow as tg
    >>> with tg.language("zh-Hant"):
    ...     print(tg.combination("1-1 1-1").compare(tg.combination("6-6 6-6")))
    雙地小於雙天。
    """
    tags = {known.lower(): known for known in (ENGLISH, *TRANSLATIONS)}
    if isinstance(tag, str):
        tag = tags.get(tag.lower().replace("_", "-"), tag)
    one_of("The language", tag, tags.values())
    return use_catalogue(None if tag == ENGLISH else _load(tag))


def path(tag: str) -> Path:
    """Where a language's catalogue is."""
    return FOLDER / f"{tag.replace('-', '_')}.po"


def read(file: Path) -> "Catalog":
    """All that a `.po` file holds. Its name says which language it is, whatever an editor has put in its header."""
    from babel.messages import pofile

    try:
        catalogue = pofile.read_po(StringIO(file.read_text(encoding="utf-8-sig")), abort_invalid=True)
    except UnicodeDecodeError:
        raise TienGowError(f"{file} is not in UTF-8. Save it again with that encoding.") from None
    except (pofile.PoFileError, ValueError) as error:
        raise TienGowError(f"{file} is not a catalogue that can be read: {error}") from error
    catalogue.locale = file.stem
    return catalogue


@cache
def usable_messages(tag: str) -> "Catalog":
    """A language's catalogue, less each translation that is unfinished, is fuzzy or could not be filled in."""
    catalogue = read(path(tag))
    for message in list(catalogue):
        if message.id and (message.fuzzy or not all(forms(message.string)) or not keeps_fields(message, message)):
            catalogue.delete(message.id, message.context)
    return catalogue


def compiled(tag: str) -> bytes:
    """A language's usable messages as a `.mo` file. A browser is sent that file, and no `.po`."""
    if path(tag).exists():
        from babel.messages import mofile

        buffer = BytesIO()
        mofile.write_mo(buffer, usable_messages(tag))
        return buffer.getvalue()
    try:
        return path(tag).with_suffix(".mo").read_bytes()
    except FileNotFoundError:
        raise RulesError("A lab in the book has English alone. For another language, run it in JupyterLab.") from None


def script_words(tag: str) -> dict[str, str]:
    """The translations that the scripts in `site/scripts` use, by their English."""
    return {
        str(message.id): str(message.string)
        for message in usable_messages(tag)
        if any(file.endswith(".js") for file, _ in message.locations)
    }


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """A message's English or its translation as a tuple: of one text, or of its singular and plurals."""
    return (text,) if isinstance(text, str) else tuple(text or [""])


def keeps_fields(message: "Message", english: "Message") -> bool:
    """Whether a translation has what its English has: a page's links and markup, or a template's fields and stars."""

    def fields(text: str) -> object:
        if english.context == PAGE_CONTEXT:
            return sorted(re.findall(_PAGE_MARKUP, text))
        return {part[1:] for part in Formatter().parse(text) if part[1] is not None}, text.count("*")

    try:
        return all(fields(text) == fields(forms(english.id)[-1]) for text in forms(message.string))
    except ValueError:  # a brace has no partner
        return False


@cache
def _load(tag: str) -> GNUTranslations:
    return GNUTranslations(BytesIO(compiled(tag)))
