"""What counts as English on a Chinese page."""

import re
from functools import cache

from tests.project import ROOT
from tiengow import translations
from tiengow.site.publish import catalogues

# Names of products, licences, units, keys and files; a browser's own errors; and what is typed so in every language.
_NOT_ENGLISH = (
    r"pagat\.com|Safari|Chrome|Firefox|JavaScript|WebAssembly|CC BY|MIT|USB|MB|UTF-8|Tab|Ctrl|\b[A-Z]\b"
    r"|[\w/-]*\.(txt|po|bin)\b|\w+Error: [\w ]+|'[^']*'|(hong-kong|basic|starter)[\w-]*(, \w+=[\w+-]+)+"
)


def english_in(*texts):
    """The texts with English that was never marked for translation. What only awaits a translator is let pass."""
    words = {text: _words(re.sub(_NOT_ENGLISH, "", text, flags=re.ASCII)) for text in texts}
    return {text for text in texts if words[text] and not words[text] <= untranslated_words()}


@cache
def untranslated_words():
    """The words of each message that a Chinese page may show in English."""
    usable = translations.usable_messages("zh-Hant")
    scripts = translations.script_words("zh-Hant")
    words = set()
    for message in list(catalogues.english(ROOT))[1:]:
        in_a_script = any(file.endswith(".js") for file, _ in message.locations)
        if usable.get(message.id, message.context) is None or (in_a_script and message.id not in scripts):
            words |= _words(re.sub(r"\{[^}]*\}", " ", " ".join(translations.forms(message.id))))
    return words


def _words(text):
    return set(re.findall("[a-z]+", text.lower()))
