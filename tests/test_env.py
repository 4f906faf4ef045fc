"""The PettingZoo environment adds no rule, hides what the game hides, and keeps its numbers."""

import doctest
import pickle
import re
import subprocess
import sys
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import tiengow as tg
from tests.project import ROOT
from tiengow import env as package
from tiengow.core.variants import VARIANTS
from tiengow.env import ACTIONS, LAYOUT, actions_of, as_bot, env, observe
from tiengow.site.publish.runtime import package_files

HOUSE_RULES = ("must_beat=yes", "early_death=no, largest_set=3", "pan-1610, players=2", "pan-1610, players=3")
every_rule_set = pytest.mark.parametrize("rules", [*tg.Rules.names(), *HOUSE_RULES])
FULL = "hong-kong-full"


def at(game):
    table = env(game.rules)
    table.reset(options={"game": game})
    return table


def take(table, *names):
    for name in names:
        table.step(ACTIONS.index(name))
    return table


def allowed(seen):
    return np.flatnonzero(seen["action_mask"]).tolist()


def same(one, other):
    return all(np.array_equal(one[key], other[key]) for key in ("observation", "action_mask"))


def positions(rules, seeds):
    """Every turn of some hands. Each verb is as likely as another, so that the rare ones are met."""
    for seed in seeds:
        game = tg.Game.deal(seed, rules)
        rng = Random(seed)
        while moves := game.legal_moves():
            yield game
            verb = rng.choice(sorted({move.verb for move in moves}))
            game.apply(rng.choice([move for move in moves if move.verb == verb]))


def first_seed(rules, wanted):
    return next(seed for seed in range(5000) if wanted(tg.Game.deal(seed, rules)))


def ending(rules=None):
    """East has led a pair, which South can beat."""
    hands = ["3-3 3-3 2-1", "6-6 6-6 4-2", "5-5 6-1 5-2", "1-1 3-1 6-4"]
    game = tg.Game(hands, rules=rules, stacks=[2, 0, 3, 0], leader=0)
    game.play("3-3 3-3")
    return game


# PettingZoo spares only its own games these two remarks on an observation that has a mask.
@pytest.mark.filterwarnings("error", "ignore:Observation is not a NumPy", "ignore:Observation space for each agent")
@every_rule_set
def test_pettingzoo_accepts_it(rules, capsys):
    table = env(rules)
    for number, agent in enumerate(table.possible_agents):
        table.action_space(agent).seed(number)
    api_test(table)
    assert "Passed API test" in capsys.readouterr().out
    seed_test(lambda: env(rules))


def test_the_action_index_never_changes():
    assert " ".join(ACTIONS) == (
        "6-6 1-1 4-4 3-1 5-5 3-3 2-2 6-5 6-4 6-1 5-1 6-3 5-4 6-2 5-3 5-2 4-3 4-2 4-1 3-2 2-1 "
        "play discard pass redeal seek answer charity charity-sky charity-earth"
    )
    assert actions_of(tg.Move("discard", "2-1 6-6")) == [0, 20, 22]


def test_every_games_verbs_have_an_action():
    assert {verb for variant in VARIANTS.values() for verb in variant.verbs} - set(ACTIONS) == {"throw"}


def test_the_layout_never_changes_and_is_documented():
    starts = {name: part.start for name, part in LAYOUT.items()}
    assert " ".join(f"{name}:{start}" for name, start in starts.items()) == (
        "hand:0 chosen:21 playable:42 unseen:63 best:84 point:105 due:126 term:127 to_play:128 winning:132 "
        "banker:136 stacks:140 chips:144 shown:148 opening:232 tricks:352"
    )
    assert [env(rules).observation_space("player_0")["observation"].shape for rules in (None, "daaluu")] == [
        (1344,),
        (2336,),
    ]
    page = (ROOT / "docs/environment.md").read_text(encoding="utf-8")
    assert {name: int(start) for name, start in re.findall(r"^\| `(\w+)` \| (\d+) \|", page, re.MULTILINE)} == starts
    assert [name for name in LAYOUT if f"`{name}`" not in observe.__doc__] == []


def test_the_examples_run():
    results = doctest.testmod(package), doctest.testfile(str(ROOT / "docs/environment.md"), False, encoding="utf-8")
    assert all(result.attempted and not result.failed for result in results)


