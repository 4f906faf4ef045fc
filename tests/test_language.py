"""A made-up language, in which every Latin letter of every template is another: any that is left was never marked."""

import ast
import gettext
import io
import pickle
import re
import threading
from html import unescape
from random import Random
from string import Formatter, ascii_letters

import pytest
from babel.messages import mofile

import tiengow as tg
from tests.project import ROOT
from tiengow.activities import Calculator, FirstHand, HouseRules, Replay, Table
from tiengow.core.language import translated, use_catalogue
from tiengow.core.seats import YOU
from tiengow.site.publish import catalogues

FULL_WIDTH = {ord(letter): ord(letter) + 0xFEE0 for letter in ascii_letters}
MARKERS = {"gettext": [0], "ngettext": [0, 1], "N_": [0], "pgettext": [1], "NP_": [1]}
# Readings, records and rules as they are typed are the same in every language.
NOT_WORDS = r"(?s)<(pre|code|textarea|i)\b[^>]*>.*?</\1>|<span lang=\"zh-Han[ts]\">[^<]*</span> <small>[^<]*</small>"
CODES = r"tien-gow-\w+\.txt|(hong-kong|basic|starter)[\w-]*(, \w+=[\w+-]+)+"
RULE_SETS = [*tg.Rules.names(), "hong-kong, must_beat=yes"]


def disguised(template):
    parts = re.split(r"(\{[^}]*\})", template)
    return "".join(part if at % 2 else part.translate(FULL_WIDTH) for at, part in enumerate(parts))


def forms(message):
    return message.id if message.pluralizable else (message.id,)


@pytest.fixture(scope="module")
def messages():
    """What the package's Python says."""
    found = catalogues.english(ROOT)
    for message in list(found)[1:]:
        if not any(file.endswith(".py") for file, _ in message.locations):
            found.delete(message.id, message.context)
    return found


@pytest.fixture(scope="module")
def made_up(messages):
    for message in list(messages)[1:]:
        message.string = tuple(map(disguised, message.id)) if message.pluralizable else disguised(message.id)
    mofile.write_mo(compiled := io.BytesIO(), messages)
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def unmarked(*texts):
    return {text for text in texts if re.search("[A-Za-z]", re.sub(CODES, "", text))}


def said_in(html):
    """All that a page shows or speaks."""
    html = re.sub(NOT_WORDS, "", html)
    spoken = re.findall(r' (?:aria-label|placeholder|data-rank)="([^"]*)"', html)
    return {unescape(text) for text in {*re.split("<[^>]*>", html), *spoken}}


class Player:
    """Uses an activity, and notes what it hears and the controls that it is offered."""

    def __init__(self, activity):
        self.activity = activity
        self.heard = {translated(activity.title)}
        self.offered = []
        activity.site = "https://example.org/"
        self.send("start")

    def send(self, action, value="", **fields):
        self.html = self.activity.send(action, value, **fields).html()
        self.heard |= {self.activity.effects.say, *said_in(self.html)}
        self.controls = re.findall(r'data-action="([\w-]+)"(?: data-value="([^"]*)")?( data-primary)?', self.html)
        self.offered.append(self.controls)
        return self

    def offers(self, action):
        return [value for each, value, _ in self.controls if each == action]

    def unmarked(self):
        return unmarked(*self.heard)


def played_at_the_table(rules, people=1):
    player = Player(Table(rules, seed=3))
    rng = Random(1)
    player.send("menu").send("deal", people=str(people), code="3")
    while not player.offers("settle"):
        if waiting := next((action for action in ("step", "show") if player.offers(action)), None):
            player.send(waiting)
        elif player.offers("answer"):
            player.send("answer", player.offers("answer")[-1])
        else:
            player.send("move", "play")  # with nothing chosen, or with the last tile
            if player.activity.problem:
                moved_by(player, rng)
    return player


def moved_by(player, rng):
    turns = player.activity.turns
    if len(turns.hand) <= 8:
        player.send("hint").send("worth")
    player.send("ranks").send("ranks")
    move = rng.choice(turns.game.legal_moves())
    wanted = [turns.hand.index(tile) + move.tiles[:at].count(tile) for at, tile in enumerate(move.tiles)]
    for at in [*turns.chosen.places, *wanted]:
        player.send("pick", str(at))
    if player.offers("more-leads"):
        player.send("more-leads")
    if turns.why_illegal(tg.Move("play", move.tiles)):
        player.send("move", "play")
    player.send("move", move.verb)


