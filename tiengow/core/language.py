"""The language that players are spoken to in: standard gettext, with the catalogue in a context variable.

Every function here takes a template with named fields, and fills it in. docs/words.md says how to write one.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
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
    """The present language's tag, such as "en" or "zh-Hant"."""
    catalogue = current_catalogue()
    return (catalogue.info().get("language", "") if catalogue else "").replace("_", "-") or ENGLISH


def in_chinese() -> bool:
    """Whether words are Chinese already, so that a name needs no characters beside it."""
    return current_language().startswith("zh")


def gettext(template: str, /, **fields: object) -> str:
    """A template in the present language."""
    catalogue = current_catalogue()
    return template.format_map(fields) if catalogue is None else _filled(catalogue.gettext(template), fields)


def pgettext(context: str, template: str, /, **fields: object) -> str:
    """The same, for English that has another meaning elsewhere."""
    catalogue = current_catalogue()
    return _filled(template if catalogue is None else catalogue.pgettext(context, template), fields)


def ngettext(one: str, several: str, count: int, /, **fields: object) -> str:
    """The same, in the form that suits a number, which is the field `count`."""
    catalogue, fields["count"] = current_catalogue(), count
    if catalogue is None:
        return (one if count == 1 else several).format_map(fields)
    return _filled(catalogue.ngettext(one, several, count), fields)


class Translatable(str):
    """English that outlasts a language, as a constant or a name does. It is translated when it is shown."""

    template: str
    context: str
    fields: Mapping[str, object]


def N_(template: str, /, **fields: object) -> Translatable:
    """Mark a template for translation, and put that off."""
    return NP_("", template, **fields)


def NP_(context: str, template: str, /, **fields: object) -> Translatable:
    """The same, with a context."""
    marked = Translatable(template.format_map(fields) if fields else template)
    marked.template, marked.context, marked.fields = template, context, fields
    return marked


def translated(words: object, /, **more: object) -> str:
    """Marked words in the present language, with any fields that they lack. Anything else is left as it is."""
    if not isinstance(words, Translatable):
        return str(words).format_map(more) if more else str(words)
    if not more and current_catalogue() is None:
        return str(words)
    fields = {**words.fields, **more}
    return pgettext(words.context, words.template, **fields) if words.context else gettext(words.template, **fields)


def cached_by_language(size: int | None) -> Callable[[Callable[_P, _T]], Callable[_P, _T]]:
    """`lru_cache`, for a function whose result has words in it."""

    def decorate(function: Callable[_P, _T]) -> Callable[_P, _T]:
        @lru_cache(maxsize=size)
        def cached(_: object, /, *args: Any, **kwargs: Any) -> _T:
            return function(*args, **kwargs)

        return wraps(function)(lambda *args, **kwargs: cached(current_catalogue(), *args, **kwargs))

    return decorate


def _filled(template: str, fields: Mapping[str, object]) -> str:
    shown = {name: translated(value) if isinstance(value, Translatable) else value for name, value in fields.items()}
    return template.format_map(shown)
