"""Scripts that write the package's data files. They are run from a checkout, and are not installed."""
