"""The language that players are spoken to in: standard gettext, with the catalogue in a context variable.

Every function here takes a template with named fields, and fills it in. docs/words.md says how to write one.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, partial, wraps
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

if TYPE_CHECKING:
    from gettext import NullTranslations

_P = ParamSpec("_P")
_T = TypeVar("_T")

ENGLISH = "en"
_catalogue: "ContextVar[NullTranslations | None]" = ContextVar("catalogue", default=None)
current_catalogue = _catalogue.get
"""The translations in use; None for English."""


@contextmanager
def use_catalogue(catalogue: "NullTranslations | None") -> Iterator[None]:
    """Use these translations, in this thread or task, until the block ends."""
    token = _catalogue.set(catalogue)
    try:
        yield
    finally:
        _catalogue.reset(token)


def current_language() -> str:
    """Return the present language's tag, such as "en" or "zh-Hant"."""
    catalogue = current_catalogue()
    if catalogue is None:
        return ENGLISH
    return catalogue.info().get("language", "").replace("_", "-") or ENGLISH


def in_chinese() -> bool:
    """Return whether words are Chinese already, so that a name needs no characters beside it."""
    return current_language().startswith("zh")


def gettext(template: str, /, **fields: object) -> str:
    """Translate a template into the present language, and fill in its fields."""
    catalogue = current_catalogue()
    if catalogue is None:
        return template.format_map(fields)
    return _filled(catalogue.gettext(template), fields)


def pgettext(context: str, template: str, /, **fields: object) -> str:
    """Translate and fill a template. `context` tells it from the same English with another meaning."""
    catalogue = current_catalogue()
    return _filled(template if catalogue is None else catalogue.pgettext(context, template), fields)


def ngettext(one: str, several: str, count: int, /, **fields: object) -> str:
    """Translate and fill the singular or the plural template, as suits the number, which is the field `count`."""
    fields["count"] = count
    catalogue = current_catalogue()
    if catalogue is None:
        return (one if count == 1 else several).format_map(fields)
    return _filled(catalogue.ngettext(one, several, count), fields)


class Translatable(str):
    """English text that is translated only when it is shown, for a constant, a name or anything else that is kept."""

    render: Callable[..., str]
    """Gives the words in the present language. It takes any fields that they still lack."""


def N_(template: str, /, **fields: object) -> Translatable:
    """Mark a template for translation later, when it is shown. Until then it is its English text."""
    marked = Translatable(template.format_map(fields) if fields else template)
    marked.render = partial(gettext, template, **fields)
    return marked


def NP_(context: str, template: str, /, **fields: object) -> Translatable:
    """Mark a template that has a context, as in `pgettext`, for translation when it is shown."""
    marked = Translatable(template.format_map(fields) if fields else template)
    marked.render = partial(pgettext, context, template, **fields)
    return marked


def translatable(function: Callable[..., str], /, *args: object, **kwargs: object) -> Translatable:
    """Return a function's text in English. It is called again, in the reader's language, when the text is shown."""
    with use_catalogue(None):
        marked = Translatable(function(*args, **kwargs))
    marked.render = partial(function, *args, **kwargs)
    return marked


def translated(words: object, /, **fields: object) -> str:
    """Translate marked words into the present language, and fill any fields. Unmarked words are only filled."""
    if isinstance(words, Translatable) and (fields or current_catalogue()):
        return words.render(**fields)
    return str(words).format_map(fields) if fields else str(words)


def cached_by_language(size: int | None) -> Callable[[Callable[_P, _T]], Callable[_P, _T]]:
    """Return a decorator like `lru_cache` that keeps a separate result for each language."""

    def decorate(function: Callable[_P, _T]) -> Callable[_P, _T]:
        @lru_cache(maxsize=size)
        def cached(catalogue: object, /, *args: Any, **kwargs: Any) -> _T:
            return function(*args, **kwargs)

        return wraps(function)(lambda *args, **kwargs: cached(current_catalogue(), *args, **kwargs))

    return decorate


def _filled(template: str, fields: Mapping[str, object]) -> str:
    """Fill in the fields of a translated template, and translate those that are marked."""
    shown = {name: translated(value) if isinstance(value, Translatable) else value for name, value in fields.items()}
    return template.format_map(shown)
