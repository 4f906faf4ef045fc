"""The course's paths, drawn with the learner's progress on them."""

from collections.abc import Mapping

from tiengow.activities.kit import controls
from tiengow.activities.learn import check, task_views
from tiengow.activities.learn.stage import stars
from tiengow.core.words import counted
from tiengow.course.guide.hands import HANDS
from tiengow.course.practice import progress, readiness
from tiengow.course.syllabus import SHORT_PATH, SIDE_PATHS, Path
from tiengow.course.tasks.level import Stage
from tiengow.draw.markup import Content, Html, el, join

_CHECK = Stage(check.ADDRESS, "Ready for the table?", f"{check.CASES} new cases, with no help", "6-6 6-3", ())
"""How the readiness check is shown on the path."""
_Store = Mapping[str, str]


def upcoming(store: _Store, stages: tuple[Stage, ...] = SHORT_PATH.stages) -> Stage | None:
    """The first of these stages that is not finished."""
    return next((stage for stage in stages if not all(progress.won(store, stage))), None)


def paths(store: dict[str, str], site: str, opened: Stage | None) -> Html:
    """The short path, and the side paths folded away, but for one that holds the stage `opened`."""
    next_stage = upcoming(store)
    stops = [_stage_stop(store, stage, current=stage is next_stage) for stage in SHORT_PATH.stages]
    won = _stars_on(store, SHORT_PATH)
    done = _solved(won)
    tally = f"{done} of {len(won)} levels" + (f" · {counted(sum(won), 'star')}" if done else "")
    has_played = progress.number(store, HANDS[0].progress_key)
    first = el("a", "play your first hand", href=f"{site}book/first-hand.html") if site else "play your first hand"
    return join(
        _banner(store, next_stage or _CHECK, site, begun=done > 0),
        controls.meter(done, len(won), tally),
        not has_played and controls.aside("Never seen a tile? It helps to ", first, " before you start."),
        revision(store),
        el(
            "section",
            el("p", SHORT_PATH.title, cls="tg-label"),
            el("ol", stops, _check_stop(store, current=not next_stage), cls="tg-path"),
            cls="tg-part",
            aria_label=SHORT_PATH.title,
        ),
        el("p", "Side paths", cls="tg-label"),
        el("div", [_side_path(store, path, opened) for path in SIDE_PATHS], cls="tg-folds"),
    )


def revision(store: _Store) -> Html | None:
    """A list of the levels that the last check's misses call for, if there are any."""
    items = [
        el("li", el("span", level.lesson), controls.button("Go over it", "revise", level.id))
        for level in readiness.LEVELS.values()
        if progress.number(store, readiness.MISSED + level.id)
    ]
    return join(el("p", "To go over", cls="tg-label"), el("ul", items, cls="tg-aside-list")) if items else None


def _stars_on(store: _Store, path: Path) -> list[int]:
    """The stars won at each level of a path."""
    return [count for stage in path.stages for count in progress.won(store, stage)]


def _solved(won: list[int]) -> int:
    """How many levels have any stars."""
    return len(won) - won.count(0)


def _banner(store: _Store, stage: Stage, site: str, *, begun: bool) -> Html:
    """What comes next: `stage`, or if that is the check and it has been passed, the table."""
    words = el("small", "Up next" if begun else "Begin with"), el("b", stage.title), el("span", stage.about)
    button: Content = controls.button("Continue" if begun else "Start", "continue", primary=True)
    if stage is _CHECK and check.is_ready(progress.number(store, readiness.BEST)):
        words = (
            el("small", "The short path is done"),
            el("b", "You are ready for the table"),
            el("span", "The side paths are below."),
        )
        button = site and controls.link("Play", f"{site}book/play.html", primary=True)
    return el("div", _emblem(stage), el("div", words), button, cls="tg-felt tg-banner tg-no-badges")


def _side_path(store: _Store, path: Path, opened: Stage | None) -> Html:
    won = _stars_on(store, path)
    summary = path.title, " ", el("small", f"{_solved(won)} of {len(won)}")
    stops = el("ol", [_stage_stop(store, stage) for stage in path.stages], cls="tg-path")
    inside = controls.stack(controls.aside(path.about), stops)
    return controls.details(summary, inside, cls="tg-side-path", open=opened in path.stages)


def _stage_stop(store: _Store, stage: Stage, *, current: bool = False) -> Html:
    won = progress.won(store, stage)
    dots = [  # `site/scripts/progress-dots.js` finds them by their keys
        el("i", data_level=progress.key_of(level), data_done=count > 0)
        for level, count in zip(stage.levels, won, strict=True)
    ]
    tally = stars(sum(won) // len(won)) if all(won) else progress_in(won, "level")
    return stop(stage, [el("span", dots, cls="tg-beads", aria_hidden=True), tally], done=all(won), current=current)


def _check_stop(store: dict[str, str], *, current: bool) -> Html:
    best = progress.number(store, readiness.BEST)
    status = el("small", f"Best: {best} of {check.CASES}") if best else None
    sitting = check.SAVE.load(store).value
    if sitting and sitting.marks and not sitting.finished:
        status = el("small", f"At case {len(sitting.marks) + 1} of {check.CASES}")
    return stop(_CHECK, status, done=check.is_ready(best), current=current)


def progress_in(won: list[int], noun: str) -> Html:
    """How many of a stage's levels have stars, or if none has, how many there are."""
    return el("small", f"{_solved(won)} of {len(won)}" if any(won) else counted(len(won), noun))


def stop(stage: Stage, status: Content, *, done: bool, current: bool) -> Html:
    """One stop on a path: a button that sends `open` with the stage's id."""
    button = el(
        "button",
        _emblem(stage),
        el("span", el("b", stage.title), el("span", stage.about), el("span", status, cls="tg-status-line")),
        type="button",
        cls="tg-stop tg-no-badges",
        data_action="open",
        data_value=stage.id,
        data_done=done,
        aria_current="step" if current else None,
    )
    return el("li", button)


def _emblem(stage: Stage) -> Html:
    return el("span", task_views.picture(stage.emblem, stage.face), cls="tg-emblem", aria_hidden=True)
