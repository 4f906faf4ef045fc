"""Building and serving the book, and making the notebooks' copies. Nothing here runs in a browser.

| To see how | Start at |
|---|---|
| the book is built | `build`, which runs Jupyter Book; then `extension` and `pages`, which run inside it |
| Python gets to the browser | `assets` and `runtime` |
| a page is translated | `editions`, `passages` and `catalogues` |
| the book works with no network | `saved_book` and `offline` |
| a notebook becomes a page | `chapters`, `notebooks` and `own_activities` |
| a reader gets the notebooks | `copies` for `tiengow lab`, and `downloads` for the site |

This package is also the Sphinx extension that `_config.yml` names.
"""

from typing import Any

from tiengow.core.errors import TienGowError


class PublishError(TienGowError):
    """The book cannot be built or served. The message says what to do."""


def setup(app: Any) -> dict[str, Any]:
    from tiengow.site.publish import extension  # only a build needs Sphinx

    return extension.setup(app)
