"""Play Turning Heaven and Nine."""

from tiengow import turning
from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.core.seats import YOU, about
from tiengow.core.words import counted
from tiengow.draw import pieces
from tiengow.draw.markup import Html, el, join

_NAMES = (YOU, "Your friend")


class Turning(Activity):
    """Tap a pile to turn its top two tiles. `seed` sets the first wall."""

    title = "Turning Heaven and Nine"

    def __init__(self, seed: int | str = 7) -> None:
        self._game = turning.Game(seed)
        self._games = 0

    def on_turn(self, value: str) -> None:
        """Turn a pile for whoever has the lead."""
        self._game.turn(controls.number(value, len(self._game.piles)))
        self._announce_turn()

    def on_rest(self, value: str) -> None:
        """Turn everything that is left."""
        self._game.play_out()
        self._announce_turn()

    def on_again(self, value: str) -> None:
        """Shuffle, and let the other player lead first."""
        self._games += 1
        self._game = turning.Game(f"{self.entropy}/{self._games}", leader=self._games % 2)
        self.effects.say = self._prompt()
        self.effects.focus = "[data-opening]"

    def render(self) -> Html:
        game = self._game
        red_pips = {_NAMES[seat]: counted(pips, "red pip") for seat, pips in enumerate(game.red_pips)}
        if game.is_over:
            tiles = [self._last_turn(), self._winnings()]
            button = controls.button("Shuffle again", "again", primary=True)
        else:
            tiles = [self._piles(), self._last_turn()]
            button = controls.button("Turn the rest", "rest")
        prompt = controls.prompt(self._prompt(), opening=True)
        return join(prompt, tiles, self.refusal(), pieces.counters(red_pips), controls.buttons(button))

    def _announce_turn(self) -> None:
        self.effects.say = f"{self._outcome()} {self._prompt()}"
        if self._game.is_over:
            self.effects.focus = "[data-opening]"

    def _prompt(self) -> str:
        """Return a sentence on who leads or, at the end, on who has won."""
        game = self._game
        if not game.is_over:
            return about(_NAMES[game.leader], "{name} leads. Tap a pile.", "You lead. Tap a pile.")
        gain = game.totals[0]
        if not gain:
            return "The red pips are level, so no points move."
        wins = "You win" if gain > 0 else "Your friend wins"
        return f"{wins} {counted(abs(gain), 'point')}, the difference in red pips."

    def _outcome(self) -> str:
        """Return sentences on who took the last two tiles, and why."""
        turn = self._game.turns[-1]
        red = counted(turn.lead.red_pips + turn.reply.red_pips, "red pip")
        return f"{turn.text} {'Your friend takes' if turn.winner else 'You take'} both, with {red}."

    def _piles(self) -> Html:
        """Draw the piles to tap, each with its count."""
        piles = [
            controls.pick(
                pieces.captioned(pieces.backs(1), str(left)),
                "turn",
                pile,
                disabled=not left,
                aria_label=f"Pile {pile + 1}, {counted(left, 'tile')}",
            )
            for pile, left in enumerate(self._game.piles)
        ]
        return el("div", piles, cls="tg-hand tg-turning-piles", role="group", aria_label="The eight piles")

    def _last_turn(self) -> Html | None:
        """Draw the two tiles that were last turned, if any have been."""
        if not self._game.turns:
            return None
        turn = self._game.turns[-1]
        shown = [
            pieces.captioned(pieces.tile(tile), [seat == turn.winner and "★ ", _NAMES[seat]], place)
            for tile, seat, place in ((turn.lead, turn.leader, "top tile"), (turn.reply, 1 - turn.leader, "under it"))
        ]
        felt = el("div", pieces.row(shown), cls="tg-felt tg-turned", data_key=f"turn-{len(self._game.turns)}")
        return join(felt, controls.note(self._outcome()))

    def _winnings(self) -> Html:
        """Draw the tiles that each player has taken."""
        return join(
            [el("p", name, cls="tg-label"), pieces.tiles(tiles, size="small") if tiles else el("p", "No tiles")]
            for name, tiles in zip(_NAMES, self._game.won, strict=True)
        )
