import json
from pathlib import Path

import pytest

import tiengow as tg
from tiengow import course
from tiengow.course.practice import drills, progress

SAMPLE = (Path(__file__).parents[1] / "samples" / "progress-1.json").read_text(encoding="utf-8")
FIRST = course.levels()[0]


def file(items, version=1):
    return json.dumps({"format": "tiengow-progress", "version": version, "items": items})


def test_the_sample_opens_and_is_written_back():
    store = {}
    assert progress.merge(store, SAMPLE) == len(store) > 150
    assert progress.export(store) == SAMPLE


def test_no_level_of_the_sample_has_been_renamed():
    kept = {key.removeprefix("level/") for key in json.loads(SAMPLE)["items"] if key.startswith("level/")}
    assert kept <= {level.id for level in course.levels()}


def test_every_level_and_puzzle_is_exported():
    store = {f"puzzle/{puzzle.id}": "1" for puzzle in course.puzzles()}
    for level in course.levels():
        progress.record(store, progress.key_of(level), slips=1)
    assert json.loads(progress.export(store | {"table/game": "private"}))["items"] == store


def test_a_worse_result_never_replaces_a_better():
    store = {}
    for slips, best in ((5, 1), (0, 3), (1, 3)):
        progress.record(store, progress.key_of(FIRST), slips)
        assert progress.stars(store, FIRST) == best


def test_import_merges():
    store = {"level/a/b": "3", "level/a/c": "1", "run/wins": "9", "setting/names": "english", "puzzle/here": "1"}
    other = {"level/a/b": "1", "level/a/c": "2", "run/wins": "12", "setting/names": "simplified", "puzzle/there": "1"}
    assert progress.merge(store, file(other)) == 4
    assert store == other | {"level/a/b": "3", "puzzle/here": "1"}


def test_a_file_saved_again_by_an_editor_opens():
    assert progress.merge({}, "\ufeff\r\n" + SAMPLE.replace("\n", "\r\n")) == progress.merge({}, SAMPLE)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("name,score", "not a Tien Gow progress file"),
        ("[" * 50_000, "not a Tien Gow progress file"),
        (SAMPLE[:200], "cut short at line"),
        (file({}, version=3), "newer"),
        (file({}, version="1"), "version number"),
        (file([]), "its items"),
        (file({"level/a/b": "3", "level/a/c": "9"}), "'level/a/c' cannot be '9'"),
        (file({"table/game": "1"}), "'table/game'"),
        (file({f"puzzle/{number}": "1" for number in range(2001)}), "limit is 2,000"),
        (" " * 200_001, "at most 200,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_named_and_changes_nothing(text, cause):
    store = {"puzzle/here": "1"}
    with pytest.raises(tg.NotationError, match=cause):
        progress.merge(store, text)
    assert store == {"puzzle/here": "1"}


@pytest.mark.parametrize(
    "value", ["", "0", "4", "-1", "33", "3\n", "³", "３", "null", "<b>", "9" * 5000], ids=lambda value: ascii(value[:5])
)
def test_a_corrupt_value_is_no_progress(value):
    assert progress.stars({f"level/{FIRST.id}": value}, FIRST) == 0


def test_reset_keeps_settings_and_games():
    store = {"table/game": "x"}
    progress.merge(store, SAMPLE)
    progress.reset(store)
    assert sorted(store) == ["setting/badges", "setting/names", "table/game"]


def test_what_a_newer_release_stored_outlasts_a_star_an_import_a_drill_and_a_reset():
    newer = {
        f"level/{FIRST.id}": "4",
        "level/later-stage/one": "3",
        "puzzle/later": "1",
        "run/wins": '{"best": 3}',
        "run/later": "7",
        "missed/names/tap-6-1": "5",
        "setting/names": "jyutping",
        "streak/days": "12",
    }
    store = dict(newer)
    progress.record(store, progress.key_of(FIRST), slips=0)
    progress.merge(store, SAMPLE)
    for clean in (False, True):
        drills.Deck("names").note(store, "tap-6-1", clean=clean)
    assert newer.items() < store.items()
    progress.reset(store)
    assert store == newer | {"setting/badges": "on"}
