"""Who sits at the table: a face for each of the named bots, and a seal for anyone else."""

from tiengow.core.language import N_, Translatable, translated
from tiengow.core.seats import WINDS, YOU
from tiengow.draw.markup import Content, Html, el

_HAIR = "#25211c"
_WIND_SEALS = dict(zip(WINDS, "東南西北", strict=True))


# A space goes before each minus sign, so that no path reads like the pips of a tile.
def _face(background: str, coat: str, behind: str, in_front: str) -> str:
    """Return SVG for a head and shoulders in these colours, with extra shapes behind and in front."""
    return (
        f'<path d="M0 0h40v40H0z" fill="{background}"/>{behind}<ellipse cx="20" cy="43" rx="16" ry="12" fill="{coat}"/>'
        '<ellipse cx="20" cy="21" rx="10" ry="11" fill="#f3c9a0"/>'
        f'<g fill="none" stroke-linecap="round"><path d="M16 21h0M24 21h0" stroke="{_HAIR}" stroke-width="2.4"/>'
        f'<path d="M17 26.5q3 2.6 6 0" stroke="#a8402f" stroke-width="1.3"/></g>{in_front}'
    )


_FACES: dict[str, str] = {
    N_("Mei"): _face(
        "#f6d9d0",
        "#ad2a1d",
        f'<circle cx="20" cy="7" r="5" fill="{_HAIR}"/><path d="M12 3l16 5" stroke="#c8961e" stroke-width="1.4"/>',
        f'<path d="M9 22C7 6 33 6 31 22q-2 -7 -11 -8 -9 1 -11 8z" fill="{_HAIR}"/>'
        '<path d="M10 26h0M30 26h0" stroke="#17654f" stroke-width="3" stroke-linecap="round"/>',
    ),
    N_("Kit"): _face(
        "#d5e6f2",
        "#2d5f8a",
        "",
        f'<path d="M9 21C5 4 34 3 31 21l-3 -6q-8 2 -15 -1z" fill="{_HAIR}"/><g fill="none" stroke="{_HAIR}">'
        '<circle cx="15.6" cy="21" r="3.5"/><circle cx="24.4" cy="21" r="3.5"/><path d="M19 21h2"/></g>',
    ),
    N_("Lok"): _face(
        "#f3e3b5",
        "#5c4a3a",
        "",
        '<path d="M9 24q-2 -9 4 -11l-2 11z'
        'M31 24q2 -9 -4 -11l2 11zM16 30h8l-4 8zM14 26q6 -5 12 0 -6 -2 -12 0z" fill="#e9e4da"/>'
        '<path d="M13.5 18l4 -1M26.5 18l-4 -1" stroke="#8a8378" stroke-width="1.6" stroke-linecap="round"/>',
    ),
}
_READER = (
    '<path d="M0 0h40v40H0z" fill="#f3e7c9"/>'
    '<g fill="#17654f"><circle cx="20" cy="16" r="7.5"/><ellipse cx="20" cy="39" rx="14" ry="13"/></g>'
)
BOT_NAMES = tuple(_FACES)
"""The names that bots go by at the table."""


def portrait(name: str, *marks: Content) -> Html:
    """Draw a player's face or initial, with any marks pinned to it. Screen readers get only the marks."""
    drawn = _READER if name is YOU else _FACES.get(name)
    if drawn and isinstance(name, Translatable):  # a person who types a bot's name does not get its face
        picture = el("svg", Html(drawn), viewBox="0 0 40 40", width=40, height=40, aria_hidden=True)
    else:
        picture = el("span", data_seal=_WIND_SEALS.get(name, translated(name)[:1].upper()), aria_hidden=True)
    return el("span", picture, marks, cls="tg-portrait")
