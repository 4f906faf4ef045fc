"""The catalogues, and the package speaking Chinese."""

import base64
import codecs
import gettext
import io
import json
import pickle
import re
import shutil
import threading
import warnings
import zlib

import pytest
from babel.messages import Catalog, mofile, pofile
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

import tiengow as tg
from tests import chinese
from tests import test_language as scripted
from tests.chinese import english_in
from tests.project import ROOT
from tiengow import translations
from tiengow.activities import Calculator, FirstHand, HouseRules, Replay, Table
from tiengow.cli import main
from tiengow.core import names
from tiengow.core.language import N_, ngettext, translated, use_catalogue
from tiengow.figures import rule_card
from tiengow.site.publish import build, catalogues, passages
from tiengow.site.publish.runtime import package_files
from tiengow.site.worker.page import Page
from tiengow.translations import editions

CHINESE = "zh-Hant"
SITE = "https://example.org/"


@pytest.mark.parametrize("tag", editions.TRANSLATIONS)
def test_no_translation_has_other_fields_than_its_english(tag):
    faults = catalogues.faults(catalogues.load(tag), catalogues.english(ROOT))
    assert [text for kind, text in faults if kind == catalogues.BROKEN] == []
    if faults:
        warnings.warn(f"{tag} has {len(faults)} messages to mend. `tiengow translate` lists them.", stacklevel=1)


@pytest.fixture
def half_translated(tmp_path, monkeypatch):
    """The Chinese catalogue, up to date but with every other translation blank. Gives a function that edits it."""
    shutil.copy(translations.path(CHINESE), tmp_path)
    monkeypatch.setattr(translations, "FOLDER", tmp_path)
    catalogue = catalogues.update(CHINESE, catalogues.english(ROOT))
    for message in list(catalogue)[1::2]:
        message.string = ("",) if message.pluralizable else ""

    def forget():
        for cached in (translations.usable_messages, translations._load, chinese.untranslated_words):
            cached.cache_clear()

    def edit(english, string, context=None, flags=()):
        message = catalogue.get(english, context)
        message.string = string
        message.flags = set(flags)
        with translations.path(CHINESE).open("wb") as file:
            pofile.write_po(file, catalogue)
        forget()

    edit("Try again", "再試一次")
    yield edit
    forget()


def test_half_a_language_plays_with_english_for_the_rest(half_translated):
    half_translated("{count} stack", ("",))
    with tg.language(CHINESE):
        said = scripted.said_in(guided().html)
        assert ngettext("{count} stack", "{count} stacks", 3) == "3 stacks"
    assert re.search("[\u3400-\u9fff]{4}", "".join(said)) and re.search("[a-z]+ [a-z]+", "".join(said))
    assert english_in(*said, "Aardvarks were never marked") == {"Aardvarks were never marked"}


@pytest.mark.slow
def test_half_a_language_fails_only_the_release_check(half_translated, capsys):
    before = translations.path(CHINESE).read_bytes()
    assert main(["translate", "--check"]) == 1
    assert translations.path(CHINESE).read_bytes() == before
    assert main(["translate"]) == 0
    assert "Missing: " in capsys.readouterr().out
    build._report_translations(strict=True)
    assert re.fullmatch(r"zh_Hant.po: [\d,]+ messages to mend \(.*missing \d+.*\n", capsys.readouterr().out)


def test_a_whole_language_passes_the_release_check(half_translated, capsys):
    catalogue = catalogues.load(CHINESE)
    for message in list(catalogue)[1:]:
        message.string = message.id[-1:] if message.pluralizable else message.id
        message.flags = set()
    with translations.path(CHINESE).open("wb") as file:
        pofile.write_po(file, catalogue)
    assert main(["translate", "--check"]) == 0
    assert capsys.readouterr().out == "zh_Hant.po: complete.\n"


@pytest.mark.slow
def test_a_translation_with_other_fields_is_an_error_but_crashes_nothing(half_translated, capsys, tmp_path):
    for broken in ("{lnik}（英文）", "{link（英文）", "{link!z}（英文）", "{link.x}", "{link}{}"):
        half_translated("{link} (in English)", broken)
        with tg.language(CHINESE):
            assert translated(N_("{link} (in English)", link="A")) == "A (in English)"
    assert main(["translate"]) == 1
    capsys.readouterr()
    assert main(["build", "--out", str(tmp_path)]) == 1
    assert "Fields differ: {link} (in English)" in capsys.readouterr().out


