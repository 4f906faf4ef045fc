"""Sit at Culin's bowl, and decide what he left unsaid."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from itertools import product

from tiengow import dice
from tiengow.activities.history.culins_round import MOMENTS, SILENCES, Moment
from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.core.errors import IllegalMove, one_of
from tiengow.core.seats import YOU, about
from tiengow.draw import pieces
from tiengow.draw.markup import Html, el, join, unseen
from tiengow.draw.tricks import plate
from tiengow.figures.history.sources import source_links

_NAMES = (YOU, "Mei", "Kit", "Lok", "Ho")
_DEFAULT_RULES = {option: next(iter(silence.readings)) for option, silence in SILENCES.items()}
_END = len(MOMENTS)
_MAX_DENOMINATOR = 10_000  # a fraction with a larger denominator reads better as a decimal


class CulinsBowl(Activity):
    """The dice game step by step, as Culin reports it. Where he is silent, you choose, and the exact edge moves."""

    title = "At Culin’s bowl"

    def __init__(self) -> None:
        self._moment_index = 0
        self._chosen: dict[str, str] = {}
        self._previous_rules: dict[str, str] | None = None
        """The rules until the last choice, while its effect is on show."""

    def on_next(self, value: str) -> None:
        """Go on to the next moment. Any value is the number of the one that is left."""
        controls.number(value or "0", _END)
        if self._is_undecided:
            raise IllegalMove("Culin does not say, so choose an answer first.", "not-over")
        self._move(1)

    def on_back(self, value: str) -> None:
        """Go back a moment."""
        self._move(-1)

    def on_again(self, value: str) -> None:
        """Sit down afresh."""
        self._chosen = {}
        self._move(-_END)

    def on_rule(self, value: str) -> None:
        """Take a later writer's answer, such as "tie=banker"."""
        known = [f"{option}={reading}" for option, silence in SILENCES.items() for reading in silence.readings]
        option, reading = one_of("The rule", value, known).split("=")
        if self._chosen.get(option) != reading:
            self._previous_rules = self._rules
            self._chosen[option] = reading
        self.effects.say = f"{SILENCES[option].readings[reading].story} {self._describe_change()}"

    def render(self) -> Html:
        prompt = el("div", controls.prompt(self._headline()), cls="tg-two-lines", data_opening=True)
        back = controls.button("Back", "back", disabled=not self._moment_index)
        if self._moment_index == _END:
            choices = [(_question(silence.question), self._draw_choice(option)) for option, silence in SILENCES.items()]
            again = controls.button("Sit down again", "again")
            return join(prompt, choices, self._draw_edge(), controls.buttons(back, again))
        moment = MOMENTS[self._moment_index]
        game = self._game_until(self._moment_index)
        buttons = controls.buttons(back, self._next_button(game))
        if moment.silence:
            below = [self._draw_report(moment), self._draw_decision(moment.silence, buttons)]
        else:
            verdict = controls.note(game.round[-1].text) if moment.throw else Html()
            below = [buttons, verdict, self._draw_report(moment)]
        round_number = max(game.rounds, 1) if game.between_rounds else game.rounds + 1
        return join(prompt, _draw_table(game), below, controls.meter(self._moment_index, _END, f"Round {round_number}"))

    @property
    def _rules(self) -> dict[str, str]:
        return _DEFAULT_RULES | self._chosen

    @property
    def _is_asking(self) -> bool:
        """Whether the screen offers a choice of rule."""
        return self._moment_index == _END or bool(MOMENTS[self._moment_index].silence)

    @property
    def _is_undecided(self) -> bool:
        """Whether this moment has a question that the reader has not answered."""
        return self._moment_index < _END and MOMENTS[self._moment_index].silence not in ("", *self._chosen)

    def _game_until(self, until: int) -> dice.Game:
        """Play the game afresh up to a moment, so that a late change of rule reaches every earlier throw."""
        rules = self._rules
        game = dice.Game(len(_NAMES), rules["tie"], 0, throwers=rules["throwers"], passes=rules["passes"])
        for moment in MOMENTS[: until + 1]:
            if moment.throw and (moment.report or not game.between_rounds):
                game.throw(moment.throw)
        return game

    def _happens(self, at: int) -> bool:
        """Return whether a moment comes about. A throw that Culin does not report needs its round to be open."""
        return at == _END or bool(MOMENTS[at].report) or not self._game_until(at - 1).between_rounds

    def _move(self, by: int) -> None:
        """Go forward or back by some moments, skipping one that does not happen, and announce the new one."""
        was_asking = self._is_asking
        self._moment_index = min(max(self._moment_index + by, 0), _END)
        self._previous_rules = None
        if not self._happens(self._moment_index):
            self._moment_index += by
        announcement = [self._headline()]
        if self._moment_index < _END:
            moment = MOMENTS[self._moment_index]
            if moment.throw and not moment.silence:
                announcement.append(self._game_until(self._moment_index).round[-1].text)
            if moment.report:
                announcement.append(f"{moment.label}: {moment.report}")
        self.effects.say = " ".join(announcement)
        if was_asking or self._is_asking:  # otherwise the buttons have not moved
            self.effects.focus = "[data-opening]"

    def _headline(self) -> str:
        """Return the sentence at the top: the latest throw, any question, or both."""
        if self._moment_index == _END:
            return "These are your rules. Change one, and watch the edge."
        moment = MOMENTS[self._moment_index]
        question = SILENCES[moment.silence].question if moment.silence else ""
        if not moment.throw:
            return question or "You are the first player: the banker."
        last = self._game_until(self._moment_index).round[-1]
        thrown = about(_NAMES[last.seat], "{name} throws “{throw}”.", "You throw “{throw}”.", throw=last.tile.culin[0])
        return f"{thrown} {question}".strip()

    def _draw_report(self, moment: Moment) -> Html:
        """Draw what Culin says of a moment, or else the later reading that brings it about."""
        if moment.report:
            label = moment.label
            words = moment.report
            sources = moment.sources
        else:
            label = "By your rule"
            _, words, sources = SILENCES["throwers"].readings[self._rules["throwers"]]
        links = not moment.silence and source_links(sources)
        return el("div", el("p", label, cls="tg-label"), el("p", words), links, cls="tg-report")

    def _draw_choice(self, option: str) -> Html:
        """Draw a button for each later reading of one option."""
        question, readings = SILENCES[option]
        labels = {f"{option}={value}": reading.label for value, reading in readings.items()}
        chosen = f"{option}={self._chosen.get(option)}"
        return el("div", controls.choice(question, "rule", labels, chosen), cls="tg-readings")

    def _draw_decision(self, option: str, buttons: Html) -> Html:
        """Draw the choice for an option, with the chosen reading's source and its effect on the edge."""
        reading = SILENCES[option].readings.get(self._chosen.get(option, ""))
        story = el("div", el("p", reading.story), source_links(reading.sources), cls="tg-report") if reading else None
        just_chosen = self._previous_rules is not None
        outcome = el("div", story, self._draw_edge(), buttons, cls="tg-stack", data_answer=just_chosen)
        return join(_question("Later writers differ. You choose:"), self._draw_choice(option), outcome)

    def _draw_edge(self) -> Html:
        """Draw bars for the banker's average gain under the chosen rules."""
        edge, rounds = _edge_and_rounds(self._rules)
        exact = f"Exactly {edge}" if edge.denominator < _MAX_DENOMINATOR else f"{float(edge):.5f}"
        rows = {
            "in 100 rounds": (edge, f"{exact} of a point a round"),
            "in 100 turns as banker": (edge * rounds, f"A turn lasts about {float(rounds):.2f} rounds"),
        }
        bars = []
        for period, (gain, detail) in rows.items():
            meter = controls.meter(int(1000 * gain / _greatest_gain()), 1000, detail)
            bars.append(el("li", el("b", f"+{_per_hundred(gain)}"), f" {period}", meter))
        title = _question("The banker’s edge: average points won from each opponent")
        change = controls.aside(self._describe_change() or "By the rules so far.")
        return el("div", title, el("ul", bars, cls="tg-gains"), change, cls="tg-edge", data_key="edge")

    def _describe_change(self) -> str:
        """Return a sentence on what the last choice did to the banker's edge."""
        if self._previous_rules is None:
            return ""
        old, old_rounds = _edge_and_rounds(self._previous_rules)
        edge, rounds = _edge_and_rounds(self._rules)
        if edge != old:
            return f"The edge {'rises' if edge > old else 'falls'} from {_per_hundred(old)} to {_per_hundred(edge)}."
        if rounds != old_rounds:
            return (
                f"A round is worth the same, but the banker has {'more' if rounds > old_rounds else 'fewer'} of them."
            )
        return "That is this book’s rule too. Try the other."

    def _next_button(self, game: dice.Game) -> Html:
        """Return the button that goes on, labelled with whoever throws next."""
        after = next(at for at in range(self._moment_index + 1, _END + 1) if self._happens(at))
        throws = after < _END and MOMENTS[after].throw and not self._is_undecided
        label = about(_NAMES[game.to_throw], "Throw for {name}", "Throw") if throws else "Next"
        # The value makes each a new button, so that a double tap cannot skip a throw.
        return controls.button(label, "next", self._moment_index, primary=True, disabled=self._is_undecided)


