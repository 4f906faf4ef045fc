"""Where the family is played, on a map with coasts and no borders. `docs/history.md` says how the coast is made."""

import json
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from tiengow.draw.markup import Html, el

# The map's edges in degrees, and its size. At these latitudes a degree east is about four fifths of a degree north.
_WEST = 80
_EAST = 134
_SOUTH = 16
_NORTH = 56
_WIDTH = 432
_HEIGHT = 400

_Point = tuple[float, float]


class MapPlace(NamedTuple):
    """Somewhere that a game is or was played. Points are degrees east and north."""

    spot: _Point
    label: _Point
    """Where its name goes, far enough from the others for a finger."""
    game: str
    story: str
    sources: str
    chapter: str
    past: bool = False


PLACES = {
    "Hong Kong": MapPlace(
        (114.2, 22.3),
        (102.5, 22.3),
        "Tien Gow",
        "The Cantonese game, which this book teaches, is the leading form today.",
        "wiki apple",
        "real-table",
    ),
    "Hangzhou": MapPlace(
        (120.2, 30.3),
        (123.6, 26.6),
        "Pan Zhiheng’s cards",
        "About 1610, Pan wrote that people in Congmu, in or near this city, had lately made the tiles into cards.",
        "qblc wiki",
        "family/pan",
        past=True,
    ),
    "Fuyang": MapPlace(
        (115.8, 32.9),
        (106.5, 30.2),
        "Three suits",
        "In this city of Anhui the four lowest civil tiles are a suit of their own, or so one app plays it.",
        "fuyang",
        "family/cousins",
    ),
    "North China": MapPlace(
        (114.5, 37.8),
        (121.8, 42.4),
        "Bone tiles",
        "From the north down to Hunan, people play a game very like Pan’s.",
        "enw-cd lai wiki",
        "family/bone-tiles",
    ),
    "Tibet": MapPlace(
        (89.0, 31.0),
        (89.0, 35.4),
        "Bagchen",
        "Tibetans play with a double set of 64 tiles, and two dice.",
        "wiki pagat-b",
        "family/bagchen",
    ),
    "Mongolia": MapPlace(
        (104.0, 46.8),
        (101.0, 42.4),
        "Daaluu and Khorol",
        "Khorol is played here, and so is Daaluu, which resembles it but takes a double set of the dominoes.",
        "wiki enw-k",
        "family/daaluu",
    ),
    "Inner Mongolia": MapPlace(
        (118.0, 46.0),
        (121.0, 51.7),
        "Khorol",
        "At the Lunar New Year, people bring out 60 wooden tiles. Most show the animals of the zodiac.",
        "enw-k",
        "family/khorol",
    ),
    "Tuva": MapPlace(
        (94.5, 51.7),
        (87.0, 51.7),
        "Khorol",
        "Here Khorol has domino faces in place of the zodiac’s animals.",
        "enw-k",
        "family/khorol",
    ),
}


def outline(chosen: str) -> Html:
    """Draw the land and sea, with a dot for each place and a line from it to where its name goes."""
    marks = []
    for name, place in PLACES.items():
        x, y = _project(place.spot)
        line = el("path", d=_path([place.spot, place.label]))
        marks.append(el("g", line, el("circle", cx=x, cy=y, r=7), data_past=place.past, data_chosen=name == chosen))
    words = "A map of eastern Asia with no borders, from Tuva in the north and Tibet in the west to the coast of China"
    land = el("path", d=_coast(), cls="tg-land")
    return el("svg", land, marks, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label=words)


def label_style(place: MapPlace) -> str:
    """Return the CSS that puts a place's name over the outline, and gives its dot's offset from there."""
    x, y = _project(place.label)
    dot_x, dot_y = _project(place.spot)
    to_dot = f"--tg-x:{100 * (dot_x - x) / _WIDTH:.1f}cqw;--tg-y:{100 * (dot_y - y) / _WIDTH:.1f}cqw"
    return f"left:{x / _WIDTH:.1%};top:{y / _HEIGHT:.1%};{to_dot}"


@cache
def _coast() -> str:
    """Return an SVG path for the coasts."""
    shapes = json.loads(files(__package__).joinpath("coast.json").read_bytes())["geometries"]
    return "".join(f"{_path(ring)}Z" for shape in shapes for ring in shape["coordinates"])


def _path(points: Iterable[_Point]) -> str:
    """Return an SVG path through points that are given in degrees."""
    return "M" + " ".join(f"{x} {y}" for x, y in map(_project, points))


def _project(point: _Point) -> tuple[int, int]:
    """Return where a point in degrees lies on the map."""
    east, north = point
    return round((east - _WEST) * _WIDTH / (_EAST - _WEST)), round((_NORTH - north) * _HEIGHT / (_NORTH - _SOUTH))
