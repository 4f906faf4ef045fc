"""An edition's words outside its articles and activities: the theme's, the scripts', and who translated it."""

import json
from gettext import NullTranslations
from typing import Any

from tiengow import translations
from tiengow.core.language import ENGLISH, N_, current_catalogue, current_language, gettext
from tiengow.core.words import sentences
from tiengow.draw.markup import Html, el, join
from tiengow.site.publish.runtime import PACKAGE

THEME_WORDS = (
    N_("Color mode"),
    N_("Dark"),
    N_("Index"),
    N_("Light"),
    N_("next page"),
    N_("next"),
    N_("previous page"),
    N_("previous"),
    N_("Search this book..."),
    N_("Skip to main content"),
    N_("System Settings"),
    N_("Version warning"),
    N_("Words and pictures are CC BY 4.0, so you may copy and photocopy them. Code is MIT. Nothing here tracks you."),
)
"""What the theme's templates and settings say, listed so that the catalogues get it. Its own have too few languages."""


def for_templates() -> dict[str, Any]:
    """The variables with which Jinja templates, ours and the theme's, speak the present language.

    They hold on to its catalogue, since Sphinx renders a page after our handler has left the language.
    """
    catalogue = current_catalogue() or NullTranslations()
    tag = current_language()
    variables: dict[str, Any] = {
        "language": tag,
        "gettext": lambda words: join(catalogue.gettext(words)),
        "pgettext": lambda context, words: join(catalogue.pgettext(context, words)),
    }
    variables["translate"] = variables["gettext"]  # the book theme's name for it
    if tag != ENGLISH:
        script_words = json.dumps(translations.script_words(tag), ensure_ascii=False)
        variables["tiengow_words"] = Html(script_words.replace("<", "\\u003c"))
        variables["tiengow_note"] = translator_note()
    return variables


def translator_note(*, on_paper: bool = False) -> Html:
    """Who made the translation, and on a screen how to mend it."""
    made = gettext("This page was translated by a language model, and no speaker has checked it.")
    mend = gettext(
        "If you find a mistake, send the sentence and your correction to whoever shared this book with you, "
        "or edit {file} in the project and send that in.",
        file=translations.path(current_language()).relative_to(PACKAGE.parent).as_posix(),
    )
    return el("p", made if on_paper else sentences(made, mend), cls="tg-unchecked")
