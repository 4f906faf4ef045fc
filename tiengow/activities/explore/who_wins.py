"""Set up any trick, and see who wins it and why."""

from collections import Counter
from collections.abc import Iterable, Sequence

from tiengow import draw
from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.core import notation
from tiengow.core.combinations import wrong_count
from tiengow.core.errors import IllegalMove, of_type
from tiengow.core.referee import judge
from tiengow.core.rules import checked_rules
from tiengow.core.seats import WINDS
from tiengow.core.tiles import FACES, Tiles, sorted_tiles, without
from tiengow.draw import pieces
from tiengow.draw.markup import Html, el, join
from tiengow.messages import reports


class WhoWins(Activity):
    """A sandbox for one trick. `plays` are already on the table, the lead first; `rules` is a rule set's text."""

    title = "Who wins this trick?"

    def __init__(self, plays: Sequence[str] = (), rules: str = "hong-kong") -> None:
        self._rules = checked_rules(rules)
        self._plays: list[Tiles] = []
        for play in [plays] if isinstance(plays, str) else of_type("plays", plays, Iterable, "a list of plays"):
            self._plays.append(self._parse_tiles(play))
        self._chosen = Tiles()
        if self._plays:
            judge(self._plays, self._rules)

    def on_pick(self, value: str) -> None:
        """Add a tile to the next play. A reply goes down as soon as it has enough."""
        chosen = sorted_tiles([*self._chosen, notation.domino(value)])
        if self._plays and len(chosen) == len(self._plays[0]):
            self._put_down(chosen)
            return
        self._check_available(chosen)
        if len(chosen) > self._rules.largest_set:
            self._rules.ranking().find(chosen)  # refuses them, and says why
        self._chosen = chosen
        self.effects.say = f"Chosen: {chosen}."

    def on_lead(self, value: str) -> None:
        """Lead the chosen tiles."""
        self._put_down(self._chosen)

    def on_type(self, value: str) -> None:
        """Put down a play that was typed."""
        self._put_down(self._parse_tiles(self.fields.get("tiles", value)))

    def on_back(self, value: str) -> None:
        """Put back the chosen tiles, or else the last play."""
        if not self._chosen:
            self._plays = self._plays[:-1]
        self._chosen = Tiles()
        self.effects.say = self._instruction()

    def on_clear(self, value: str) -> None:
        """Start a new trick."""
        self._plays = []
        self._chosen = Tiles()
        self.effects.say = self._instruction()

    def render(self) -> Html:
        trick, verdicts = judge(self._plays, self._rules) if self._plays else (None, [])
        done = len(self._plays) == self._rules.players
        empty = not (self._plays or self._chosen)
        lead = not self._plays and controls.button("Lead", "lead", primary=True, disabled=not self._chosen)
        return join(
            draw.trick(trick, verdicts=verdicts if done else ()) if trick else None,
            controls.prompt(self._instruction()),
            None if done else self._draw_tray(),
            pieces.row(pieces.tiles(self._chosen)) if self._chosen else None,
            self.refusal() or (controls.note(verdicts[-1].text) if trick and not done else None),
            controls.buttons(
                lead,
                controls.button("Take back", "back", disabled=empty),
                controls.button("New trick", "clear", primary=done, disabled=empty),
            ),
            None if done else self._draw_text_form(),
        )

    def _parse_tiles(self, typed: str) -> Tiles:
        """Return the tiles that some text names. A set's name, such as 天九, takes either of two equal tiles."""
        ranking = self._rules.ranking()
        left = Tiles((Counter(ranking.full_set) - Counter(self._played_tiles())).elements())
        groups = notation.possible(ranking.readings(typed), left) if isinstance(typed, str) else []
        readings = [ranking.combinations.get(sorted_tiles(group)) for group in groups]
        strengths = {reading and (reading.kind, reading.rank) for reading in readings}
        if len(strengths) == 1 and readings[0] and len(readings[0].tiles) > 1:
            return readings[0].tiles  # the trick comes out the same with any of them
        return ranking.read(typed, left)

    def _put_down(self, tiles: Tiles) -> None:
        """Add the next seat's play to the trick, or raise `IllegalMove`."""
        self._check_available(tiles)
        if self._plays and len(tiles) != len(self._plays[0]):
            raise IllegalMove(wrong_count(len(self._plays[0]), len(tiles)), "wrong-count")
        _, verdicts = judge([*self._plays, tiles], self._rules)
        self._plays.append(tiles)
        self._chosen = Tiles()
        self.effects.say = f"{verdicts[-1]} {self._instruction()}"

    def _check_available(self, tiles: Tiles) -> None:
        """Raise `IllegalMove` if the trick is complete, or the set has too few of these tiles left."""
        if len(self._plays) == self._rules.players:
            raise IllegalMove("Everyone has played. Start a new trick.", "hand-over")
        if surplus := self._rules.ranking().surplus([*self._played_tiles(), *tiles]):
            raise IllegalMove(surplus, "too-many-copies")

    def _played_tiles(self) -> Tiles:
        return Tiles(tile for play in self._plays for tile in play)

    def _instruction(self) -> str:
        """Return what to choose next, or who has taken the trick."""
        if not self._plays:
            return f"Choose {WINDS[0]}’s lead: one tile, or a set."
        if len(self._plays) == self._rules.players:
            return reports.taken(judge(self._plays, self._rules)[0])
        size = len(self._plays[0])
        wanted = "tile" if size == 1 else f"{size} tiles"
        return f"Choose {WINDS[len(self._plays)]}’s {wanted}."

    def _draw_tray(self) -> Html:
        left = without(self._rules.ranking().full_set, [*self._played_tiles(), *self._chosen])
        picks = [controls.pick(pieces.tile(tile), "pick", tile, disabled=tile not in left) for tile in FACES]
        return el("div", picks, cls="tg-tray", role="group", aria_label="The 21 faces")

    def _draw_text_form(self) -> Html:
        box = controls.field("Pips or names", "tiles", placeholder="6-6 5-4, or Earth", maxlength=200)
        form = controls.inline_form(box, "Put down", "type", data_key=f"play-{len(self._plays)}")
        return controls.details("Or type the tiles", form, data_key="typing")
