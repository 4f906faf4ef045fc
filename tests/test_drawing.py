from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest

import tiengow as tg
from tiengow import draw, plots
from tiengow.draw import shapes
from tiengow.draw.markup import el


@pytest.mark.parametrize("tile", tg.FACES, ids=str)
def test_a_tile_has_its_pips_apart_and_the_right_ones_red(tile):
    plain, red = shapes.spots(tile)
    assert (len(plain + red), len(red)) == (tile.pips, tile.red_pips)
    assert min(dist(*pair) for pair in combinations(plain + red, 2)) > 11
    picture = ElementTree.fromstring(tile._repr_svg_())
    assert picture.get("aria-label") == f"{tile.name} {tile}"


def test_the_special_faces():
    _, red = shapes.spots(tg.tile("6-6"))
    assert {(x < 20, y < 48) for x, y in red} == {(True, True), (False, False)}
    rows = [y for _, y in shapes.spots(tg.tile("3-3"))[0]]
    assert [rows.count(y) for y in sorted(set(rows))] == [1, 1, 2, 1, 1]
    assert len({y for _, y in shapes.spots(tg.tile("2-1"))[0]}) == 1


@pytest.mark.parametrize("face", shapes.LOOKS)
def test_no_two_faces_look_alike(face):
    assert len({shapes.tile_shape(tile, face) for tile in tg.FACES}) == 21


@pytest.mark.parametrize("rules", tg.Rules.names())
def test_a_game_draws_itself_and_names_stay_text(rules):
    game = tg.Game.deal(2, rules, names=["<script>", "a&b", '"x"', ""])
    pictures = [game._repr_html_()]
    while not game.is_over:
        game.apply(game.legal_moves()[0])
    pictures += [game._repr_html_(), draw.trick(game.tricks[0], game.names)]
    assert all("&lt;script&gt;" in each and "<script>" not in each for each in pictures)
    assert "wins the hand" in game.result._repr_html_() and "★ wins" in game.tricks[0]._repr_html_()


def test_markup_escapes_text_and_attributes():
    made = el("a", "<", el("b", 0), None, False, title='"', hidden=True, disabled=False, aria_pressed=False)
    assert made == '<a title="&quot;" hidden aria-pressed="false">&lt;<b>0</b></a>'


def test_a_plot_is_the_same_every_time_and_says_what_it_shows():
    assert plots.banker_edge()._repr_html_() == plots.banker_edge()._repr_html_()
    assert "Heaven +1.00" in plots.banker_edge().description


def test_no_line_of_prose_ends_in_the_middle_of_a_tile():
    kept = '<span class="tg-pips">6-3</span>'
    assert el("p", ["<Nine> 6-3"], title="6-3") == f'<p title="6-3">&lt;Nine&gt; {kept}</p>'
    assert kept in draw.figure(caption="The 6-3 leads.") and "tg-pips" in draw.verdicts("6-3")
    assert "span" not in el("p", "1601-1610") + el("textarea", "6-3") + el("option", "6-3")


def test_one_tiles_pips_in_brackets_carry_its_chinese_name_whatever_the_words_before():
    assert 'data-hant="雜九" data-hans="杂九"' in el("p", "Neuf (6-3)")
    assert "data-hant" not in el("p", "6-3 leads the pair (6-3 5-4), (so 6-3)")


def test_a_name_is_a_paragraph_of_an_answer_like_any_other_text():
    assert "<p>Heaven</p><b></b>" in draw.answer(tg.tile("6-6").name, el("b"))


def test_a_trick_of_a_game_with_its_own_names_hides_the_chinese_names_and_ranks():
    with_dominoes = set(tg.Rules.names()) - {"khorol"}
    hidden = {rules for rules in with_dominoes if "tg-no-badges" in draw.verdicts("4-4", rules=rules)}
    assert hidden == {"bagchen", "daaluu"}
