"""Play out open-hand endings against the solver's best defence."""

from collections.abc import Iterable
from itertools import filterfalse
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
    _losing_move_at: int | None
    """How many moves came before the one that lost, once one has."""
    _refutation: Game | None
    """The hand played out from that move, while it is on show."""

    def __init__(self, theme: str | Iterable[Puzzle | Game] | None = None) -> None:
        self._own: list[OwnPuzzle] = []
        if theme is None or isinstance(theme, str):
            self._themes = list(THEMES) if theme is None else [one_of("The theme", theme, THEMES)]
        else:
            self._own = own_puzzles(theme if isinstance(theme, Iterable) and not isinstance(theme, Puzzle) else [theme])
            self._themes = list(dict.fromkeys(puzzle.theme for puzzle in self._own))
        self._own_progress: dict[str, str] = {}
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
        self._open(self._first_unsolved(self._in_theme(one_of("The theme", value, self._themes))))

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
        if self._is_waiting and not self._refutation:
            self._apply(self._best_play.best(self.game))

    def on_hint(self, value: str) -> None:
        """Point at a winning move."""
        check_turn(self.game, self._seat)
        self._hint = self._best_play.best(self.game)
        self.effects.say = self._hint_words(self._hint)

    def on_back(self, value: str) -> None:
        """Take back the move that lost."""
        if self._losing_move_at is not None:
            self._start_from(self.game.copy(self._losing_move_at))

    def on_insist(self, value: str) -> None:
        """Play on after a losing move, to try it against the defence."""
        if self._refutation:
            self._refutation = None
            self._next_turn()

    def render(self) -> Html:
        theme = _theme(self.puzzle.theme)
        number = self._in_theme(self.puzzle.theme).index(self.puzzle) + 1
        label = " · ".join(filter(None, (theme.title, f"puzzle {number}", self.puzzle.grade)))
        heading = el("p", label, cls="tg-label"), theme.idea and controls.aside(theme.idea)
        if self._refutation:
            body = self._refuted(self._refutation)
        else:
            body = self._ended() if self.game.is_over else self._choosing()
        solved = sum(map(self._is_solved, self._puzzles.values()))
        return join(
            el("div", heading, cls="tg-puzzle-heading", data_opening=True),
            endings.open_table(self.game, self._seat),
            body,
            self._chooser(),
            controls.meter(solved, len(self._puzzles), f"{solved} of {len(self._puzzles)} solved"),
        )

    def __getstate__(self) -> dict[str, Any]:
        # The solver's tables are large, and can be worked out again.
        return super().__getstate__() | {"_best_play": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._best_play = BestPlay(self.puzzle.game(), self._seat)

    @property
    def _puzzles(self) -> dict[str, _AnyPuzzle]:
        """The puzzles on offer, by id."""
        return {puzzle.id: puzzle for puzzle in self._own or puzzles() if puzzle.theme in self._themes}

    @property
    def _progress(self) -> dict[str, str]:
        return self._own_progress if self._own else self.store

    @property
    def _is_waiting(self) -> bool:
        """Whether one of the others is to play."""
        return self.game.to_play not in (None, self._seat)

    def _position(self) -> Game:
        return self.game

    def _open(self, puzzle: _AnyPuzzle) -> None:
        game = puzzle.game()
        self.puzzle = puzzle
        self._seat = game.to_play or 0
        self._moves_before_start = len(game.history)
        self._best_play = BestPlay(game, self._seat)
        self._start_from(game)

    def _start_from(self, game: Game) -> None:
        """Play on from a position that can still be won."""
        self.game = game
        self._losing_move_at = self._refutation = None
        self._next_turn()

    def _move(self, verb: str) -> None:
        """Make the reader's move with the selected tiles, and stop to refute it if it is the one that loses."""
        check_turn(self.game, self._seat)
        move = self._chosen.move(verb, self.game.hands[self._seat])
        before = self.game.copy()
        try:
            self._apply(move)
        except IllegalMove as error:
            self._answered(self.puzzle.id, move, False, str(error))
            raise
        if self._losing_move_at is not None:
            return
        wins = self._best_play.wins(before, move)
        if not wins:
            self._losing_move_at = len(before.history)
            self._refutation = self._best_play.played_out(self.game)
            self.effects.later = None
            self.effects.say = self._why_it_loses(self._refutation)
        self._answered(self.puzzle.id, move, wins, self.effects.say, solved=not self.game.hands[self._seat])

    def _apply(self, move: Move) -> None:
        """Make anyone's move, and tell of it."""
        game = self.game
        game.apply(move)
        news = reports.told(game.history[-1], game.tricks_so_far[-1], game.ranking, game.names)
        if not game.trick:
            news += f" {reports.taken(game.tricks[-1], game.names)}"
        if game.is_over and game.result.winner == self._seat:
            progress.put(self._progress, f"puzzle/{self.puzzle.id}", 1)
        self._next_turn(news)

    def _next_turn(self, news: str = "") -> None:
        """Get ready for whoever is to play. `news` tells of the move that has just been made."""
        self._chosen = ChosenTiles()
        self._chosen.choose_if_forced(self.game, self._seat)
        self._hint = None
        self._news = news
        if self._is_waiting:
            self.effects.later = "tick", _PACE if self.game.trick else 2 * _PACE
            self.effects.say = news
        else:
            self.effects.say = f"{news} {self._prompt()}".strip()
            self.effects.focus = ".tg-hand button" if news and not self.game.is_over else ""

    def _prompt(self) -> str:
        game = self.game
        if game.is_over:
            is_won = game.result.winner == self._seat
            return "Solved! The last trick is yours." if is_won else how_it_is_lost(game, self._seat)
        if self._is_waiting:
            return self._news or "The others are playing."
        goal = "" if len(game.history) > self._moves_before_start else " Can you take the last trick?"
        if not game.trick:
            return f"Your lead.{goal}"
        tiles = counted(game.trick.size, "tile")
        if self._can_play():
            return f"Beat {called(game.trick.best.tiles, game)}, or discard {tiles}.{goal}"
        return f"You must discard {tiles}.{goal}"

    def _can_play(self) -> bool:
        return any(move.verb == "play" for move in self.game.legal_moves())

    def _hint_words(self, move: Move) -> str:
        return f"Try {doing(move, self.game)}."

    def _why_it_loses(self, end: Game) -> str:
        before = end.copy(self._losing_move_at)
        move = end.history[len(before.history)].move
        lost = how_it_is_lost(end, self._seat)
        return f"{sentence(doing(move, before))} lets them stop you. Against their best defence, {lost}"

    def _choosing(self) -> Content:
        """The reader's hand and the buttons that play from it."""
        hand = self.game.hands[self._seat]
        waiting = self._is_waiting
        idle = waiting or not self._chosen
        following = waiting or self.game.trick
        can_play = waiting or self._can_play()
        marks = dict.fromkeys(places(self._hint.tiles, hand), "hint") if self._hint else {}
        return [
            controls.prompt(self._prompt()),
            controls.hand(hand, "pick", self._chosen.places, marks=marks, disabled=waiting),
            controls.note(self._hint_words(self._hint)) if self._hint else None,
            self.refusal(),
            controls.buttons(
                controls.button("Play" if following else "Lead", "play", primary=can_play, disabled=idle),
                controls.button("Discard", "discard", primary=not can_play, disabled=idle) if following else None,
                controls.button("Hint", "hint", disabled=waiting)
                if self._losing_move_at is None
                else controls.button("Take it back", "back"),
            ),
        ]

    def _refuted(self, end: Game) -> Content:
        """Why the reader's move loses, and the tricks that follow it in the game `end`."""
        return [
            controls.note(self._why_it_loses(end), tone="wrong"),
            controls.buttons(
                controls.button("Take it back", "back", primary=True), controls.button("Play on", "insist")
            ),
            endings.line(end.tricks[len(end.copy(self._losing_move_at).tricks) :], end.names, "How they stop you"),
        ]

    def _ended(self) -> Content:
        if self._losing_move_at is not None:
            back = controls.button("Take it back", "back", primary=True)
            return [controls.note(self._prompt(), tone="wrong"), controls.buttons(back)]
        best = self._best_play.played_out(self.puzzle.game())
        return [
            controls.prompt(self._prompt()),
            controls.note(self.puzzle.explanation, tone="right"),
            controls.buttons(controls.button("Next puzzle", "next", primary=True), controls.button("Again", "again")),
            endings.line(best.tricks[len(self.puzzle.game().tricks) :], best.names, "The solver’s line"),
        ]

    def _chooser(self) -> Html:
        """A list of the themes, if there are several, and a button for each puzzle of this one."""
        titles = {}
        for theme in self._themes:
            members = self._in_theme(theme)
            titles[theme] = f"{_theme(theme).title} ({sum(map(self._is_solved, members))} of {len(members)})"
        numbers = {
            puzzle.id: [number, self._is_solved(puzzle) and el("span", " ✓", role="img", aria_label="solved")]
            for number, puzzle in enumerate(self._in_theme(self.puzzle.theme), 1)
        }
        themes = len(titles) > 1 and controls.select("Theme", "theme", titles, self.puzzle.theme, "theme")
        return el("div", themes, controls.choice("Puzzle", "open", numbers, self.puzzle.id), cls="tg-puzzle-chooser")

    def _in_theme(self, theme: str) -> list[_AnyPuzzle]:
        return [puzzle for puzzle in self._puzzles.values() if puzzle.theme == theme]

    def _is_solved(self, puzzle: _AnyPuzzle) -> bool:
        return self._progress.get(f"puzzle/{puzzle.id}") == "1"

    def _first_unsolved(self, among: list[_AnyPuzzle]) -> _AnyPuzzle:
        """The first of these that is not solved, or the first if all are."""
        return next(filterfalse(self._is_solved, among), among[0])


def _theme(name: str) -> Theme:
    return THEMES.get(name) or Theme(name, "")