@pytest.mark.parametrize(
    "english, context, given, fault",
    [
        ("Beat {best}.", None, {"string": "打{best}。"}, None),
        ("Beat {best}.", None, {"string": ""}, "Missing"),
        ("Beat {best}.", None, {"string": "打{best}。", "flags": ["fuzzy"]}, "Stale"),
        ("Beat {best}.", None, {"string": "打{best}。", "locations": [("other.js", 0)]}, "Moved"),
        ("Beat {best}.", None, {"string": "打。"}, "Fields differ"),
        ("Beat {best}.", None, {"string": "打{bset}。"}, "Fields differ"),
        ("Beat {best}.", None, {"string": "打{best。"}, "Fields differ"),
        ("Copy* it*", None, {"string": "複製*它"}, "Fields differ"),
        ("See [it](rules.md).", "page", {"string": "見[規則](rules.md)。"}, None),
        ("See [it](rules.md).", "page", {"string": "見[規則]（rules.md）。"}, "Fields differ"),
    ],
)
def test_each_kind_of_fault_is_named(english, context, given, fault):
    wanted = Catalog()
    catalogue = Catalog()
    wanted.add(english, context=context)
    catalogue.add(english, context=context, **given)
    assert catalogues.faults(catalogue, wanted) == ([(fault, english)] if fault else [])


def test_a_changed_sentence_keeps_its_old_translation_as_stale_and_is_not_shown(tmp_path, monkeypatch):
    monkeypatch.setattr(translations, "FOLDER", tmp_path)
    before = Catalog()
    after = Catalog()
    before.add("A loser pays five points.")
    after.add("A loser pays four points.")
    catalogues.update("fr", before)
    path = tmp_path / "fr.po"
    path.write_text(path.read_text("utf-8").replace('points."\nmsgstr ""', 'points."\nmsgstr "Cinq."'), "utf-8")
    assert catalogues.faults(catalogues.update("fr", before), after) == [
        ("Unused", "A loser pays five points."),
        ("Missing", "A loser pays four points."),
    ]
    assert catalogues.faults(catalogues.update("fr", after), after) == [("Stale", "A loser pays four points.")]
    assert "Cinq" in path.read_text("utf-8") and b"Cinq" not in translations.compiled("fr")
    catalogues.update("fr", after)
    assert "# |" not in path.read_text("utf-8")  # the former English has not become a translator's comment


def test_a_page_is_cut_into_whole_passages_and_its_directives_are_left_alone():
    page = "# Title\n\nOne\nparagraph.\n\n- An item\n  that wraps\n- Two\n\n| Key | Does |\n|---|---|\n| P | Plays |\n"
    page += "\n```{activity} Table\nname: play\n```\n\n:::{grid-item-card} Card\n:link: play\nIts text.\n:::\n"
    expected = ["Title", "One paragraph.", "An item that wraps", "Two", "Key", "Does", "Plays", "Card", "Its text."]
    assert passages.find(page) == expected


def test_sphinx_translates_each_passage_that_is_found_and_leaves_the_rest(half_translated, tmp_path, monkeypatch):
    half_translated("The deal", "派|牌", "page")
    half_translated("The tiles", "", "page")
    half_translated("Leading", "先出", "page", ["fuzzy"])
    page = "# The deal\n\n- The tiles\n  - The deal\n\n  The\n  deal\n\n> The\n> deal\n\n"
    page += "| The deal | Leading | The deal too |\n|-|-|-|\n\n~~~\nThe deal\n~~~\n"
    settings = "extensions = ['myst_parser', 'tiengow.site.publish.editions']\nroot_doc = 'book/editions/index'\n"
    settings += "def setup(app): app.add_config_value('tiengow_draft', False, '')\n"
    book = tmp_path / "source"
    (book / "book/editions").mkdir(parents=True)
    (book / "book/editions/index.md").write_text(page, encoding="utf-8")
    (book / "conf.py").write_text(settings, encoding="utf-8")
    monkeypatch.setenv("TIENGOW_CACHE", str(tmp_path / "cache"))
    with docutils_namespace():
        app = Sphinx(book, book, tmp_path / "out", tmp_path / "doctrees", "dummy", status=None, warningiserror=True)
        app.build()
    (section,) = app.env.get_doctree("zh-hant/index")
    *prose, code = filter(None, section.astext().splitlines())
    assert prose == ["派|牌" if text == "The deal" else text for text in passages.find(page)]
    assert (prose.count("派|牌"), code) == (5, "The deal")
    assert section["ids"] == ["the-deal"]
    assert "派" not in app.env.get_doctree("book/editions/index").astext()


def all_the_chinese():
    return [translations.forms(message.string)[0] for message in catalogues.load(CHINESE) if message.id]


