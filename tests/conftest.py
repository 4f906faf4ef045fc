"""Settings for every test."""

from hypothesis import settings

# The same examples on every run, and no verdict that depends on the clock.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
