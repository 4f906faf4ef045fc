"""Questions for a whole class: large, driven by the keyboard, with each answer hidden until it is revealed."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from tiengow import draw
from tiengow.activities.classroom import saved_print_run
from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.activities.kit.stored import Stored, saved_json
from tiengow.classroom import contests, deal
from tiengow.core.combinations import Verdict
from tiengow.core.errors import one_of
from tiengow.core.seats import WINDS
from tiengow.core.tiles import Tile, without
from tiengow.core.tricks import Trick
from tiengow.core.words import counted
from tiengow.draw import charts, pieces
from tiengow.draw.markup import Content, Html, el, join, unbroken
from tiengow.draw.text import ending
from tiengow.messages import reports

VERSION = 1
_SHOWS = {"throws": "Which throw wins?", "tricks": "Who takes the trick?", "deal": "The handout’s deal"}
_KEYS = "Keys: → next · ← back · 1, 2, 3 tabs · Home restart · R ranks · B blank · F full screen"
_STAGES = 3
"""A trick of the deal is shown led, then answered, then judged."""


class _Slide(NamedTuple):
    place: str
    heading: str
    picture: Content
    words: str
    """What the picture shows, for a screen reader."""
    hidden: bool
    """Whether the next step reveals this slide's answer."""


class Projector(Activity):
    """`show` is "throws", "tricks" or "deal"; `code` is the deal code printed on the handouts."""

    title = "Projector"

    def __init__(self, show: str = "throws", code: str = deal.CODE) -> None:
        self._show, self._ranks = one_of("show", show, _SHOWS), False
        self._use(code)
        self._key = f"projector/{self._code}"

    def on_start(self, value: str) -> None:
        if (code := self._stored.value) is not None:
            self._use(code)

    def on_link(self, value: str) -> None:
        if value in _SHOWS:
            self._show, self._ranks, self._steps[value] = value, False, 0  # a plan's link is for a new class

    def on_show(self, value: str) -> None:
        """Change to another set of slides. Each keeps its place."""
        self._show, self._ranks = one_of("show", value, _SHOWS), False
        self._announce()

    def on_next(self, value: str) -> None:
        """Reveal the answer, or go on."""
        self._step(1)

    def on_back(self, value: str) -> None:
        """Go back one step."""
        self._step(-1)

    def on_restart(self, value: str) -> None:
        """Go to the first slide."""
        self._step(-self._steps[self._show])

    def on_ranks(self, value: str) -> None:
        """Show the rank chart in place of the slide, or put it away."""
        self._ranks = not self._ranks
        self._announce()

    def on_code(self, value: str) -> None:
        """Open the deal of another handout."""
        self._use(value or self.fields.get("code", ""))
        self._stored.save(json.dumps({"version": VERSION, "code": self._code}))
        self._show, self._ranks = "deal", False
        self._announce()

    def render(self) -> Html:
        slide, step = self._slide(), self._steps[self._show]
        shows = [
            el("button", words, type="button", data_action="show", data_value=show, **self._tab(show, key))
            for key, (show, words) in enumerate(_SHOWS.items(), 1)
        ]
        forward = "Return" if self._ranks else "Reveal" if slide.hidden else "Next"
        stuck = step == self._last() and not self._ranks
        box = controls.field("Deal code", "code", self._code, maxlength=deal.MAX_CODE)
        return el(
            "div",
            el("div", shows, cls="tg-choice", role="group", aria_label="Slides"),
            el(
                "div",
                el("p", el("small", slide.place), slide.heading, cls="tg-slide-heading"),
                el("div", slide.picture, cls="tg-slide-picture"),
                cls="tg-slide tg-no-badges",
            ),
            self.refusal(),
            el(
                "div",
                controls.button("Back", "back", data_keys="ArrowLeft PageUp", disabled=not step),
                controls.button(forward, "next", primary=True, data_keys="ArrowRight PageDown Space", disabled=stuck),
                controls.button("Restart", "restart", data_keys="Home", disabled=not step),
                controls.button("Ranks", "ranks", data_keys="r", aria_pressed=self._ranks),
                controls.screen_buttons(),
                el("form", box, el("button", "Open", cls="tg-button"), data_action="code"),
                cls="tg-buttons",
            ),
            self._offer(),
            el("p", _KEYS, cls="tg-aside"),
            cls="tg-projector",
        )

    @property
    def _stored(self) -> Stored[str]:
        return Stored(self.store, self._key, _saved_code)

    def _offer(self) -> Html | None:
        """The code of the handouts that were last made, if this is another."""
        made = saved_print_run.stored(self.store).value
        if not made or made.code == self._code:
            return None
        use = controls.quiet(f"Open {made.code}", "code", made.code)
        return el("p", "Your latest handouts have another deal code.", use, cls="tg-aside tg-other-code")

    def _tab(self, show: str, key: int) -> dict[str, object]:
        return {"data_keys": key, "aria_pressed": show == self._show}

    def _use(self, code: str) -> None:
        self._code = deal.checked_code(code)
        self._game = deal.played_hand(self._code)
        self._steps = dict.fromkeys(_SHOWS, 0)

    def _last(self) -> int | None:
        return _STAGES * len(self._game.tricks) + 2 if self._show == "deal" else None

    def _step(self, by: int) -> None:
        if not self._ranks:
            step = max(self._steps[self._show] + by, 0)
            self._steps[self._show] = min(step, self._last() or step)
        self._ranks = False
        self._announce()

    def _announce(self) -> None:
        slide = self._slide()
        self.effects.say = f"{slide.heading} {slide.words}"
        self.effects.focus = "[data-primary]:enabled"  # so that Space goes on, whatever was clicked

    def _slide(self) -> _Slide:
        if self._ranks:
            ladders = [
                join(el("b", suit.title()), charts.ladder(f"{suit} single", as_dice=self._show == "throws"))
                for suit in ("civil", "military")
            ]
            return _Slide("Ranks", "High to low. One suit never beats the other.", ladders, "", False)
        step = self._steps[self._show]
        if self._show == "deal":
            return self._deal(step)
        number, revealed = divmod(step, 2)
        return (self._throws if self._show == "throws" else self._trick)(number, bool(revealed))

    def _throws(self, number: int, revealed: bool) -> _Slide:
        point = contests.THROW_POINTS[number % len(contests.THROW_POINTS)]
        contest = contests.contest(deal.dice_for(self._code, "throws", number), point)
        sides = [
            _thrower("The banker", contest.banker, revealed, contest.outcome == "loses"),
            _thrower("The reply", contest.reply, revealed, contest.outcome == "wins"),
        ]
        picture = join(el("div", sides, cls="tg-slide-throws"), el("p", revealed and contest.why, cls="tg-slide-why"))
        heading = f"{contest.answer}." if revealed else "Which throw wins?"
        words = contest.why if revealed else f"The banker throws {contest.banker}; the reply is {contest.reply}."
        return _Slide(f"Question {number + 1}", heading, picture, words, not revealed)

    def _trick(self, number: int, revealed: bool) -> _Slide:
        point = contests.TRICK_POINTS[number % len(contests.TRICK_POINTS)]
        trick, verdicts = contests.trick(deal.dice_for(self._code, "tricks", number), *point)
        rows = [
            _seat(play.seat, "" if play.seat else "leads", pieces.tiles(play.tiles), verdict, trick, revealed)
            for play, verdict in zip(trick.plays, verdicts, strict=True)
        ]
        heading = reports.taken(trick) if revealed else "Who takes the trick?"
        words = " ".join(map(str, verdicts)) if revealed else _offered(trick)
        return _Slide(f"Question {number + 1}", heading, _seats(rows), words, not revealed)

    def _deal(self, step: int) -> _Slide:
        game, place = self._game, f"Deal {self._code}"
        if not step:
            rows = [
                el("li", _name(name, "banker" if seat == game.banker else ""), pieces.tiles(hand))
                for seat, (name, hand) in enumerate(zip(WINDS, game.start.hands, strict=True))
            ]
            words = " ".join(f"{name}: {hand}." for name, hand in zip(WINDS, game.start.hands, strict=True))
            return _Slide(
                place, f"{WINDS[game.banker]} is the banker. What would you lead?", _seats(rows), words, False
            )
        number, stage = divmod(step - 1, _STAGES)
        if number < len(game.tricks):
            return self._dealt_trick(number, stage)
        result = game.result
        stacks = [
            el("li", el("span", name, " (banker)" if seat == game.banker else ""), el("b", counted(won, "stack")))
            for seat, (name, won) in enumerate(zip(WINDS, result.stacks, strict=True))
        ]
        counts = el("ul", stacks, cls="tg-totals")
        if not stage:
            last = f"{WINDS[result.winner]} took the last trick."
            return _Slide(place, "Who wins the hand? What does each score?", join(counts, el("p", last)), last, True)
        picture = join(counts, draw.totals(result.totals, marked=result.winner), draw.payments(result.payments))
        return _Slide(place, ending(result), picture, ". ".join(map(str, result.payments)), False)

    def _dealt_trick(self, number: int, stage: int) -> _Slide:
        game, trick = self._game, self._game.tricks[number]
        before, judged = game.copy(number * len(WINDS)), stage == _STAGES - 1
        verdicts = [
            Verdict(True, "lead", reports.told(trick.plays[0], trick, game.ranking)),
            *deal.reasons(game, trick),
        ]
        rows = []
        for at, (play, verdict) in enumerate(zip(trick.plays, verdicts, strict=True)):
            given = play.tiles if stage or not at else ()
            held = el("span", pieces.tiles(without(before.hands[play.seat], given)), cls="tg-slide-held")
            stacks = before.stacks[play.seat] + (trick.size if judged and play.seat == trick.winner else 0)
            shown = join(not judged and held, el("span", pieces.tiles(given), cls="tg-slide-given") if given else None)
            rows.append(_seat(play.seat, counted(stacks, "stack"), shown, verdict, trick, judged))
        heading = (f"{WINDS[trick.leader]} leads. Who can beat it?", "Who takes the trick?", reports.taken(trick))[
            stage
        ]
        words = (verdicts[0].text, _offered(trick), " ".join(map(str, verdicts[1:])))[stage]
        place = f"Deal {self._code}, trick {number + 1} of {len(game.tricks)}"
        return _Slide(place, heading, _seats(rows), words, stage == 1)


