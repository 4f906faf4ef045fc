title: Tien Gow 天九
author: The Tien Gow contributors
copyright: ""
only_build_toc_files: true
exclude_patterns: [_build, .*, "**/.*", build, dist, docs, tests, tiengow, benchmarks]

execute:
  execute_notebooks: "off" # outputs are committed, and nbval keeps them true

parse:
  # No mathematics: MathJax would come from another site.
  myst_enable_extensions: [attrs_block, attrs_inline, colon_fence, deflist, linkify, substitution]

bibtex_bibfiles: [book/references.bib]

html:
  extra_footer: Words and pictures are CC BY 4.0, so you may copy and photocopy them. Code is MIT. Nothing here tracks you.

latex:
  use_jupyterbook_latex: false

sphinx:
  extra_extensions: [sphinx.ext.autodoc, tiengow.site.publish]
  recursive_update: true
  config:
    language: en
    autodoc_default_options: { undoc-members: true }
    autodoc_member_order: bysource
    autodoc_typehints: none # spelt out, the unions of what may be typed would bury the arguments
    bibtex_default_style: plain
    default_role: literal # as backticks mean in the docstrings
    html_context: { default_mode: auto }
    html_show_copyright: false
    html_theme_options:
      article_header_end: [tg-switch.html, tg-names.html, article-header-buttons.html]
      back_to_top_button: false # it floats over tiles and answers
      footer_content_items: [tg-saved.html, extra-footer.html]
      navbar_persistent: [] # mends the phone menu, and a doubled search box
      navigation_with_keys: false # the arrow keys belong to the activities
      use_download_button: false
      use_fullscreen_button: false
    mathjax_path: no-mathjax.js # never the CDN
    myst_heading_anchors: 3
    myst_linkify_fuzzy_links: false
    nb_ipywidgets_js: {} # two scripts from a CDN
    nb_merge_streams: true
    nb_mime_priority_overrides: [[html, text/html, 5]] # a widget's snapshot, not its model
