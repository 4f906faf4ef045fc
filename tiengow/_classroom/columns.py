"""Which column of a pasted table is which: suggested once for the whole table, from its headings or its figures."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tiengow._classroom.counts import count, is_count
from tiengow._core.errors import nearest

Cells = tuple[str, ...]
SUITS = ("civil", "military")

OUT_OF = re.compile(r"(?:/|\bof) ?(\d+)|(\d+) (?:throws|rolls)", re.IGNORECASE)

_MEANINGS = {
    "civil": "civil civils civ c 文",
    "military": "military militaries mil m 武",
    "total": "total totals sum n 合計 合计 總 总 總計 总计",
    "name": "pair pairs name names group team table student students pupil pupils who id "
    "組 组 組別 组别 小組 小组 姓名 名字",
    "other": "% percent percentage share fraction proportion expected guess guessed predicted prediction estimate "
    "running cumulative far time timestamp date note notes comment comments 估計 估计 預測 预测 百分比",
}
_MEANING = {word: role for role, words in _MEANINGS.items() for word in words.split()}
_FILLER = re.compile(
    r"\b(throws?|rolls?|counts?|tally|number|num|no|of|out|how|many|were|your|the|suit|actual|observed|did|you|get|got)\b"
    r"|[次數数子牌擲掷]"
)


class Columns(NamedTuple):
    """Each column's role: "name", "civil", "military", "total", or "" if it is not used."""

    roles: tuple[str, ...]
    sure: bool


def meaning(heading: str) -> tuple[str, bool]:
    """The role that a heading names, or "other" if it is known to name none; and whether it says nothing else."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", heading).casefold()
    words = re.findall(r"[a-z]+|%|[^\W\d]+", _FILLER.sub(" ", text))
    found = {_MEANING.get(word) or _near_suit(word) for word in words}
    if "other" in found or found >= set(SUITS):
        return "other", True
    if not words and re.search("throws|rolls|out of|次", text):
        return "total", True
    return next((role for role in (*SUITS, "total", "name") if role in found), ""), "" not in found


def out_of(heading: str) -> str:
    """The number of throws in a heading such as "Civil /20"; empty if it has none."""
    found = OUT_OF.search(heading)
    return found[1] or found[2] if found else ""


def from_headings(headings: Cells, rows: Sequence[Cells], each: int) -> Columns:
    """The columns that the headings name. A plain heading wins over one with other words in it."""
    meanings, figures = list(map(meaning, headings)), _figures(rows, len(headings))
    roles, sure = [""] * len(headings), True
    for role in (*SUITS, "total"):
        named = [at for at, (meant, _) in enumerate(meanings) if meant == role]
        plain = [at for at in named if meanings[at][1]]
        if rivals := [at for at in plain or named if at in figures] or plain:
            roles[rivals[0]] = role
            agree = all(figures.get(at) == figures.get(rivals[0]) for at in rivals)
            sure = sure and agree and (bool(plain) or role == "total")
    spare = [at for at, (meant, _) in enumerate(meanings) if not roles[at] and meant in ("name", "")]
    if spare:
        name = min(
            spare,
            key=lambda at: (
                not _repeats_pairs(headings, rows, at),
                not headings[at],
                not meanings[at][0],
                at in figures,
            ),
        )
        roles[name] = "name"
        # Figures after the counts are no names: they may say how many pairs had each count.
        sure = sure and not (name in figures and set(SUITS) & set(roles[:name]) and not _counts_up(figures[name]))
    counted = [figures[at] for at, role in enumerate(roles) if role in (*SUITS, "total") and at in figures]
    if len(counted) == 1:  # then a column with an unknown heading may be the other suit
        unknown = [figures[at] for at in spare if at in figures and not roles[at] and not meanings[at][0]]
        sure = sure and all(set(_sums(counted[0], other)) == {each} for other in unknown)
    return Columns(tuple(roles), sure)


def from_figures(rows: Sequence[Cells], width: int, each: int) -> Columns:
    """With no headings, civil comes before military, and a first column that counts up numbers the pairs."""
    figures = _figures(rows, width)
    places, sure = list(figures), True
    words = {at: {row[at] for row in rows if any(row[at : at + 1])} for at in range(width) if at not in figures}
    name = max(
        (at for at in words if words[at]), key=lambda at: (not _is_stamp(min(words[at])), len(words[at])), default=None
    )
    if len(places) > 1:
        first, second = figures[places[0]], figures[places[1]]
        numbers = [number for number in first if number is not None]
        numbered = _counts_up(first) and (numbers[0] == 1 or len(numbers) > 2)
        before_suits = len(places) > 2 and set(_sums(second, figures[places[2]])) == {each}
        if (numbered or before_suits) and set(_sums(first, second)) != {each}:
            name, sure = places[0] if name is None else name, before_suits or numbers[0] == 1
            del places[0]
    roles = dict(zip(places, (*SUITS, "total"), strict=False))
    if len(places) == 2 and set(figures[places[1]]) <= {each, None}:
        roles[places[1]] = "total"
    elif len(places) > 1 and (sums := _sums(figures[places[0]], figures[places[1]])):
        near = sum(abs(total - each) <= each / 4 for total in sums)
        sure = sure and len(places) < 4 and (2 * near >= len(sums) or len(set(sums)) == 1 < len(sums))
    return Columns(tuple("name" if at == name else roles.get(at, "") for at in range(width)), sure)


def _counts_up(column: Sequence[int | None]) -> bool:
    numbers = [number for number in column if number is not None]
    return len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def _is_stamp(cell: str) -> bool:
    return bool(re.match(r"\d+[/.:-]\d+", cell))


def _repeats_pairs(headings: Cells, rows: Sequence[Cells], at: int) -> bool:
    """Whether a column of pairs has one twice, as when both students send in their pair's counts."""
    cells = [row[at] for row in rows if any(row[at : at + 1])]
    return bool(re.search("pair|[組组]", headings[at].casefold())) and len(set(cells)) < len(cells)


def _near_suit(word: str) -> str:
    near = nearest(word, SUITS) if len(word) > 4 and word[0] in "cm" else None
    return near or ""


def _figures(rows: Sequence[Cells], width: int) -> dict[int, list[int | None]]:
    """The columns that hold mostly counts, by their place."""
    figures = {}
    for at in range(width):
        cells = [row[at] if at < len(row) else "" for row in rows]
        counts = [count(cell) if is_count(cell) else None for cell in cells]
        if any(cells) and 2 * sum(number is not None for number in counts) >= sum(map(bool, cells)):
            figures[at] = counts
    return figures


def _sums(one: Sequence[int | None], other: Sequence[int | None]) -> list[int]:
    return [a + b for a, b in zip(one, other, strict=True) if a is not None and b is not None]
