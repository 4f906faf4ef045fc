"""An edition's words outside its articles and activities: the theme's, the scripts', and who translated it."""

import json
import re
from html import unescape

from tiengow import translations
from tiengow.core.language import N_, NP_, current_language, gettext, translated
from tiengow.core.words import sentences
from tiengow.draw.markup import Html, el, escape
from tiengow.site.publish.runtime import PACKAGE
from tiengow.translations.editions import Translation

_THEME_WORDS: dict[str, str] = {
    words: words
    for words in (
        N_("Color mode"),
        N_("Contents"),
        N_("Dark"),
        N_("Index"),
        N_("JavaScript is off, so the buttons here do nothing. Turn it on for this site to play."),
        N_("Light"),
        N_("Link to this heading"),
        N_("Main"),
        N_("Name the tiles in"),
        NP_("the header's menu", "Names"),
        N_("next page"),
        N_("next"),
        N_("Page"),
        N_("previous page"),
        N_("previous"),
        N_("Reload"),
        N_("Search this book..."),
        N_("Search this book"),
        N_("Search"),
        N_("Show ranks on tiles"),
        N_("Simplified, with Pinyin"),
        N_("Skip to main content"),
        N_("System Settings"),
        N_("This browser is not saving, so the choice lasts for this page only."),
        N_("Toggle primary sidebar"),
        N_("Traditional, with Jyutping"),
        N_("Version warning"),
        N_(
            "Words and pictures are CC BY 4.0, so you may copy and photocopy them. "
            "Code is MIT. Nothing here tracks you."
        ),
        N_("banker, 6-5, 至尊"),
    )
}
_SHOWN = re.compile(r'((?:title|aria-label|placeholder)="|>\s*)([^<>"]*?)(?="|\s*<)')


def for_scripts(edition: Translation) -> Html:
    """What `site/scripts/words.js` reads."""
    words = json.dumps(translations.script_words(edition.tag), ensure_ascii=False).replace("<", "\\u003c")
    return el("script", Html(words), type="application/json", id="tg-words")


def unchecked(*, on_paper: bool = False) -> Html:
    """Who made the translation, and on a screen how to mend it."""
    made = gettext("This page was translated by a language model, and no speaker has checked it.")
    mend = gettext(
        "If you find a mistake, send the sentence and your correction to whoever shared this book with you, "
        "or edit {file} in the project and send that in.",
        file=translations.path(current_language()).relative_to(PACKAGE.parent).as_posix(),
    )
    return el("p", made if on_paper else sentences(made, mend), cls="tg-unchecked")


def for_the_theme(html: str) -> str:
    """Markup with the theme's words, and those of the templates here, in the present language."""

    def one(found: re.Match[str]) -> str:
        words = _THEME_WORDS.get(unescape(found[2]))
        return found[1] + escape(translated(words)) if words else found[0]

    return _SHOWN.sub(one, html)
