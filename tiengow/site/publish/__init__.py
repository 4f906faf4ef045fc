"""Making and serving the book. This package is also the Sphinx extension that `_config.yml` names."""

from typing import Any

from tiengow.core.errors import TienGowError


class PublishError(TienGowError):
    """The book cannot be built or served. The message says what to do."""


def setup(app: Any) -> dict[str, Any]:
    from tiengow.site.publish import extension  # only a build needs Sphinx

    return extension.setup(app)
