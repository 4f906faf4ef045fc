"""The public address of `link_to`, which puts house rules in a link."""

from tiengow.activities._play.house_rules import link_to

__all__ = ["link_to"]
