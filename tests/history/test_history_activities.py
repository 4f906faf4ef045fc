"""The history chapters' activities, and what they claim of the engine."""

import json
import pickle
import re
from fractions import Fraction
from itertools import product

import pytest
from bs4 import BeautifulSoup

import tiengow as tg
from tests.markup import words
from tests.project import ROOT
from tiengow import dice, figures
from tiengow.activities import CulinsBowl, DiceToTiles, FamilyMap, Likenesses, PipLore, ThenAndNow, Timeline
from tiengow.activities.history.culins_round import SILENCES
from tiengow.figures.history.places import PLACES
from tiengow.figures.history.timeline import EVENTS
from tiengow.widgets import show

READINGS = [dict(zip(SILENCES, each, strict=True)) for each in product(*(s.readings for s in SILENCES.values()))]


def found(activity, selector):
    return BeautifulSoup(activity.html(), "html.parser").select(selector)


def texts(activity, selector):
    return [" ".join(each.get_text().split()) for each in found(activity, selector)]


def sit(bowl, rules, until="Sit down again"):
    """Go on until some words show, choosing these rules. Gives the prompts on the way."""
    prompts = []
    while until not in words(bowl.html()):
        prompts += texts(bowl, ".tg-prompt")
        for asked in found(bowl, "[data-action=rule]")[:1]:
            option = asked["data-value"].partition("=")[0]
            bowl.send("rule", f"{option}={rules[option]}")
        assert not bowl.send("next").problem
    return prompts


def scores(bowl):
    return [int(each.split()[0].replace("−", "-")) for each in texts(bowl, ".tg-sitters > li > b")]


@pytest.mark.parametrize("rules", READINGS, ids=lambda rules: " ".join(rules.values()))
def test_the_bowl_plays_and_prices_the_rules_that_are_chosen(rules):
    bowl = CulinsBowl()
    prompts = sit(bowl, rules)
    assert ("Ho throws “fú t'au”." in prompts) == (rules["throwers"] == "all")
    assert prompts[-1] == f"{'Kit' if rules['passes'] == 'paid' else 'Mei'} throws “kau”."
    edge = dice.banker_edge(rules["tie"], throwers=rules["throwers"], players=5)
    exactly, shown = re.search(r"(Exactly )?([\d./]+) of a point", bowl.html()).groups()
    assert Fraction(shown) == (edge if exactly else round(edge, 5))
    game = dice.Game(5, **rules)
    for prompt in prompts:
        if thrown := re.search("throws? “(.*)”", prompt):
            game.throw({"pát": "5-3", "kau": "6-3"}.get(thrown[1], thrown[1]))
    assert scores(bowl.send("back")) == list(game.totals)


def test_every_choice_moves_a_figure():
    for option, silence in SILENCES.items():
        bowl = CulinsBowl()
        sit(bowl, READINGS[0])
        figures_for = {tuple(texts(bowl.send("rule", f"{option}={each}"), ".tg-gains b")) for each in silence.readings}
        assert len(figures_for) == 2
    assert "rises from 1.1 to 12.0" in CulinsBowl().send("rule", "tie=banker").effects.say


def test_the_bowl_waits_for_a_choice_and_a_late_change_reaches_back():
    bowl = CulinsBowl()
    sit(bowl, {}, until="Culin is silent")
    assert "choose an answer" in bowl.send("next").problem
    sit(bowl, READINGS[0])
    bowl.send("rule", "tie=banker").send("rule", "throwers=until-beaten")
    prompts = [texts(bowl.send("back"), ".tg-prompt")[0] for _ in range(6)]
    assert not any(prompt.startswith("Ho") for prompt in prompts)
    assert (prompts[-1], scores(bowl)) == ("Kit throws “múi”. Who wins a tie?", [2, -1, -1, 0, 0])
    assert bowl.send("again").html() == CulinsBowl().html() == bowl.send("back").html()


def test_dice_become_the_set_piece_by_piece_or_all_at_once():
    one_by_one = DiceToTiles()
    at_once = DiceToTiles()
    counts = []
    for step in ("fold", "join", "double", "count"):
        one_by_one.send("step", step)
        for face in (*tg.FACES, *tg.FACES):  # a second tap changes nothing
            one_by_one.send("piece", str(face))
        assert found(one_by_one, ".tg-workbench") == found(at_once.send("step", step).send("rest"), ".tg-workbench")
        counts.append((len(found(at_once, ".tg-workbench > button:enabled")), *texts(at_once, ".tg-totals b")[1:]))
    assert counts == [(21, "21", "?", "?"), (21, "21", "21", "?"), (21, "21", "32", "?"), (21, "21", "32", "227")]
    assert sorted(each["aria-label"] for each in found(at_once, ".tg-tile > svg")) == sorted(map(tg.draw.label, tg.SET))


def test_a_piece_that_does_not_change_says_why():
    making = DiceToTiles()
    assert "nothing to fold" in making.send("piece", "4-4").effects.say
    assert "military, so the set has only one" in making.send("step", "double").send("piece", "6-3").effects.say
    assert texts(making, ".tg-totals b") == ["36", "21", "21", "?"]


