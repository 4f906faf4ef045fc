"""One evening's levels, borrowed from the other stages. They follow on from the guided hands."""

from collections.abc import Mapping

from tiengow.course.tasks.level import Level, Stage

_SINGLES = ("civil single", "military single")


def stages(levels: Mapping[str, Level]) -> tuple[Stage, ...]:
    """The short path's stages, given every level by its id."""

    def stage(name: str, title: str, about: str, emblem: str, ids: str, chart: tuple[str, ...] = ()) -> Stage:
        return Stage(f"short-{name}", title, about, emblem, tuple(levels[id] for id in ids.split()), chart=chart)

    return (
        stage(
            "ranks",
            "Ranks",
            "Which tiles are high",
            "1-1 4-4",
            "civil/top-four civil/four-elements civil/last-three military/by-total military/sort-the-suits",
            _SINGLES,
        ),
        stage(
            "tricks",
            "Tricks",
            "Who takes it, and why",
            "5-5 1-1",
            "who-wins/by-name who-wins/wrong-suit who-wins/tie last-trick/early-death",
            _SINGLES,
        ),
        stage(
            "pairs",
            "Pairs",
            "Civil, military and mixed",
            "6-6 5-4",
            "pairs/civil pairs/beat pairs/military mixed-pairs/heaven-nine mixed-pairs/families mixed-pairs/own-kind "
            "last-trick/last-pair",
            (*_SINGLES, "mixed pair"),
        ),
        stage(
            "sets",
            "The Supreme, and bigger sets",
            "Two, three or four stacks at once",
            "4-2 2-1",
            "supreme/find supreme/led supreme/not-led triples/civil triples/make-up triples/quadruple",
            ("mixed pair",),
        ),
        stage(
            "scoring",
            "Scoring",
            "Par, debts and the banker",
            "4-4",
            "scoring/debt scoring/empty-hand scoring/above-par scoring/winner "
            "banker/pays-double banker/collects-double banker/above-par banker/streak",
        ),
        stage(
            "bonuses",
            "Bonuses and finishes",
            "Win in style",
            "2-1 4-2",
            "bonuses/supreme bonuses/quadruple bonuses/supreme-finish bonuses/quadruple-finish bonuses/low-finish "
            "bonuses/capture bonuses/captured-pays",
        ),
        stage("slams", "Slams", "Take all eight stacks", "6-6 6-3 5-4", "slams/small slams/grand"),
    )
