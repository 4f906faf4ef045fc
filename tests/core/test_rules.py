import dataclasses
import subprocess
import sys

import pytest

import tiengow as tg

ODD = tg.Rules(must_beat=True, empty_hand=4, eight_singles=(), instant_wins=["no-red", "one-red"])


@pytest.mark.parametrize("rules", [*map(tg.Rules.named, tg.Rules.names()), ODD, tg.Rules.named("Pan 1610", players=3)])
def test_rules_come_back_from_their_text_and_their_repr(rules):
    assert tg.Rules.from_text(rules.to_text()) == eval(repr(rules), vars(tg)) == rules


def test_rules_are_frozen_values():
    assert {tg.Rules(), tg.Rules.named("hong-kong"), ODD.replace(**dataclasses.asdict(tg.Rules()))} == {tg.Rules()}
    assert ODD.to_text() == "hong-kong, must_beat=yes, empty_hand=4, eight_singles=none, instant_wins=one-red+no-red"
    with pytest.raises(dataclasses.FrozenInstanceError):
        ODD.slams = False


@pytest.mark.parametrize(
    ("name", "changes", "words"),
    [
        ("hongkong", {}, "Did you mean 'hong-kong'"),
        ("basic", {"civil_supream": True}, "Did you mean 'civil_supreme'"),
        ("basic", {"slams": "no"}, "True or False"),
        ("basic", {"quad_finish": 0}, "from 1 to 100"),
        ("basic", {"supreme_bonus": 1.5}, "whole number"),
        ("basic", {"instant_wins": ["one red"]}, "Did you mean 'one-red'"),
        ("basic", {"players": 3}, "is for 4 players"),
        ("daaluu", {"civil_supreme": True}, "no meaning in Daaluu"),
    ],
)
def test_a_bad_option_names_its_cause(name, changes, words):
    with pytest.raises(tg.RulesError, match=words):
        tg.Rules.named(name, **changes)


def test_the_package_imports_only_the_standard_library():
    code = (
        "import sys; before = set(sys.modules); import tiengow as tg; tg.dice, tg.bots, tg.course, tg.draw;"
        "print(sorted({name.split('.')[0] for name in set(sys.modules) - before} - sys.stdlib_module_names))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "['tiengow']"
