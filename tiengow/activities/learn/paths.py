"""The course's paths, drawn with the learner's progress on them."""

from collections.abc import Mapping

from tiengow.activities.kit import controls
from tiengow.activities.learn import task_views
from tiengow.activities.learn.check import stored_sitting
from tiengow.activities.learn.stage import stars
from tiengow.core.words import counted
from tiengow.course.guide.hands import HANDS
from tiengow.course.practice import progress, readiness
from tiengow.course.syllabus import SHORT_PATH, SIDE_PATHS, Path
from tiengow.course.tasks.level import Stage
from tiengow.draw.markup import Content, Html, el, join

CHECK = "readiness"
"""The check's address."""
_CHECK_WORDS = "Ready for the table?", f"{len(readiness.TOPICS)} new cases, with no help"
_CHECK_EMBLEM = "6-6 6-3"
_Store = Mapping[str, str]


def upcoming(store: _Store, path: Path = SHORT_PATH) -> Stage | None:
    """The first stage of a path that is not finished."""
    return next((stage for stage in path.stages if not all(progress.won(store, stage))), None)


def is_ready(mark: int) -> bool:
    """Whether a mark in the check is good enough."""
    return mark >= len(readiness.TOPICS) - readiness.SLIPS_ALLOWED


def paths(store: dict[str, str], site: str, opened: Stage | None) -> Html:
    """The short path, and the side paths folded away, but for one that holds the stage `opened`."""
    stage, played = upcoming(store), progress.number(store, HANDS[0].progress_key)
    stops = [_stop(store, each, current=each is stage) for each in SHORT_PATH.stages]
    mark = progress.number(store, readiness.BEST)
    status = el("small", f"Best: {mark} of {len(readiness.TOPICS)}") if mark else None
    sitting = stored_sitting(store).value
    if sitting and sitting.marks and not sitting.finished:
        status = el("small", f"At case {len(sitting.marks) + 1} of {len(readiness.TOPICS)}")
    check = stop_button(CHECK, emblem_of(_CHECK_EMBLEM), *_CHECK_WORDS, status, done=is_ready(mark), current=not stage)
    first = el("a", "play your first hand", href=f"{site}book/first-hand.html") if site else "play your first hand"
    return join(
        _banner(store, stage, site),
        _meter(store, SHORT_PATH),
        None if played else el("p", "Never seen a tile? It helps to ", first, " before you start.", cls="tg-aside"),
        revision(store),
        el(
            "section",
            el("p", SHORT_PATH.title, cls="tg-label"),
            el("ol", stops, check, cls="tg-path"),
            cls="tg-part",
            aria_label=SHORT_PATH.title,
        ),
        el("p", "Side paths", cls="tg-label"),
        el("div", [_side(store, path, opened) for path in SIDE_PATHS], cls="tg-folds"),
    )


def revision(store: _Store) -> Html | None:
    """The levels that the last check's misses call for."""
    missed = [level for name, level in readiness.LEVELS.items() if progress.number(store, readiness.MISSED + name)]
    items = [el("li", el("span", level.lesson), controls.button("Go over it", "revise", level.id)) for level in missed]
    return join(el("p", "To go over", cls="tg-label"), el("ul", items, cls="tg-aside-list")) if items else None


def _banner(store: _Store, stage: Stage | None, site: str) -> Html:
    begun = any(any(progress.won(store, each)) for each in SHORT_PATH.stages)
    go: Content = controls.button("Continue" if begun else "Start", "continue", primary=True)
    when, (title, about) = "Up next" if begun else "Begin with", (stage.title, stage.about) if stage else _CHECK_WORDS
    if not stage and is_ready(progress.number(store, readiness.BEST)):
        when, title, about = "The short path is done", "You are ready for the table", "The side paths are below."
        go = controls.link("Play", f"{site}book/play.html", primary=True) if site else None
    words = el("div", el("small", when), el("b", title), el("span", about))
    return el(
        "div", emblem_of(stage.emblem if stage else _CHECK_EMBLEM), words, go, cls="tg-felt tg-banner tg-no-badges"
    )


def _meter(store: _Store, path: Path) -> Html:
    each = [count for stage in path.stages for count in progress.won(store, stage)]
    done = sum(map(bool, each))
    label = f"{done} of {len(each)} levels" + (f" · {counted(sum(each), 'star')}" if done else "")
    return controls.meter(done, len(each), label)


def _side(store: _Store, path: Path, opened: Stage | None) -> Html:
    each = [count for stage in path.stages for count in progress.won(store, stage)]
    summary = el("summary", path.title, " ", el("small", f"{sum(map(bool, each))} of {len(each)}"))
    stops = el("ol", [_stop(store, stage) for stage in path.stages], cls="tg-path")
    inside = el("div", el("p", path.about, cls="tg-aside"), stops, cls="tg-stack")
    return el("details", summary, inside, cls="tg-side-path", open=any(stage is opened for stage in path.stages))


def _stop(store: _Store, stage: Stage, *, current: bool = False) -> Html:
    each = progress.won(store, stage)
    done = sum(map(bool, each))
    count = el("small", f"{done} of {len(each)}" if done else counted(len(each), "level"))
    keys = map(progress.key_of, stage.levels)  # for `site/scripts/progress-dots.js`
    lit = [el("i", data_level=key, data_done=bool(one)) for key, one in zip(keys, each, strict=True)]
    beads = el("span", lit, cls="tg-beads", aria_hidden=True)
    status = beads, stars(sum(each) // len(each)) if all(each) else count
    emblem = emblem_of(stage.emblem, stage.face)
    return stop_button(stage.id, emblem, stage.title, stage.about, status, done=all(each), current=current)


def stop_button(
    address: str, emblem: Html, title: str, about: str, status: Content, *, done: bool, current: bool
) -> Html:
    """One stop on a path. It sends `open`, with its address."""
    stop = el(
        "button",
        emblem,
        el("span", el("b", title), el("span", about), el("span", status, cls="tg-status-line")),
        type="button",
        cls="tg-stop tg-no-badges",
        data_action="open",
        data_value=address,
        data_done=done,
        aria_current="step" if current else None,
    )
    return el("li", stop)


def emblem_of(tiles: str, look: str = "tiles") -> Html:
    """The picture that stands for a stage."""
    return el("span", task_views.picture(tiles, look), cls="tg-emblem", aria_hidden=True)