def _draw_table(game: dice.Game) -> Html:
    """Draw the bowl with the latest throw in it, and each player's points and throw in this round."""
    if game.round:
        banker = game.round[0].seat
        latest = game.round[-1].seat
        tile = game.round[-1].tile
        in_bowl = [pieces.dice(tile), el("i", tile.culin[0])]
    else:
        banker = latest = game.banker
        in_bowl = [el("i", "loi!")]
    bowl = el("div", el("span", in_bowl, data_key=(game.totals, len(game.round))), cls="tg-bowl")
    throws = {throw.seat: pieces.dice(throw.tile) for throw in game.round}
    seats = [
        el(
            "li",
            plate(name, banker=seat == banker),
            el("b", pieces.signed(game.totals[seat]), unseen(" points")),
            el("span", throws.get(seat)),
            data_latest=seat == latest,
        )
        for seat, name in enumerate(_NAMES)
    ]
    return el("div", bowl, el("ul", seats, cls="tg-sitters"), cls="tg-felt tg-culin")


def _question(words: str) -> Html:
    return el("p", words, cls="tg-asked")


def _edge_and_rounds(rules: Mapping[str, str]) -> tuple[Fraction, Fraction]:
    """Return the banker's edge in a round, and the average number of rounds in a turn as banker."""
    return (
        dice.banker_edge(rules["tie"], throwers=rules["throwers"], players=len(_NAMES)),
        dice.rounds_as_banker(rules["tie"], passes=rules["passes"], players=len(_NAMES)),
    )


@cache
def _greatest_gain() -> Fraction:
    """Return the most that a turn as banker gains under any readings. That fills a bar."""
    choices = product(*(silence.readings for silence in SILENCES.values()))
    rule_sets = (dict(zip(SILENCES, readings, strict=True)) for readings in choices)
    return max(edge * rounds for edge, rounds in map(_edge_and_rounds, rule_sets))


def _per_hundred(gain: Fraction) -> str:
    return f"{float(100 * gain):.1f}"