def test_every_picture_name_is_drawn_and_called_a_guess():
    names = Likenesses()
    drawings = set()
    for tile in tg.CIVIL[3:]:
        assert "Our guess" in names.send("tile", str(tile)).effects.say
        [picture] = found(names, ".tg-sketch")
        assert picture["aria-label"].startswith("Our drawing") and tg.draw.label(tile) in picture["aria-label"]
        drawings.add(picture.select_one(".tg-sketched path")["d"])
    assert len(drawings) == 8
    assert "Tiger's Head 6-5" in figures.likeness("Axe")
    with pytest.raises(tg.TienGowError, match="Did you mean 'Goose'"):
        figures.likeness("Gose")


def test_matching_gives_reasons_keeps_its_place_and_gives_no_answer_away():
    widget = show(Likenesses()).send("mode", "match")
    names = widget.activity
    for done in range(8):
        name = re.fullmatch(r"Which tile is the (.*)\?", texts(names, ".tg-prompt")[0])[1]
        right = tg.tile(name)
        assert not any(each["aria-label"].startswith(right.name) for each in found(names, ".tg-hand > button"))
        widget.send("tile", "3-3" if str(right) != "3-3" else "2-2").send("next")
        assert "do not fit" in texts(names, ".tg-wrong")[0]
        widget.send("tile", str(right)).send("mode", "see").send("mode", "match")
        assert f"{done + 1} of 8 matched" in names.html()
        widget.send("next")
    assert [each["right"] for each in widget.answers] == [False, True] * 8
    assert "0 of 8 matched" in names.html()


@pytest.mark.parametrize(("name", "pips"), [("Heaven", 24), ("Earth", 4), ("Man", 16), ("Harmony", 8)])
def test_each_pip_of_a_pair_is_counted(name, pips):
    lore = PipLore().send("count", name)
    assert texts(lore, ".tg-counted > text") == [str(at + 1) for at in range(pips)]
    assert f"has {pips} pips. Lore says" in lore.effects.say


def test_the_whole_set_has_a_star_for_each_pip():
    [stars] = found(PipLore().send("count", "The whole set"), ".tg-night > path")
    assert stars["d"].count("M") == 227


def test_the_timeline_is_in_order_and_each_event_has_its_kind_and_a_source():
    assert [event.years for event in EVENTS] == sorted(event.years for event in EVENTS)
    dates = Timeline()
    for event, line in zip(EVENTS, found(dates, ".tg-events > li"), strict=True):
        assert event.kind.title() in line.summary.text and line.select("details > div a[href^=http]")
        assert str(event.years[0]) in event.when
    assert texts(dates.send("kind", "legend"), ".tg-when b") == ["1112", "1120"]
    assert len(found(dates.send("unfold", "open"), "details[open]")) == 2


def test_the_trick_changes_hands_and_each_wrong_seat_has_its_reason():
    trick = ThenAndNow()
    for rules, winner, suits in (("hong-kong", 0, "武武文文"), ("pan-1610", 2, "夷夷華華")):
        assert "".join(texts(trick.send("era", rules), ".tg-eras [lang]")) == suits
        said = [texts(trick.send("seat", str(seat)), ".tg-note")[0] for seat in range(4)]
        assert [each.startswith("Not") for each in said] == [seat != winner for seat in range(4)]
    assert said[0] == "Not East. In Pan Zhiheng's game, the Heaven pair beats the pair of Nines."
    assert texts(trick, ".tg-totals b") == ["East", "West"]


def test_each_place_leads_to_a_chapter_in_the_book_and_the_map_is_credited():
    places = FamilyMap()
    assert "Natural Earth" in places.html() and "its chapter" not in places.html()
    places.site = "/"
    for name in PLACES:
        [link] = found(places.send("place", name), "a[href^='/']")
        assert (ROOT / link["href"][1:]).with_suffix(".ipynb").is_file()


@pytest.mark.parametrize("kind", [CulinsBowl, DiceToTiles, FamilyMap, Likenesses, PipLore, ThenAndNow, Timeline])
def test_nonsense_is_refused_and_changes_nothing(kind):
    activity = kind()
    for action in {each["data-action"] for each in found(activity, "[data-value]")}:
        assert activity.send(action, "<b>").problem and "<b>'" not in activity.html()
    assert pickle.loads(pickle.dumps(activity)).render() == kind().render()


def test_the_part_has_one_quiz_and_it_comes_last():
    names = re.findall(r"file: (notebooks/history/\S+)", (ROOT / "_toc.yml").read_text(encoding="utf-8"))
    cells = [cell for name in names for cell in json.loads((ROOT / f"{name}.ipynb").read_bytes())["cells"]]
    shown = re.findall(r"show\((\w+)\(", "".join(line for cell in cells for line in cell["source"]))
    assert shown.index("HistoryQuiz") == len(shown) - 1 and len(set(shown)) > 5