def test_the_chinese_has_its_own_punctuation_and_keeps_to_the_glossary():
    manual = (ROOT / "docs/languages.md").read_text(encoding="utf-8")
    glossary = dict(re.findall(r"(?m)^\| ([a-zA-Z -]+) \| ([\u3400-\u9fff]+) \|", manual))
    said = all_the_chinese()
    assert [text for text in said if re.search(r"[\u3400-\u9fff][,.;:?!]( |$)", text)] == []
    assert [word for word in glossary.values() if word not in "".join(said)] == []
    with tg.language(CHINESE):
        terms = {english: translated(term.english) for english, term in names.TERMS.items() if english in glossary}
    assert len(terms) > 10 and all(glossary[english] == word for english, word in terms.items() if word != english)


def test_tiles_and_sets_go_by_their_chinese_names_and_no_pair_by_its_tile_s():
    with tg.language(CHINESE):
        renamed = {
            str(tile): translated(tile.name) for tile in tg.FACES if translated(tile.name) != tile.names.traditional
        }
        called = {str(each): each.phrase for each in tg.leads()}
        mixed = [each for each in tg.leads() if len({tile.suit for tile in each.tiles}) == 2]
        assert all(each.phrase == each.chinese.replace("和", "鵝") for each in mixed)
    assert renamed == {"6-6": "天牌", "1-1": "地牌", "4-4": "人牌", "3-1": "鵝牌"}
    tiles = ["6-6", "6-6 6-6", "6-3", "6-3 5-4", "6-6 6-6 6-3 5-4", "4-2 2-1"]
    assert [called[each] for each in tiles] == ["天牌（6-6）", "雙天", "雜九（6-3）", "雜九對", "四天九", "至尊"]


def test_every_chinese_name_on_screen_can_be_typed():
    with tg.language(CHINESE):
        for lead in tg.leads():
            assert lead.tiles in tg.Rules().ranking().readings(translated(lead.name))
    assert tg.tile("三丁") == tg.tile("2-1")


@pytest.mark.parametrize(
    "wording",
    [
        "賀只乘",
        "包付",
        "大小與單張相同",
        "人可以打",
        "牌面向下的牌",
        "張牌桌",
        "被打",
        "^不要$",
        "}不要",
        "^對了",
        "連做 ",
        "單張天[^牌]",
        "[天地人和]配",
    ],
)
def test_the_chinese_avoids_wording_that_misleads(wording):
    assert [text for text in all_the_chinese() if re.search(wording, text)] == []


def test_the_chinese_card_gives_one_bonus_or_the_other():
    with tg.language(CHINESE):
        assert "收 2 分（先出至尊）或 4 分" in rule_card()


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: codecs.BOM_UTF8 + text,
        lambda text: text.replace(b"\n", b"\r\n"),
        lambda text: text.replace(b"Language: zh_Hant", b"Language: zh_HK"),
    ],
    ids=["byte-order mark", "CRLF", "another language in the header"],
)
def test_a_catalogue_works_however_an_editor_saved_it(saved, tmp_path):
    original = translations.path(CHINESE).read_bytes()
    (file := tmp_path / "zh_Hant.po").write_bytes(saved(original))
    assert file.read_bytes() != original
    mofile.write_mo(compiled := io.BytesIO(), translations.read(file))
    with use_catalogue(gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))):
        assert editions.local("book/play.html") == "zh-hant/play.html"
        assert translated(tg.tile("6-6").name) == "天牌"


@pytest.mark.parametrize(
    ("content", "cause"), [('msgid "天"'.encode("utf-16"), "not in UTF-8"), (b'msgid "a"\nmsgtext "b"', "keyword")]
)
def test_a_catalogue_that_cannot_be_read_is_named_with_the_cause(content, cause, tmp_path):
    (file := tmp_path / "zh_Hant.po").write_bytes(content)
    with pytest.raises(tg.TienGowError, match=f"zh_Hant.po.*{cause}"):
        translations.read(file)


def test_the_language_is_chosen_for_a_block_and_named_as_people_write_it():
    def said():
        return str(tg.combination("1-1").compare(tg.combination("6-6")))

    for tag in ("zh-Hant", "zh_hant"):
        with tg.language(tag):
            assert (said(), tg.tile("1-1").name) == ("地牌（1-1）小於天牌（6-6）。", "Earth")
            with tg.language("en"):
                assert said() == "Earth (1-1) ranks below Heaven (6-6)."
    assert said() == "Earth (1-1) ranks below Heaven (6-6)."
    for unknown in ("zh", "Chinese", None):
        with pytest.raises(tg.TienGowError, match="must be 'en' or 'zh-Hant'"):
            tg.language(unknown)


def test_a_widget_keeps_the_language_that_it_was_made_in():
    with tg.language(CHINESE):
        widget = tg.widgets.show(Table(seed=3))
    click = threading.Thread(target=widget.send, args=["menu"])  # as JupyterLab delivers one
    click.start()
    click.join()
    assert "返回牌桌" in widget.html and "返回牌桌" in widget._snapshot()["text/plain"]
    assert (widget._title, widget._words["words"]["Try again"]) == ("牌桌", "再試一次")
    assert "Menu" in tg.widgets.show(Table(seed=3)).html


