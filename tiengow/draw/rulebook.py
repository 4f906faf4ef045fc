"""A released address of what is now in `tiengow.figures`."""

from tiengow.figures.rulebook import (
    banker,
    bonuses,
    civil_pairs,
    debts,
    finishes,
    house_rules,
    instant_wins,
    kinds,
    sets,
    slams,
    table_words,
)

__all__ = [
    "banker",
    "bonuses",
    "civil_pairs",
    "debts",
    "finishes",
    "house_rules",
    "instant_wins",
    "kinds",
    "sets",
    "slams",
    "table_words",
]
