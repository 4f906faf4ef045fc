"""Reading HTML in tests."""

import re
from html import unescape


def words(html):
    """What a view says, without its markup."""
    inline = re.sub(r'<span class="tg-pips"[^>]*>([^<]*)</span>', r"\1", html)
    return " ".join(unescape(re.sub("<[^>]*>", " ", inline)).split())