def reached(view):
    """Every move that the masks lead to, by any order of tiles."""
    moves = set()
    waiting = [()]
    met = set()
    while waiting:
        chosen = waiting.pop()
        actions = allowed(observe(view, chosen))
        assert actions, f"{chosen} is a dead end"
        moves |= {tg.Move(ACTIONS[action], chosen) for action in actions if action >= len(tg.FACES)}
        longer = {tuple(sorted([*chosen, view.ranking.faces[action]])) for action in actions if action < len(tg.FACES)}
        waiting += longer - met
        met |= longer
    return moves


@every_rule_set
def test_the_masks_reach_exactly_the_legal_moves(rules):
    for game in positions(rules, range(3)):
        assert reached(game.view(game.to_play)) == set(game.legal_moves())


def test_every_verb_is_met_and_makes_its_move():
    met = set()
    for game in positions(
        "bagchen", [0, 1, first_seed("bagchen", lambda game: tg.Move("redeal") in game.legal_moves())]
    ):
        for move in {move.verb: move for move in game.legal_moves()}.values():
            table = at(game)
            (*tiles, verb) = actions_of(move)
            for action in (*reversed(tiles), verb):
                table.step(action)
            met.add(move.verb)
            assert table.game == game.after(move)
    assert met == set(ACTIONS[len(tg.FACES) :])


@pytest.mark.slow
@every_rule_set
def test_whatever_the_mask_forbids_is_refused_and_changes_nothing(rules):
    table = env(rules)
    rng = Random(1)
    table.reset(seed=1)
    while not table.terminations[table.agent_selection]:
        seen = table.last()[0]
        for action in rng.sample(sorted(set(range(len(ACTIONS))) - set(allowed(seen))), 4):
            with pytest.raises(tg.IllegalMove, match=rf"Action {action} \(.*\) is not allowed\. \S"):
                table.step(action)
        assert same(table.last()[0], seen)
        table.step(rng.choice(allowed(seen)))


@pytest.mark.parametrize(
    ("game", "actions", "reason"),
    [
        (ending(), ["5-5"], "not-held"),
        (ending(), ["4-2", "4-2"], "not-held"),
        (ending(), ["6-6", "discard"], "wrong-count"),
        (ending(), ["6-6", "6-6", "4-2"], "wrong-count"),
        (ending(), ["6-6", "4-2", "play"], "not-a-set"),
        (ending("must_beat=yes"), ["4-2"], "must-beat"),
        (ending("must_beat=yes"), ["6-6", "6-6", "discard"], "must-beat"),
        (ending().copy(0), ["3-3", "2-1"], "not-a-set"),
        (ending().copy(0), ["3-3", "discard"], "must-lead"),
        (ending().copy(0), ["3-3", "charity"], "not-a-move"),
        (tg.Game.deal(1, "bagchen"), ["6-6"], "opening"),
    ],
)
def test_an_illegal_action_gets_the_games_reason_in_the_environment_and_as_a_bot(game, actions, reason):
    script = map(ACTIONS.index, actions)
    for attempt in (lambda: take(at(game), *actions), lambda: as_bot(lambda _: next(script))(game.view(game.to_play))):
        with pytest.raises(tg.IllegalMove) as refusal:
            attempt()
        assert refusal.value.reason == reason


@every_rule_set
def test_games_that_a_seat_cannot_tell_apart_look_the_same_to_it(rules):
    others = 0
    for number, game in enumerate(positions(rules, [2])):
        if number % 3 == 0:
            seat = number // 3 % len(game.hands)
            twin = tg.bots.sample(game.view(seat), seed=number)
            others += twin.hands != game.hands
            assert same(at(game).observe(f"player_{seat}"), at(twin).observe(f"player_{seat}"))
    assert others > 3


@every_rule_set
def test_half_chosen_tiles_are_seen_only_by_their_chooser(rules):
    table = env(rules)
    table.reset(seed=3)
    while (action := table.action_of("random")) is not None:
        mover = table.agent_selection
        before = {agent: table.observe(agent) for agent in table.agents}
        table.step(action)
        if action < len(tg.FACES):
            assert [agent for agent, seen in before.items() if not same(seen, table.observe(agent))] == [mover]
            assert [agent for agent, seen in before.items() if allowed(seen)] == [mover]
            assert not any(table.infos.values())


