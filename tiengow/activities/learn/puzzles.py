"""Play out open-hand endings against the solver's best defence."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.activities.kit.choosing import ChosenTiles, check_turn, tiles_due
from tiengow.bots import BestPlay
from tiengow.core.errors import IllegalMove, one_of
from tiengow.core.game import Game
from tiengow.core.tiles import places
from tiengow.core.tricks import Move
from tiengow.core.words import counted, sentence
from tiengow.course.practice import progress
from tiengow.course.puzzle import THEMES, Puzzle, Theme, called, doing, how_it_is_lost, puzzles
from tiengow.course.puzzle.own import OwnPuzzle, own_puzzles
from tiengow.draw import endings
from tiengow.draw.markup import Content, Html, el, join
from tiengow.messages import reports

_PACE = 750
"""Milliseconds before each of the others' moves."""
_AnyPuzzle: TypeAlias = Puzzle | OwnPuzzle


class Puzzles(Activity):
    """All the puzzles, or those of one `theme`. It opens at the first that is not yet solved.

    In place of a theme, give a list of your own. Each is a `course.Puzzle`, or a `Game` in which the seat to play
    can force the last trick.
    """

    title = "Puzzles"

    puzzle: _AnyPuzzle
    game: Game
    _best_play: BestPlay
    _chosen: ChosenTiles
    _hint: Move | None
    _slip: int | None
    """How many moves came before the one that lost."""
    _refutation: Game | None
    """The hand played out from that move, while it is on show."""

    def __init__(self, theme: str | Iterable[Puzzle | Game] | None = None) -> None:
        self._own: list[OwnPuzzle] = []
        if theme is None or isinstance(theme, str):
            self._themes = list(THEMES) if theme is None else [one_of("The theme", theme, THEMES)]
        else:
            self._own = own_puzzles(theme if isinstance(theme, Iterable) and not isinstance(theme, Puzzle) else [theme])
            self._themes = list(dict.fromkeys(each.theme for each in self._own))
        self._solved: dict[str, str] = {}
        """Stands in for the store, which is for the book's own puzzles."""
        self._open(next(iter(self._puzzles.values())))

    def on_start(self, value: str) -> None:
        self._open(self._first_unsolved(list(self._puzzles.values())))

    def on_link(self, value: str) -> None:
        if value in self._puzzles:
            self.on_open(value)

    def on_open(self, value: str) -> None:
        """Go to the puzzle with this id."""
        self._open(self._puzzles[one_of("The puzzle", value, self._puzzles)])
        self.effects.focus = "[data-opening]"

    def on_theme(self, value: str) -> None:
        """Go to a theme."""
        self._open(self._first_unsolved(self._of(one_of("The theme", value, self._themes))))

    def on_next(self, value: str) -> None:
        """Go on to the next puzzle that is not yet solved."""
        order = list(self._puzzles.values())
        at = order.index(self.puzzle) + 1
        self.on_open(self._first_unsolved(order[at:] + order[:at]).id)

    def on_again(self, value: str) -> None:
        """Start this puzzle again."""
        self.on_open(self.puzzle.id)

    def on_pick(self, value: str) -> None:
        """Select a tile or put it back. Past the number needed, the oldest choice gives way."""
        check_turn(self.game, self._seat)
        self._chosen.tap(value, self.game.hands[self._seat], tiles_due(self.game, self._seat))
        self._chosen.choose_if_forced(self.game, self._seat)

    def on_play(self, value: str) -> None:
        """Put the selected tiles face up."""
        self._move("play")

    def on_discard(self, value: str) -> None:
        """Put the selected tiles face down."""
        self._move("discard")

    def on_tick(self, value: str) -> None:
        """One of the others moves."""
        if self.game.to_play not in (None, self._seat) and not self._refutation:
            self._make(self._best_play.best(self.game))

    def on_hint(self, value: str) -> None:
        """Point at a winning move."""
        check_turn(self.game, self._seat)
        self._hint = self._best_play.best(self.game)
        self.effects.say = self._hint_words(self._hint)

    def on_back(self, value: str) -> None:
        """Take back the move that lost."""
        if self._slip is not None:
            self.game, self._slip, self._refutation = self.game.copy(self._slip), None, None
            self._carry_on("")

    def on_insist(self, value: str) -> None:
        """Play on after a losing move, to try it against the defence."""
        if self._refutation:
            self._refutation = None
            self._carry_on("")

    def render(self) -> Html:
        theme, solved = _theme(self.puzzle.theme), sum(map(self._is_solved, self._puzzles.values()))
        number = self._of(self.puzzle.theme).index(self.puzzle) + 1
        heading = el(
            "div",
            el("p", " · ".join(filter(None, (theme.title, f"puzzle {number}", self.puzzle.grade))), cls="tg-label"),
            el("p", theme.idea, cls="tg-aside") if theme.idea else None,
            cls="tg-puzzle-heading",
            data_opening=True,
        )
        stage = self._refuted(self._refutation) if self._refutation else self._ended() if self.game.is_over else None
        return join(
            heading,
            endings.open_table(self.game, self._seat),
            stage or self._choosing(),
            self._chooser(),
            controls.meter(solved, len(self._puzzles), f"{solved} of {len(self._puzzles)} solved"),
        )

    def __getstate__(self) -> dict[str, Any]:
        return {
            **super().__getstate__(),
            "_best_play": None,
        }  # the solver's tables are large, and can be worked out again

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _best_play=BestPlay(state["puzzle"].game(), state["_seat"]))

    @property
    def _puzzles(self) -> dict[str, _AnyPuzzle]:
        return {each.id: each for each in self._own or puzzles() if each.theme in self._themes}

    @property
    def _progress(self) -> dict[str, str]:
        return self._solved if self._own else self.store

    def _key(self, puzzle: _AnyPuzzle) -> str:
        return f"puzzle/{self._own.index(puzzle) if isinstance(puzzle, OwnPuzzle) else puzzle.id}"

    def _position(self) -> Game:
        return self.game

    def _open(self, puzzle: _AnyPuzzle) -> None:
        self.puzzle, self.game = puzzle, puzzle.game()
        self._seat, self._begun_at = self.game.to_play or 0, len(self.game.history)
        self._best_play = BestPlay(self.game, self._seat)
        self._slip = self._refutation = None
        self._carry_on("")

    def _move(self, verb: str) -> None:
        check_turn(self.game, self._seat)
        move, before = self._chosen.move(verb, self.game.hands[self._seat]), self.game.copy()
        try:
            self._make(move)
        except IllegalMove as error:
            self._answered(self.puzzle.id, move, False, str(error))
            raise
        if self._slip is not None:
            return
        if not (wins := self._best_play.wins(before, move)):
            self._slip, self._refutation = len(before.history), self._best_play.played_out(self.game)
            self.effects.later, self.effects.say = None, self._why_it_loses(self._refutation)
        self._answered(self.puzzle.id, move, wins, self.effects.say, solved=not self.game.hands[self._seat])

    def _make(self, move: Move) -> None:
        game = self.game
        game.apply(move)
        words = reports.told(game.history[-1], game.tricks_so_far[-1], game.ranking, game.names)
        if game.is_over and game.result.winner == self._seat:
            progress.put(self._progress, self._key(self.puzzle), 1)
        self._carry_on(words if game.trick else f"{words} {reports.taken(game.tricks[-1], game.names)}")

    def _carry_on(self, news: str) -> None:
        game, self._chosen = self.game, ChosenTiles()
        self._chosen.choose_if_forced(game, self._seat)
        self._hint, self._news = None, news
        if game.to_play not in (None, self._seat):
            self.effects.later = "tick", _PACE if game.trick else 2 * _PACE
        else:
            news = f"{news} {self._task()}"
            self.effects.focus = ".tg-hand button" if self._news and not game.is_over else ""
        self.effects.say = news.strip()

    def _task(self) -> str:
        game, trick = self.game, self.game.trick
        if game.is_over:
            return (
                "Solved! The last trick is yours."
                if game.result.winner == self._seat
                else how_it_is_lost(game, self._seat)
            )
        if game.to_play != self._seat:
            return self._news or "The others are playing."
        goal = "" if len(game.history) > self._begun_at else " Can you take the last trick?"
        if not trick:
            return f"Your lead.{goal}"
        best, tiles = called(trick.best.tiles, game), counted(trick.size, "tile")
        return f"Beat {best}, or discard {tiles}.{goal}" if self._can_play() else f"You must discard {tiles}.{goal}"

    def _can_play(self) -> bool:
        return any(move.verb == "play" for move in self.game.legal_moves())

    def _hint_words(self, move: Move) -> str:
        return f"Try {doing(move, self.game)}."

    def _why_it_loses(self, end: Game) -> str:
        before = end.copy(self._slip)
        move = end.history[len(before.history)].move
        lost = how_it_is_lost(end, self._seat)
        return f"{sentence(doing(move, before))} lets them stop you. Against their best defence, {lost}"

    def _choosing(self) -> Content:
        game, waiting = self.game, self.game.to_play != self._seat
        hand, idle = game.hands[self._seat], waiting or not self._chosen
        marks = dict.fromkeys(places(self._hint.tiles, hand), "hint") if self._hint else {}
        following, can_play = bool(game.trick) or waiting, waiting or self._can_play()
        return [
            controls.prompt(self._task()),
            controls.hand(hand, "pick", self._chosen.places, marks=marks, disabled=waiting),
            controls.note(self._hint_words(self._hint)) if self._hint else None,
            self.refusal(),
            controls.buttons(
                controls.button("Play" if following else "Lead", "play", primary=can_play, disabled=idle),
                controls.button("Discard", "discard", primary=not can_play, disabled=idle) if following else None,
                controls.button("Hint", "hint", disabled=waiting)
                if self._slip is None
                else controls.button("Take it back", "back"),
            ),
        ]

    def _refuted(self, end: Game) -> Content:
        return [
            controls.note(self._why_it_loses(end), tone="wrong"),
            controls.buttons(
                controls.button("Take it back", "back", primary=True), controls.button("Play on", "insist")
            ),
            endings.line(end.tricks[len(end.copy(self._slip).tricks) :], end.names, "How they stop you"),
        ]

    def _ended(self) -> Content:
        if self._slip is not None:
            back = controls.button("Take it back", "back", primary=True)
            return [controls.note(self._task(), tone="wrong"), controls.buttons(back)]
        best = self._best_play.played_out(self.puzzle.game())
        return [
            controls.prompt(self._task()),
            controls.note(self.puzzle.explanation, tone="right"),
            controls.buttons(controls.button("Next puzzle", "next", primary=True), controls.button("Again", "again")),
            endings.line(best.tricks[len(self.puzzle.game().tricks) :], best.names, "The solver’s line"),
        ]

    def _chooser(self) -> Html:
        titles = {
            theme: f"{_theme(theme).title} ({sum(map(self._is_solved, self._of(theme)))} of {len(self._of(theme))})"
            for theme in self._themes
        }
        numbers = {
            each.id: [number, el("span", " ✓", role="img", aria_label="solved") if self._is_solved(each) else None]
            for number, each in enumerate(self._of(self.puzzle.theme), 1)
        }
        themes = controls.select("Theme", "theme", titles, self.puzzle.theme, "theme") if len(titles) > 1 else None
        return el("div", themes, controls.choice("Puzzle", "open", numbers, self.puzzle.id), cls="tg-puzzle-chooser")

    def _of(self, theme: str) -> list[_AnyPuzzle]:
        return [each for each in self._puzzles.values() if each.theme == theme]

    def _is_solved(self, puzzle: _AnyPuzzle) -> bool:
        return self._progress.get(self._key(puzzle)) == "1"

    def _first_unsolved(self, among: list[_AnyPuzzle]) -> _AnyPuzzle:
        return next((each for each in among if not self._is_solved(each)), among[0])


def _theme(name: str) -> Theme:
    return THEMES.get(name) or Theme(name, "")
