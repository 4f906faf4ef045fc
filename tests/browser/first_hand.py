"""The first hand's main line, for tests and benchmarks."""

import json

from tiengow.course.guide.hands import HANDS, READER
from tiengow.course.guide.scoring_questions import scoring_questions

ANSWERS = [each.choices.index(each.answer) for each in scoring_questions(HANDS[0].main_line, READER, from_scratch=True)]
MOVES = [play.move for play in HANDS[0].main_line.history if play.seat == READER]

PLAY_THE_FIRST_HAND = """async () => {
    const root = document.querySelector("[data-activity=FirstHand]"), answers = ANSWERS, waits = [];
    const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    const next = () => [
        "[data-action=begin]", "[data-mark=hint][aria-pressed=false]", "[data-action=move][data-primary]",
        "[data-action=settle]", "[data-action=paid]", `[data-action=pay][data-value='${answers[0]}']`,
    ].map((each) => root.querySelector(`button${each}:enabled`)).find(Boolean);
    while (!root.querySelector("[data-action=next]")) {
        const button = next(), start = performance.now();
        if (button?.dataset.action === "pay") answers.shift();
        button?.click();
        while (root.hasAttribute("data-busy")) await pause(2);
        if (button) waits.push(performance.now() - start);
        await pause(50);
    }
    return waits;
}""".replace("ANSWERS", json.dumps(ANSWERS))
"""A script that plays it in the page, and gives each tap's wait in milliseconds."""
