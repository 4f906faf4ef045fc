"""The catalogues: a `.po` file for each edition."""

from contextlib import AbstractContextManager
from functools import cache
from gettext import GNUTranslations
from io import BytesIO, StringIO
from pathlib import Path
from typing import TYPE_CHECKING

from tiengow.core.errors import RulesError, TienGowError, one_of
from tiengow.core.language import ENGLISH, use_catalogue
from tiengow.translations.editions import TRANSLATIONS

if TYPE_CHECKING:
    from babel.messages import Catalog

FOLDER = Path(__file__).parent


def language(tag: str) -> AbstractContextManager[None]:
    """Choose the language of reasons, errors and drawings within a `with` block: "en" or "zh-Hant".

    A widget that is made in the block keeps its language afterwards. Names such as `Tile.name`, and records, are the
    same in every language.

    >>> import tiengow as tg
    >>> with tg.language("zh-Hant"):
    ...     print(tg.combination("1-1 1-1").compare(tg.combination("6-6 6-6")))
    雙地小於雙天。
    """
    known = {each.lower(): each for each in (ENGLISH, *TRANSLATIONS)}
    usual = known.get(tag.lower().replace("_", "-"), tag) if isinstance(tag, str) else tag
    return use_catalogue(None if one_of("The language", usual, known.values()) == ENGLISH else _catalogue(usual))


def path(tag: str) -> Path:
    """A language's catalogue."""
    return FOLDER / f"{tag.replace('-', '_')}.po"


def compiled(tag: str) -> bytes:
    """The same as a `.mo` file, which is all that an edition's pages send to a browser."""
    if not path(tag).exists():
        if not (sent := path(tag).with_suffix(".mo")).exists():
            raise RulesError("A lab in the book has English alone. For another language, run it in JupyterLab.")
        return sent.read_bytes()
    from babel.messages import mofile

    mofile.write_mo(written := BytesIO(), messages(tag))
    return written.getvalue()


@cache
def messages(tag: str) -> "Catalog":
    """All that a catalogue holds."""
    return read(path(tag))


def read(file: Path) -> "Catalog":
    """A catalogue's file. Its name says which language it is, whatever an editor has put in its header."""
    from babel.messages import pofile

    try:
        catalogue = pofile.read_po(StringIO(file.read_text(encoding="utf-8-sig")), abort_invalid=True)
    except UnicodeDecodeError:
        raise TienGowError(f"{file} is not in UTF-8. Save it again with that encoding.") from None
    except (pofile.PoFileError, ValueError) as error:
        raise TienGowError(f"{file} is not a catalogue that can be read: {error}") from error
    catalogue.locale = file.stem
    return catalogue


def script_words(tag: str) -> dict[str, str]:
    """What the scripts in `site/scripts` say, by its English."""
    said = (each for each in messages(tag) if any(file.endswith(".js") for file, _ in each.locations))
    return {str(each.id): str(each.string) for each in said if each.string and not each.fuzzy}


@cache
def _catalogue(tag: str) -> GNUTranslations:
    return GNUTranslations(BytesIO(compiled(tag)))
