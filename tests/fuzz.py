"""Feed damaged text to every parser. Only a TienGowError may come out.

With atheris installed: python -m tests.fuzz -max_total_time=300
"""

import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

SAMPLES = Path(__file__).with_name("samples")


@cache
def parsers():
    """Each parser, with some sound input to start from."""
    import tiengow as tg
    from tiengow.activities import ClassTally, Homework, HomeworkResults
    from tiengow.activities.classroom import class_tally
    from tiengow.activities.explore.tile_search import search
    from tiengow.activities.play.calculator import score_sheet
    from tiengow.classroom import homework
    from tiengow.course.practice import progress
    from tiengow.sharing import links

    def stored(pattern):
        return [path.read_text(encoding="utf-8") for path in sorted(SAMPLES.glob(pattern))]

    tiles = ["(6+6)×2, Long Leg Seven; 天地 mui4 faa1 [5|4]", "Heavan", "四天九", "一對天牌 四五 Nine (6-3)"]
    records = [text.split("\n#")[0] for text in stored("playthroughs/*.txt") + stored("bagchen-record-1.txt")]
    return [
        (tg.tile, ["６－５", "t'ín"]),
        (tg.combination, tiles),
        (search, tiles),
        (
            tg.Rules.from_text,
            ["basic, empty_hand=4, instant_wins=no-red+one-red, must_beat=yes", "Hong Kong, no slams"],
        ),
        (tg.Game.from_record, [*records, f"Hi,\n```\n{records[0]}```\n-- \nAnn"]),
        (tg.Match.from_record, stored("match-*.txt")),
        (lambda text: links.unpack("hand", text), [links.pack("hand", records[0])]),
        (lambda text: progress.merge({}, text), stored("progress*")),
        (score_sheet.read, stored("calculator-*.json")),
        (lambda text: Homework(homework.Assignment.from_text(text).link).html(), ["8B\nshort-slams wins:5"]),
        (lambda text: HomeworkResults().on_paste(text), stored("homework-text-*.txt")),
        (
            lambda text: HomeworkResults().send("paste", homework.Work.from_text(text).message).html(),
            ["8B\nshort-slams wins:5\nAda\n00aa 01 2a..."],
        ),
        (class_tally.SAVE.parse, stored("class-tally-*.json")),
        (
            lambda text: ClassTally(text).send("take").html(),
            ["Our tally\nPair;Civil;Military\nAnn & Bo;9;11\n\n2\t8\t12\nTotal,17,23\n3: |||| 16"],
        ),
    ]


def feed(data):
    """The first byte chooses a parser, and the rest is its text."""
    from tiengow import TienGowError

    if data:
        with suppress(TienGowError):
            parsers()[data[0] % len(parsers())][0](data[1:].decode("utf-8", "replace"))


def main():
    import atheris

    with atheris.instrument_imports(include=["tiengow"]):
        sound = [bytes([at]) + text.encode() for at, (_, texts) in enumerate(parsers()) for text in texts]
    corpus = tempfile.mkdtemp()
    for number, data in enumerate(sound):
        Path(corpus, str(number)).write_bytes(data)
    atheris.Setup([*sys.argv, corpus], feed)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