def guided():
    player = scripted.Player(FirstHand()).send("begin")
    while not player.offers("settle"):
        if player.offers("step"):
            player.send("step")
        else:
            player.send("hint")
            player.send("move", next(value for action, value, main in player.controls if action == "move" and main))
    return player.send("settle").send("pay", "0").send("pay", "1")


def reviewed():
    player = scripted.played_at_the_table("hong-kong").send("settle").send("save", "hand").send("review", "0")
    while player.activity.effects.later:
        player.send("weigh")
    assert player.offers("retry")


def unreadable():
    table = Table(name="x")
    table.store["table/x"] = "{"
    assert scripted.Player(table).offers("afresh")


@pytest.mark.slow
@pytest.mark.parametrize(
    "use",
    [
        guided,
        reviewed,
        unreadable,
        lambda: scripted.kept_score("hong-kong-full"),
        lambda: scripted.Player(Replay()).send("next").send("open", "nonsense"),
        lambda: scripted.Player(HouseRules()).send("answer", "must_beat 1").send("copy", "table"),
    ],
)
def test_after_any_tap_the_switch_keeps_the_place_and_leaves_no_english(use, monkeypatch):
    send = scripted.Player.send
    left = set()

    def send_and_switch(player, *args, **fields):
        activity = send(player, *args, **fields).activity
        snapshot = base64.b64encode(zlib.compress(pickle.dumps(activity))).decode()
        recipe = json.dumps(["Unused", [], {}])
        event = {"slot": 0, "recipe": recipe, "snapshot": snapshot, "store": activity.store, "site": SITE}
        reply = json.loads(Page().handle(json.dumps(event | {"action": "start", "language": CHINESE, "retell": True})))
        left.update(english_in(*scripted.said_in(reply["html"])))
        assert tappable(reply["html"]) == tappable(player.html)
        assert reply["changes"] == {}
        return player

    def tappable(html):
        return re.findall(r'data-(?:action|value)="[^"]*"|aria-pressed="\w+"', html)

    monkeypatch.setattr(scripted.Player, "send", send_and_switch)
    use()
    assert left == set()


@pytest.mark.slow
def test_a_link_to_follow_or_to_send_stays_in_the_edition():
    def links():
        picker = scripted.Player(HouseRules()).send("copy", "table")
        table = scripted.played_at_the_table("hong-kong").send("settle").send("share", "hand")
        shown = picker.html + table.html + scripted.Player(Calculator()).html
        return [each.activity.effects.copy for each in (picker, table)], re.findall('href="([^#]*)(#[^"]*)', shown)

    sent, followed = links()
    with tg.language(CHINESE):
        sent_in_chinese, followed_in_chinese = links()
    assert sent_in_chinese == [link.replace("/book/", "/zh-hant/") for link in sent]
    assert followed_in_chinese == [
        (page if "drills" in page else f"{SITE}zh-hant/{page.split('/')[-1]}", link)  # the drills are only in English
        for page, link in followed
    ]


def test_house_rules_are_kept_dropped_and_refused_without_their_english_names():
    with tg.language(CHINESE):
        table = scripted.Player(Table("must_beat", seed=3)).send("menu")
        assert '<option value="must_beat=yes" selected>家規（改了 1 項）' in table.html
        assert not table.send("deal", changes="").activity.saved.match.game.rules.must_beat
        sheet = scripted.Player(Calculator("must_beat")).send("rules", "civil_supreme")
        assert "家規（改了 1 項）: 2<" in sheet.html
        for typed in ("ｈｔｔｐ：／／亂碼", "亂碼"):
            assert HouseRules().send("open", link=typed).problem.startswith("這不是家規的連結")


@pytest.mark.slow
def test_a_damaged_record_is_refused_in_chinese():
    match = tg.Match(1)
    while not match.game.is_over:
        match.game.apply(match.game.legal_moves()[0])
    match.next_hand()
    said = set()
    for text in (match.games[0].to_record(), match.to_record()):
        lines = text.splitlines()
        changes = [lambda line: "", lambda line: f"{line}\n{line}", lambda line: line[:-2], lambda line: line + "9"]
        changes += [lambda line: "x" + line, lambda line: line.replace("East", "West").replace("play", "ploy")]
        for at, change in ((at, change) for at in range(len(lines)) for change in changes):
            with tg.language(CHINESE):
                said.add(
                    Replay(text).send("open", "\n".join([*lines[:at], change(lines[at]), *lines[at + 1 :]])).problem
                )
    assert len(said) > 50
    assert english_in(*said) == set()


def test_no_catalogue_goes_with_the_package_to_a_browser():
    assert [name for name in package_files() if name.endswith((".po", ".mo"))] == []
