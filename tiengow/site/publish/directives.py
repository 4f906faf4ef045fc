"""Directives that put an activity or a drawing into a Markdown page. The body gives arguments in YAML."""

import pkgutil
from typing import Any

import yaml
from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from tiengow.activities.kit import host
from tiengow.core.errors import TienGowError
from tiengow.draw.markup import Html
from tiengow.draw.output import as_drawn
from tiengow.site.publish.editions import edition_of
from tiengow.site.publish.own_activities import depend_on_package, from_module
from tiengow.translations import language


def drawing(name: str, /, *args: Any, **kwargs: Any) -> Html:
    """Call one of the package's functions, such as `tiengow.draw.tile`, and return what it draws."""
    if not name.startswith("tiengow."):
        raise TienGowError(f"{name} is not in the tiengow package.")
    drawn = pkgutil.resolve_name(name)(*args, **kwargs)
    if not hasattr(drawn, "_repr_html_"):
        raise TienGowError(f"{name} returned {type(drawn).__name__}, which does not draw itself.")
    return Html(as_drawn(drawn._repr_html_()))


def activity(name: str, /, *args: Any, **kwargs: Any) -> Html:
    """Make an activity from the name of its class, and return its first view."""
    return host.static_html(host.make(name, *args, **kwargs))


class DrawingDirective(SphinxDirective):
    """`{drawing} tiengow.module.function`"""

    required_arguments = 1
    has_content = True

    def make(self, name: str, /, *args: Any, **kwargs: Any) -> Html:
        return drawing(name, *args, **kwargs)

    def run(self) -> list[nodes.Node]:
        depend_on_package(self.env)
        name = self.arguments[0]
        try:
            given = yaml.safe_load("\n".join(self.content))
            with language(edition_of(self.env.docname).tag):
                html = self.make(name, *given) if isinstance(given, list) else self.make(name, **(given or {}))
        except (yaml.YAMLError, TienGowError, TypeError, AttributeError, ImportError, SyntaxError) as error:
            raise self.error(f"{name}: {error}") from error
        return [nodes.raw("", str(html), format="html")]


class ActivityDirective(DrawingDirective):
    """`{activity} WhoWins`, or `{activity} my_games.BeatThis` for a class in a file beside the book."""

    def make(self, name: str, /, *args: Any, **kwargs: Any) -> Html:
        return from_module(name, args, kwargs, self.env) if "." in name else activity(name, *args, **kwargs)