def kept_score(rules):
    player = Player(Calculator(rules)).send("add").send("name", name1="美")
    for stacks, ending in (("00001123", ""), ("00001112", "capture"), ("00000000", "supreme"), ("00011123", "low")):
        for seat in stacks:
            player.send("more", seat)
        player.send("winner", "0").send("ending", ending).send("captured", "0").send("captured", "1")
        player.send("slam", "small").send("slam", "grand").send("bonus", "2 quadruple").send("unbonus", "0").send("add")
    assert len(player.activity.sheet.entries) == 4
    if player.activity.sheet.hand.rules.instant_wins:
        player.send("ending", "one-red").send("winner", "2").send("add")
    player.send("rules", "starter")
    player.send("open", "0").send("fewer", "0").send("more", "1").send("winner", "1").send("add")
    player.send("open", "1").send("cancel").send("undo").send("remove").send("restore", "2")
    return player.send("new").send("new", "no").send("link", "rules.1.x").send("new").send("new", "yes")


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_hand_is_played_settled_and_replayed_with_no_unmarked_word(made_up, rules):
    with use_catalogue(made_up):
        player = played_at_the_table(rules)
        game = player.activity.turns.game
        player.send("settle").send("share", "hand").send("save", "match").send("next").send("undo")
        player.send("menu").send("share", "deal").send("open").send("deal", code="4").send("menu")
        replay = Player(Replay()).send("code").send("open", game.to_record())
        for _ in game.history:
            replay.send("next")
        assert player.unmarked() | replay.send("seat", "0").unmarked() == set()


@pytest.mark.slow
def test_so_are_a_shared_screen_a_review_and_a_second_try(made_up):
    with use_catalogue(made_up):
        player = played_at_the_table("hong-kong", people=4).send("settle")
        for seat in player.offers("review"):
            player.send("review", seat)
            while player.activity.effects.later:
                player.send("weigh")
            if player.offers("retry"):
                break
        assert player.offers("retry")
        assert player.send("retry", "0").send("leave").unmarked() == set()


def test_so_is_a_hand_of_ones_own(made_up):
    with use_catalogue(made_up):
        player = Player(Replay()).send("mode", "own").send("begin", hand="66")
        player.send("begin", hand="66 66 33 64 51 54 43 21", banker="2").send("enter", "65").send("enter", "61")
        assert player.send("enter", "-").offers("enter") and player.unmarked() - {"discard"} == set()


@pytest.mark.slow
@pytest.mark.parametrize("astray", [False, True])
def test_so_are_the_guided_hands(made_up, astray):
    with use_catalogue(made_up):
        player = Player(FirstHand())
        rng = Random(3)
        for _ in range(3):
            player.send("menu").send("back").send("begin")
            while not player.offers("settle"):
                if waiting := next((action for action in ("step", "insist") if player.offers(action)), None):
                    player.send(waiting)
                elif astray:
                    moved_by(player, rng)
                else:
                    player.send("hint")
                    player.send(
                        "move", next(value for action, value, main in player.controls if action == "move" and main)
                    )
            player.send("settle")
            while player.offers("pay"):
                for choice in player.offers("pay"):
                    player.send("pay", choice)
                player.send("paid")
            player.send("next")
        assert player.unmarked() == set()


@pytest.mark.parametrize("rules", ["hong-kong", "hong-kong-full", "pagat"])
def test_a_score_is_kept_with_no_unmarked_word(made_up, rules):
    with use_catalogue(made_up):
        player = kept_score(rules)
        assert player.unmarked() == set()


def test_house_rules_are_picked_with_no_unmarked_word(made_up):
    with use_catalogue(made_up):
        player = Player(HouseRules())
        for answer in player.offers("answer"):
            player.send("answer", answer)
        player.send("copy", "table").send("named", "basic").send("open", link="#").send("open", link="daaluu")
        assert player.unmarked() == set()


@pytest.mark.parametrize(
    "rules", ["hong-kong", "hong-kong-full", "basic", "starter", "pagat", "must_beat, bonus_on_last_trick"]
)
def test_a_rule_card_has_no_unmarked_word(made_up, rules):
    with use_catalogue(made_up):
        assert unmarked(*said_in(tg.figures.rule_card(rules))) == set()


@pytest.mark.slow
@pytest.mark.parametrize("rules", [*tg.Rules.names(), "pan-1610, heaven_beats_nine=yes"])
def test_no_verdict_hint_or_payment_has_an_unmarked_word(made_up, rules):
    rng = Random(2)
    said = []
    with use_catalogue(made_up):
        for seed in range(12):
            game = tg.Game.deal(seed, rules, term=2)
            ranking = game.ranking
            leads = [*game.ranking.combinations.values()]
            for best in rng.choices([*leads, *ranking.face_down_leads.values()], k=300):
                alike = [each.tiles for each in leads if len(each.tiles) == (len(best.tiles) or 1)]
                any_tiles = tg.Tiles(sorted(rng.sample(ranking.full_set, len(alike[0]))))
                said += [ranking.compare(tiles, best, best).text for tiles in (rng.choice(alike), any_tiles)]
            while not game.is_over:
                move = rng.choice(game.legal_moves())
                if seed < 2 and len(game.hands[game.to_play]) <= 8:
                    said.append(tg.bots.hint(game.view(game.to_play), samples=1, among=[move]).reason)
                game.apply(move)
            said += map(str, game.result.payments)
    assert unmarked(*said) == set()