def _saved_code(text: str) -> str:
    with saved_json(text, "deal code", VERSION) as stored:
        return deal.checked_code(stored["code"])


def _thrower(who: str, throw: Tile, revealed: bool, wins: bool) -> Html:
    called = join(pieces.name(throw.names), f", {throw.suit}") if revealed else None
    best = revealed and wins
    return el(
        "div",
        el("b", "★ " if best else "", who),
        pieces.dice(throw),
        el("span", called),
        cls="tg-best" if best else None,
    )


def _name(name: str, under: str) -> Html:
    return el("span", el("b", name), el("small", under), cls="tg-slide-name")


def _seat(seat: int, under: str, tiles: Html, verdict: Verdict, trick: Trick, revealed: bool) -> Html:
    name, best = WINDS[seat], revealed and seat == trick.winner
    shown = el("span", tiles, cls="tg-down") if revealed and not verdict else tiles
    reason = unbroken(not verdict and el("b", "Face down. "), verdict.text)
    why = el("span", reason, cls="tg-slide-reason") if revealed else None
    return el("li", _name(f"★ {name}" if best else name, under), shown, why, cls="tg-best" if best else None)


def _seats(rows: Sequence[Html]) -> Html:
    return el("ol", rows, cls="tg-slide-seats")


def _offered(trick: Trick) -> str:
    return " ".join(f"{WINDS[play.seat]}: {play.tiles}." for play in trick.plays)
