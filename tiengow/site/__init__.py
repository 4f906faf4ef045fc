"""What builds and runs the site.

`publish` builds it, and is the Sphinx extension that `_config.yml` names. `worker` is the Python that a page calls.
`scripts` and `css` are the pages' JavaScript and styles.
"""
