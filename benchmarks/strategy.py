"""Measure every claim of the strategy chapter, and write the figures to tiengow/plots/strategy.json.

Four players with the expert's habits play Hong Kong rules. At a dilemma, the hand is played out both ways
with the same tiles, and the difference in the chooser's points is noted. It takes about five minutes of one core.

    python benchmarks/strategy.py
"""

import json
from collections import defaultdict
from pathlib import Path

import tiengow as tg
from tiengow.bots.dilemmas import DILEMMAS, learned_move
from tiengow.bots.learned_policy import LearnedPolicy
from tiengow.bots.playout import game_in_bits, play_out
from tiengow.bots.running import run_all
from tiengow.bots.statistics import margin, mean
from tiengow.bots.styles import CounterStyle, SteadyStyle

HANDS = 60_000
COMMON_HANDS = 24_000
"""Common questions need only the first hands."""
TERMS = (1, 2, 3, 4)
RESULTS = Path(tg.__file__).with_name("plots") / "strategy.json"


def after(game, move):
    """The chooser's points if the hand goes on from this move."""
    position, hands, dealt_elsewhere = game_in_bits(game)
    model = position.scores.model
    seat = position.seat
    tiles = model.bits_of(move.tiles, hands[seat])
    hands[seat] = model.hand_of(hands[seat] & model.singles ^ tiles)
    return play_out(position.after(move.verb, tiles), hands, dealt_elsewhere, [LearnedPolicy.of(model)] * len(hands))[
        seat
    ]


def groups(name, facts):
    """The rows of the results that a dilemma counts towards."""
    if name == "duck":
        stack = "stack" if facts["stack"] else "no stack"
        return [("duck by tiles", stack, facts["tiles"]), ("duck by cost", stack, facts["cost"])]
    if name == "suit":
        civil = facts["civil"]
        military = facts["military"]
        lead = max(-3, min(3, military - civil))
        return [("suit", "fewer threats to civil", lead), ("suit sure", civil == 0, military == 0)]
    return [("low finish", "six" if facts["six"] else "no six", facts["rivals"])]


def play(number):
    """One hand's observations. It gives at most one to a row, so that a row's are independent."""
    game = tg.Game.deal(f"strategy/{number}")
    found = {}
    common = number < COMMON_HANDS
    while not game.is_over:
        view = game.view(game.to_play)
        for name, ask in DILEMMAS.items():
            if (name != "duck" or (common and view.seat == number % 4)) and (dilemma := ask(view)):
                gain = after(game, dilemma.first) - after(game, dilemma.second)
                for row in groups(name, dilemma.facts):
                    found.setdefault(row, gain)
        game.apply(learned_move(view))
    if common:
        found |= observations(game) | other_tables(game.copy(0))
    return found


def observations(game):
    banker = game.banker
    last = game.tricks[-1]
    found = {("last trick", "kind", kind): last.lead.kind == kind for kind in ("civil single", "military single")}
    found["last trick", "kind", "set"] = last.size > 1
    found["bank", "wins", 1] = game.result.winner == banker
    for term in TERMS:
        again = tg.Game(game.start.hands, banker, term)
        for move in game.history:
            again.apply(move.move)
        points = again.result.totals[banker]
        found["bank", "points", term] = points
        found["bank", "when winning" if game.result.winner == banker else "when losing", term] = points
    return found


def other_tables(game):
    """The banker's points from the same deal, if all four play in a simpler style."""
    position, hands, dealt_elsewhere = game_in_bits(game)
    styles = {"steady": SteadyStyle.of(position.scores.model), "counter": CounterStyle.of(position.scores.model)}
    return {
        ("bank", "table of", name): play_out(position, hands.copy(), dealt_elsewhere, [style] * len(hands))[game.banker]
        for name, style in styles.items()
    }


if __name__ == "__main__":
    seen = defaultdict(list)
    for found in run_all(play, HANDS, None):
        for row, value in found.items():
            seen[row].append(value)
    rows = [
        [*row, round(mean(values), 3), round(margin(values), 3), len(values)]
        for row, values in sorted(seen.items())
        if len(values) >= 30
    ]
    lines = ",\n".join(json.dumps(row) for row in rows)
    RESULTS.write_text(f'{{"hands": {HANDS}, "rows": [\n{lines}\n]}}\n', encoding="utf-8")
    print(lines)
