"""Try the short path on a reader who has seen nothing else.

python benchmarks/short_path.py FOLDER --seed N

It writes path.txt and questions.txt there, or if the folder has answers.json, marks that. An answer is a seat's name
for a trick, and the four totals from East for a hand: {"T1": "East", "H1": [-6, 0, -5, 11]}.
"""

import argparse
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

from bs4 import BeautifulSoup

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.course.test_course_activities import give, press
from tests.table.test_first_hand import Learner
from tiengow.activities import Course
from tiengow.core.seats import WINDS
from tiengow.course.guide.hands import HANDS
from tiengow.course.practice import drills
from tiengow.course.syllabus import SHORT_PATH

TRICK_SIZES = (1, 1, 1, 2, 2, 2, 3, 1, 2, 1)


def shown(html: str, parts: str) -> list[str]:
    """The words of some parts of a view. A tile is only its pips, since its picture has no name on it."""
    soup = BeautifulSoup(html, "html.parser")
    for unseen in soup.select(".tg-traditional, .tg-simplified, .tg-hear"):
        unseen.extract()
    for tile in soup.select("svg[aria-label]"):
        tile.replace_with(" ".join(f"[{pips}]" for pips in re.findall(r"\d-\d", str(tile["aria-label"]))))
    return [" ".join(part.get_text(" ").split()) for part in soup.select(parts)]


def path() -> Iterator[str]:
    """All that is shown to a reader who makes no mistake."""
    for hand in HANDS:
        yield f"\n## Guided hand {hand.number}"
        said = ".tg-guide, .tg-said, .tg-prompt, .tg-rule, .tg-note, .tg-last-word, .tg-log > li"
        yield from dict.fromkeys(
            line for view in Learner(hand).follow(hand).score().views for line in shown(view, said)
        )
    course = Course()
    for stage in SHORT_PATH.stages:
        yield f"\n## {stage.title}"
        yield from shown(course.send("open", stage.id).html(), ".tg-lookup")
        for level in stage.levels:
            yield "\n" + " ".join(shown(course.html(), ".tg-level > :not(.tg-lookup)"))
            for answer in level.task.solve():
                give(course, answer)
            yield "Once solved: " + " ".join(shown(course.html(), ".tg-reason"))
            press(course, "next")


def questions(rng: Random) -> Iterator[tuple[str, str, object]]:
    """Twenty tricks and ten hands from the drills' makers, each with its name and its answer."""
    for at in range(20):
        task = drills.trick(rng, TRICK_SIZES[at % 10], last=at % 10 in (7, 8)).task
        game = task.scene.game()
        plays = "; ".join(f"{WINDS[play.seat]} {play.tiles}" for play in game.tricks[-1].plays)
        last = f" It is the last trick, and the stacks from East were {game.start.stacks}." if task.hand else ""
        yield f"T{at + 1}", f"In playing order: {plays}.{last} Who takes it?", task.solve()[0]
    for at in range(10):
        game = drills.score(rng, hoarded=at % 5 == 4).task.scene.game()
        told = [f"{WINDS[game.banker]} is the banker, for hand {game.term} in a row. Stacks from East: {game.stacks}."]
        for trick in game.tricks:
            when = "Last trick" if trick is game.tricks[-1] else "Earlier"
            led = f"{WINDS[trick.leader]} led {trick.lead.tiles}"
            won = f"{WINDS[trick.winner]} won with {trick.best}"
            told.append(f"{when}: {led}, and {won}.")
        if game.result.slam:
            told.append(f"{'No' if game.last_play_unbeatable else 'An'} unseen tile could have beaten it.")
        yield f"H{at + 1}", " ".join([*told, "What are the four totals, from East?"]), list(game.result.totals)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    asked = list(questions(Random(given.seed)))
    answers = given.folder / "answers.json"
    if answers.exists():
        answered = json.loads(answers.read_bytes())
        missed = [f"{name} is {answer}" for name, _, answer in asked if answered.get(name) != answer]
        print(f"{len(asked) - len(missed)} of {len(asked)}", *missed, sep="\n")
        return
    given.folder.mkdir(parents=True, exist_ok=True)
    (given.folder / "path.txt").write_text("\n".join(path()), encoding="utf-8")
    (given.folder / "questions.txt").write_text(
        "\n".join(f"{name}. {text}" for name, text, _ in asked), encoding="utf-8"
    )


if __name__ == "__main__":
    main()