def test_an_observation_says_what_the_view_does():
    table = take(at(ending()), "6-6", "4-2", "discard", "5-5")
    parts = {name: table.observe("player_2")["observation"][part] for name, part in LAYOUT.items()}

    def named(counts):
        return " ".join(name for name, count in zip([*ACTIONS, "led"], counts, strict=False) for _ in range(int(count)))

    tiles = [named(parts[name]) for name in ("hand", "chosen", "playable", "best")]
    assert tiles == ["5-5 6-1 5-2", "5-5", "", "3-3 3-3"]
    assert named(parts["unseen"]) == str(table.game.view(2).unseen)
    assert [parts[name].tolist() for name in ("due", "term", "stacks")] == [[2], [1], [3, 0, 2, 0]]
    assert [parts[name].argmax() for name in ("to_play", "winning", "banker")] == [0, 2, 2]
    assert list(map(named, parts["tricks"].reshape(8, 4, 31)[0])) == ["", "", "3-3 3-3 play led", "discard"]
    assert named(at(ending()).last()[0]["observation"][LAYOUT["playable"]]) == "6-6"


def test_bagchens_opening_is_observed():
    game = tg.Game.deal(first_seed("bagchen", lambda game: game.legal_moves()[-1].verb == "seek"), "bagchen")
    seek = game.legal_moves()[-1]
    seen = observe(game.after(seek).view((game.banker + 1) % 4))["observation"]
    assert np.flatnonzero(seen[LAYOUT["opening"]].reshape(4, -1)[3]).tolist() == actions_of(seek)
    assert np.flatnonzero(seen[LAYOUT["shown"]].reshape(4, -1)[3]).tolist() == actions_of(seek)[:1]
    assert tg.FACES[seen[LAYOUT["point"]].argmax()] is game.point
    assert tuple(seen[LAYOUT["chips"]]) == game.start.chips


def rewards_of(table, bot):
    totals = dict.fromkeys(table.possible_agents, 0)
    for agent in table.agent_iter():
        seen, reward, *_ = table.last()
        assert seen in table.observation_space(agent)
        totals[agent] += reward
        table.step(table.action_of(bot))
    return tuple(totals.values())


@every_rule_set
def test_a_bot_plays_as_it_does_at_the_table_and_the_rewards_are_the_totals(rules):
    table = env(rules)
    bot = tg.bots.named("greedy", seed=0)
    for seed in range(3):
        game = tg.Game.deal(seed, rules)
        while not game.is_over:
            game.apply(bot(game.view(game.to_play)))
        table.reset(seed=np.int64(seed))
        assert rewards_of(table, "greedy") == game.result.totals
        assert table.game == game


def test_a_hand_won_at_the_deal_takes_one_pass_and_is_paid():
    seed = first_seed(FULL, lambda game: game.is_over)
    table = env(FULL)
    result = tg.Game.deal(seed, FULL).result
    table.reset(seed=seed)
    assert (table.agent_selection, allowed(table.last()[0])) == (f"player_{result.winner}", [ACTIONS.index("pass")])
    assert not any(table.terminations.values())
    with pytest.raises(tg.IllegalMove, match="already decided"):
        table.step(0)
    assert rewards_of(table, "steady") == result.totals != (0, 0, 0, 0)


def test_one_seed_gives_one_run_of_different_deals():
    def run(table):
        for seed in (5, None, None):
            table.reset(seed=seed)
            yield table.game.to_record()

    assert list(run(env())) == list(run(env()))
    assert len(set(run(env()))) == 3


def test_the_game_given_and_the_game_taken_are_copies_and_a_half_made_move_pickles():
    game = ending()
    table = take(at(game), "6-6")
    table.game.undo()
    assert take(pickle.loads(pickle.dumps(table)), "6-6", "play").game == take(table, "6-6", "play").game
    assert (len(game.history), len(table.game.history)) == (1, 2)


def test_a_bot_is_asked_once_for_each_move():
    moves = iter([tg.Move("discard", "6-6 4-2")])
    table = at(ending())

    def bot(view):
        return next(moves)

    for _ in range(3):
        table.step(table.action_of(bot))
    assert table.game.history[-1] == (1, "discard", tg.tiles("6-6 4-2"))


@every_rule_set
def test_a_policy_plays_the_same_as_a_bot_and_in_the_environment(rules):
    def policy(seen):
        actions = allowed(seen)
        return actions[int(seen["observation"] @ np.arange(len(seen["observation"]))) % len(actions)]

    table = env(rules)
    game = tg.Game.deal(4, rules)
    bot = as_bot(policy)
    table.reset(seed=4)
    while not game.is_over:
        game.apply(bot(game.view(game.to_play)))
    while not table.terminations["player_0"]:
        table.step(policy(table.last()[0]))
    assert table.game == game


