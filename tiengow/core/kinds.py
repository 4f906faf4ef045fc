"""The kinds of lead. Only a combination of the same kind beats another."""

from typing import Literal, Self, TypeAlias

from tiengow.core.language import N_, Translatable

Suit: TypeAlias = Literal["civil", "military", "mixed"]


class Kind(Translatable):
    """A kind of lead. As a string it is a stable English name, such as "civil single"."""

    one: str
    """How a sentence speaks of any one of them: "a civil single"."""
    suit: Suit | None
    """The suit that it is named for, if any."""
    short: str
    """What a chart calls it, where the size is plain to see: "civil"."""
    in_phrase: bool
    """Whether the phrase for each of its combinations already says the kind."""

    @classmethod
    def named(
        cls, name: Translatable, one: str, suit: Suit | None = None, *, short: str = "", in_phrase: bool = False
    ) -> Self:
        """Make a kind. It is translated as its name is."""
        kind = cls(name)
        vars(kind).update(render=name.render, one=one, suit=suit, short=short or name, in_phrase=in_phrase)
        return kind


CIVIL_SINGLE = Kind.named(N_("civil single"), N_("a civil single"), "civil", short=N_("civil"))
MILITARY_SINGLE = Kind.named(N_("military single"), N_("a military single"), "military", short=N_("military"))
CIVIL_PAIR = Kind.named(N_("civil pair"), N_("a civil pair"), "civil")
MILITARY_PAIR = Kind.named(N_("military pair"), N_("a military pair"), "military")
MIXED_PAIR = Kind.named(N_("mixed pair"), N_("a mixed pair"), "mixed")
CIVIL_TRIPLE = Kind.named(N_("civil triple"), N_("a civil triple"), "civil", in_phrase=True)
MILITARY_TRIPLE = Kind.named(N_("military triple"), N_("a military triple"), "military", in_phrase=True)
SUPREME = Kind.named(N_("Supreme"), N_("a Supreme"), in_phrase=True)

BY_SIZE = SINGLE, PAIR, TRIPLE, QUADRUPLE = (
    Kind.named(N_("single"), N_("a single")),
    Kind.named(N_("pair"), N_("a pair"), in_phrase=True),
    Kind.named(N_("triple"), N_("a triple"), in_phrase=True),
    Kind.named(N_("quadruple"), N_("a quadruple"), in_phrase=True),
)


def set_name(name: str, size: int) -> str:
    """Return the name for so many tiles that have the same name, such as "Heaven pair"."""
    if size == 1:
        return name
    if size == 2:
        return N_("{name} pair", name=name)
    return N_("{name} {kind}", name=name, kind=BY_SIZE[size - 1])
