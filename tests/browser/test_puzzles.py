"""A puzzle failed, taken back and solved in the built page."""

from playwright.sync_api import expect

import tiengow as tg
from tiengow.course import puzzles


def test_a_puzzle_is_refuted_then_solved_and_stays_solved(reader):
    page = reader.open("notebooks/puzzles.html")
    game = puzzles()[0].game()
    slip = next(move for move, value in tg.bots.solve(game).values.items() if value == "loss" and len(move.tiles) == 1)
    reader.dress(360)
    reader.click(f"[data-action=pick][data-value='{game.hands[0].index(slip.tiles[0])}']")
    reader.click("[data-action=play]")
    expect(page.locator(".tg-line caption")).to_have_text("How they stop you")
    reader.click("[data-action=back]")

    while not page.locator("[data-action=next]").count():
        reader.click("[data-action=hint]")
        for at in page.locator("[data-mark=hint][aria-pressed=false]").evaluate_all(
            "all => all.map(x => x.dataset.value)"
        ):
            reader.click(f"[data-action=pick][data-value='{at}']")
        reader.click("[data-action=discard]" if page.get_by_text("Try discarding").count() else "[data-action=play]")
        page.locator("[data-action=hint]:enabled, [data-action=next]").wait_for()

    for button in ("[data-action=next]", "[data-action=open] >> nth=9"):
        page.locator(button).evaluate("button => button.scrollIntoView({block: 'start', behavior: 'instant'})")
        reader.click(button)
        reader.in_sight(page.locator(".tg-puzzle-heading"))
        reader.in_sight(page.locator(".tg-prompt"))

    reader.reload()
    expect(page.locator(".tg-meter")).to_have_text("1 of 100 solved")