def test_the_arena_knows_a_policy_by_its_name():
    def lowest(seen):
        return allowed(seen)[-1]

    assert tg.bots.arena(as_bot(lowest), hands=8, processes=1).standings[0].bot == "lowest"
    with pytest.raises(tg.bots.BotError, match="Action 23 .pass. is not allowed"):
        tg.bots.arena(as_bot(lambda seen: 23), hands=8, processes=1)


def test_text_shows_the_hand_and_a_terminal_gets_each_line_once(capsys):
    render_test(env)
    text = env(render_mode="ansi")
    human = env(render_mode="human")
    capsys.readouterr()
    for table in (text, human):
        table.reset(options={"game": ending()})
        take(table, "6-6")
    assert text.render().endswith("South is to play. Chosen so far: 6-6.")
    assert rewards_of(text, "greedy") == rewards_of(human, "greedy")
    printed = [line for line in capsys.readouterr().out.splitlines() if line and not line.endswith("is to play.")]
    assert printed == [line for line in text.render().splitlines() if line]


def test_a_notebook_gets_one_drawing_that_keeps_up(monkeypatch):
    drawings = []

    def display(game, display_id):
        drawings.append(frames := [game._repr_html_()])
        return SimpleNamespace(update=lambda game: frames.append(game._repr_html_()))

    monkeypatch.setitem(sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: SimpleNamespace(kernel=True)))
    monkeypatch.setitem(sys.modules, "IPython.display", SimpleNamespace(display=display))
    table = env(render_mode="human")
    table.reset(options={"game": ending()})
    take(table, "6-6", "6-6", "play").render()
    before = ending()._repr_html_()
    after = table.game._repr_html_()
    assert drawings == [[before, after], [after]]


def finished():
    rewards_of(table := at(ending()), "steady")
    return table


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: env("hong-kang"), "hong-kong"),
        (lambda: env(render_mode="rgb_array"), "'ansi' or 'human'"),
        (lambda: env().reset(seed=1.5), "A seed is"),
        (lambda: env().reset(options="game"), "options must be a dict"),
        (lambda: env().reset(options={"game": "6-6"}), "must be a Game"),
        (lambda: env().reset(options={"game": tg.Game.deal(1, "basic")}), "not one under basic"),
        (lambda: env().observe("player_4"), "The agent must be"),
        *[(lambda bad=bad: env().step(bad), "from 0 to 29") for bad in (30, -1, None, "6-6", 1.0, True)],
        (lambda: finished().step(None), "The hand is over"),
        (lambda: env().action_of(3), "A bot is a name"),
        (lambda: env().action_of("stedy"), "Did you mean 'steady'"),
        (lambda: env().action_of(lambda view: None), "is not a move"),
        (lambda: take(at(ending()), "4-2").action_of("greedy"), "4-2 has already been chosen"),
        (lambda: as_bot("steady"), "A policy is a function"),
        (lambda: as_bot(lambda seen: 0)(ending().view(0)), "not to play"),
        (lambda: actions_of("6-6"), "is not a move"),
        (lambda: observe(ending()), "Give a seat's view"),
        (lambda: observe(ending().view(1), "5-5"), "does not hold"),
    ],
)
def test_a_mistake_is_named(mistake, words):
    with pytest.raises(tg.TienGowError, match=words):
        mistake()


def test_it_loads_only_on_demand_and_says_how_to_install_it():
    code = "import sys; sys.modules['pettingzoo'] = None; import tiengow as tg; print('numpy' in sys.modules); tg.env"
    run = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert run.stdout.split() == ["False"]
    assert run.stderr.count("Traceback") == 1
    assert re.fullmatch(r'ImportError: .* pip install "\.\[env\]"\.', run.stderr.splitlines()[-1])
    assert [name for name in package_files() if name.startswith("tiengow/env")] == []


def test_khorol_s_tiles_take_the_first_numbers_and_are_never_taken_for_dominoes():
    view = tg.Game(["Rat", "Ox", "Dog", "Pig"], rules="khorol", stacks=[5, 3, 3, 3]).view(0)
    assert allowed(observe(view)) == [5] and actions_of(tg.Move("play", "Rat")) == [5, 21]
    with pytest.raises(tg.NotationError, match="3-3 is not a tile of Khorol"):
        observe(view, "3-3")
