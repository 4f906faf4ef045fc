"""The Gymnasium environment is the same hand that the bots would play, from one seat."""

import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.utils import TerminateIllegalWrapper

import tiengow as tg
from tiengow.env import ACTIONS, SingleSeat, actions_of, env, observe


@pytest.mark.filterwarnings("ignore:.*An action was refused")
@pytest.mark.parametrize("rules", ["hong-kong", "bagchen", "pan-1610, players=2"])
def test_gymnasium_accepts_it(rules):
    check_env(SingleSeat("greedy", rules), skip_render_check=True)


@pytest.mark.parametrize("rules", tg.Rules.names())
@pytest.mark.parametrize("seat", [0, 2])
def test_an_episode_is_the_hand_that_the_same_bots_play(rules, seat):
    opponents = ["greedy", "counter", "random"]
    table = SingleSeat(opponents, rules, seat=seat)
    steady = tg.bots.named("steady")
    for seed in range(3):
        seen, _ = table.reset(seed=seed)
        rewards = []
        done = False
        while not done:
            view = table.game.view(seat)
            assert (seen["observation"] == observe(view)["observation"]).all()
            for action in actions_of(steady(view)) if view.legal_moves() else [ACTIONS.index("pass")]:
                assert table.action_masks()[action] and seen["action_mask"][action]
                seen, reward, done, _, _ = table.step(action)
                rewards.append(reward)
        seats = [["steady", *opponents][(other - seat) % 4] for other in range(4)]
        assert table.game == tg.bots.play_out(tg.Game.deal(seed, rules), seats)
        assert rewards == [0] * (len(rewards) - 1) + [table.game.result.totals[seat]]
        with pytest.raises(tg.IllegalMove, match="over"):
            table.step(0)


def test_a_hand_that_another_seat_wins_at_the_deal_takes_one_pass():
    game = next(game for seed in range(999) if (game := tg.Game.deal(seed, "hong-kong-full")).is_over)
    seat = (game.result.winner + 1) % 4
    table = SingleSeat(rules=game.rules, seat=seat)
    seen, _ = table.reset(options={"game": game})
    assert seen["action_mask"].nonzero()[0].tolist() == [ACTIONS.index("pass")]
    assert table.step(ACTIONS.index("pass"))[1:3] == (game.result.totals[seat], True)


def test_a_forbidden_action_changes_nothing_and_is_explained():
    table = SingleSeat()
    before, _ = table.reset(options={"game": tg.Game.deal(1, banker=0)})
    with pytest.warns(UserWarning, match="refused"):
        after, reward, done, _, info = table.step(ACTIONS.index("discard"))
    assert (before["observation"] == after["observation"]).all() and not (reward or done)
    assert "face up" in info["refused"]
    with pytest.raises(tg.RulesError, match="a list of 3 bots"):
        SingleSeat(["steady"] * 4)


def test_render_with_no_mode_only_warns():
    with pytest.warns(UserWarning, match="no render mode"):
        assert env().render() is None


def test_a_bot_has_no_action_once_a_wrapper_has_ended_the_hand():
    table = TerminateIllegalWrapper(env(), illegal_reward=-1)
    table.reset(seed=1)
    table.last()
    table.step(ACTIONS.index("discard"))
    for _ in table.agent_iter():
        assert table.action_of("steady") is None
        table.step(None)
    assert not table.agents
