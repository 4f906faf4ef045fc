"""What any book with this extension needs of Sphinx and its theme, so that a `_config.yml` need not say it."""

from sphinx.config import Config

from tiengow.site.publish import mathml

_THEME = {
    "article_header_end": ["tg-switch.html", "tg-names.html", "article-header-buttons.html"],
    "back_to_top_button": False,  # it floats over tiles and answers
    "footer_content_items": ["tg-saved.html", "extra-footer.html", "tg-licences.html"],
    "navbar_persistent": [],  # mends the phone menu, and a doubled search box
    "navigation_with_keys": False,  # the arrow keys belong to the activities
    "use_download_button": False,  # its notebook would not install the package
    "use_fullscreen_button": False,
}


def apply(config: Config) -> None:
    """Fill in the settings. A theme option that the book gives is kept."""
    config.html_theme_options = _THEME | config.html_theme_options
    config.html_context = {"default_mode": "auto"} | config.html_context
    config.html_math_renderer = mathml.NAME  # MathJax would come from another site
    config.myst_enable_extensions = sorted({*config.myst_enable_extensions, "amsmath", "dollarmath"})
    config.myst_dmath_allow_digits = False  # or "$5 or $20" would be a formula
    config.nb_render_markdown_format = "myst"  # so that a cell's Markdown may have one
    config.nb_ipywidgets_js = {}  # two scripts from another site
    config.nb_merge_streams = True
    config.nb_mime_priority_overrides = [*config.nb_mime_priority_overrides, ("html", "text/html", 5)]  # not a model