def test_no_refusal_has_an_unmarked_word(made_up):
    def refused(call, *args, **kwargs):
        with pytest.raises(tg.TienGowError) as error:
            call(*args, **kwargs)
        return re.sub("'[^']*'|\\b(slams|players|empty_hand)\\b", "", str(error.value))  # what was typed, and options

    game = tg.Game(["6-6 5-5", "6-6 2-2", "1-1 3-3", "4-4 3-1"], stacks=[3, 3, 0, 0], rules="must_beat")
    typed = ["", "7-1", "6", "九", "天天", "紅頭七", "三六五", "6-6 " * 70, "天" * 3000]
    rules = ["basic, starter", "must beet", "empty hand", "slams=2", "empty hand 900", "bagchen, players=2", "hong-kon"]
    hands = [([1, 1, 1, 1], None), ([0, 8, 0, 0], None), ([1, 7, 0, 0], None), ([2, 6, 0, 0], "quadruple")]
    with use_catalogue(made_up):
        said = [refused(tg.tile, text) for text in typed] + [refused(tg.Rules.from_text, text) for text in rules]
        said += [refused(tg.settle, stacks, 0, finish=finish) for stacks, finish in hands]
        said += [refused(game.play, tiles) for tiles in ("", "1-1", "6-6 6-6", "6-6 5-5")]
        said += [refused(game.discard, "6-6"), refused(game.play, "6-6", 1), refused(game.undo)]
        game.play("5-5")
        said += [refused(game.discard, "2-2"), refused(game.play, "6-6 2-2")]
    assert unmarked(*said) == set()


def test_rarer_moves_are_told_with_no_unmarked_word(made_up):
    games = [tg.course.story()]
    for seed in range(6):
        games.append(game := tg.Game.deal(seed, "bagchen", names=["You", "", "", ""]))
        while not (game.trick or game.is_over):
            game.apply(game.legal_moves()[-1])
    assert any(game.view(0).swaps for game in games)
    with use_catalogue(made_up):
        for game in games:
            replay = Player(Replay(game.to_record()))
            for _ in game.history:
                replay.send("next")
            assert replay.unmarked() == set()


def test_the_dice_game_has_no_unmarked_word(made_up):
    game = tg.dice.Game(3, seed=1, points=[1, 2, 1])
    with use_catalogue(made_up):
        assert unmarked(*(game.throw().text for _ in range(100))) == set()


@pytest.mark.slow
@pytest.mark.parametrize("use", [lambda: played_at_the_table("bagchen"), lambda: kept_score("hong-kong")])
def test_the_language_changes_no_decision_and_nothing_that_is_stored(made_up, use):
    english = use()
    with use_catalogue(made_up):
        other = use()
    assert other.html != english.html
    assert other.offered == english.offered
    assert other.activity.store == english.activity.store != {}


@pytest.mark.parametrize("stage", ["scoring", "bagchen"])
def test_the_course_judges_alike_in_any_language(made_up, stage):
    def judged():
        tasks = [level.task for level in tg.course.levels(stage)]
        return [(answer, task.judge(answer).right) for task in tasks for answer in task.answers()]

    english = judged()
    with use_catalogue(made_up):
        assert judged() == english


def test_english_is_the_default_and_nothing_remembers_another_language(made_up):
    def shown():
        return str(game.result.payments[0]), tg.draw.tile("6-6")

    game = tg.course.story()
    elsewhere = []
    english = shown()
    with use_catalogue(made_up):
        assert all(map(str.__ne__, shown(), english))
        thread = threading.Thread(target=lambda: elsewhere.append(tg.combination("1-1").phrase))
        thread.start()
        thread.join()
    assert shown() == english
    assert elsewhere == ["Earth (1-1)"]


def test_the_readers_seat_is_marked_through_a_record_and_a_pickle():
    game = tg.Game.deal(1, names=["You", "Your aunt", "", ""])
    for again in (game, tg.Game.from_record(game.to_record()), pickle.loads(pickle.dumps(game))):
        assert [name is YOU for name in again.names] == [True, False, False, False]


def test_babel_finds_every_template_and_each_is_whole_with_named_fields(messages):
    written = set()
    for path in set((ROOT / "tiengow").rglob("*.py")) - {ROOT / "tiengow/core/language.py"}:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in MARKERS:
                written |= {ast.literal_eval(node.args[at]) for at in MARKERS[node.func.id]}
    assert {form for message in list(messages)[1:] for form in forms(message)} == written
    for template in written - {", "}:
        assert template == template.strip(" ,"), template
        assert all(name.isidentifier() for _, name, _, _ in Formatter().parse(template) if name is not None), template
