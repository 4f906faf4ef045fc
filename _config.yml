title: Tien Gow 天九
author: The Tien Gow contributors
copyright: ""
only_build_toc_files: true
exclude_patterns: [_build, .*, "**/.*", build, dist, docs, tests, tiengow, benchmarks]

execute:
  execute_notebooks: "off" # outputs are committed, and nbval keeps them true

parse:
  myst_enable_extensions: [attrs_block, attrs_inline, colon_fence, deflist, linkify, substitution]

bibtex_bibfiles: [book/references.bib]

html:
  extra_footer: Words and pictures are CC BY 4.0, so you may copy and photocopy them. Code is MIT. Nothing here tracks you.

latex:
  use_jupyterbook_latex: false

sphinx:
  extra_extensions: [tiengow.site.publish]
  config:
    language: en
    autodoc_default_options: { undoc-members: true }
    autodoc_member_order: bysource
    autodoc_typehints: none # spelt out, the unions of what may be typed would bury the arguments
    bibtex_default_style: plain
    default_role: literal # as backticks mean in the docstrings
    html_show_copyright: false
    myst_heading_anchors: 3
    myst_linkify_fuzzy_links: false
