"""The questions of each topic. The history and family chapters give their sources."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tiengow import dice
from tiengow.activities.learn.quiz import MultipleChoice
from tiengow.core import notation
from tiengow.core.tiles import CIVIL, Tile
from tiengow.draw import pieces
from tiengow.draw.markup import Html, el


def _words(words: str) -> Html:
    return el("span", words, cls="tg-guess")


@dataclass(frozen=True)
class QuizQuestion(MultipleChoice):
    """A question with its prompt. `draw` makes the face of an answer's button."""

    prompt: str
    draw: Callable[[str], Html] = _words


def _as_transcribed(pips: str) -> Html:
    """A civil throw as the transcription of Culin's text gives it, which has 6-1 in place of 5-1."""
    throw = pieces.dice("6-1" if pips == "5-1" else pips, size="small")
    return pieces.captioned(throw, notation.tile(pips).culin[0])


def _culin() -> list[QuizQuestion]:
    throws = {
        str(throw): f"That is {throw.name}, and it is right. Look for a throw that comes twice." for throw in CIVIL
    }
    throws["6-1"] = "Close! But this name means “long leg seven”, and the pips do make seven."
    throws["5-1"] = "“One, six” comes twice. This name means “red mallet six”, but the pips make seven."
    sixes = {
        "3-3": "That makes six, but it is already in the list, as Long Threes.",
        "4-2": "That makes six, but it is in his military list, as plain luk, “six”.",
        "5-1": "Further on, the same text calls the lowest civil throw “five, one”.",
    }
    openings = {str(throw): _as_an_opening(throw) for throw in notation.tiles("1-1 6-5 5-4 2-1")}
    return [
        QuizQuestion(throws, "5-1", "Culin’s eleven civil throws. Which one is wrong?", _as_transcribed),
        QuizQuestion(sixes, "5-1", "So which throw is the “red mallet six”?", pieces.dice),
        QuizQuestion(
            openings, "5-4", "In Culin’s dice game, one of these wins for the banker at once. Which?", pieces.dice
        ),
    ]


def _as_an_opening(throw: Tile) -> str:
    """What comes of the banker's making this throw."""
    if dice.outright(throw):
        return dice.Game().throw(throw).text
    return f"{throw.name} ({throw}) is not the highest {throw.suit} throw, so the others still get to throw."


def _likeness(name: str, among: str, remark: str) -> QuizQuestion:
    """Find the tile with this picture name among others. `remark` is said of the right one."""
    wanted = str(notation.tile(name))
    reasons = {str(tile): f"That one is called {tile.name}. Look again." for tile in notation.tiles(among)}
    reasons[wanted] = f"That is {wanted}. {remark}"
    return QuizQuestion(reasons, wanted, f"Which tile looks like the {name}?", partial(pieces.tiles, size="large"))


def _lore() -> list[QuizQuestion]:
    return [
        _likeness("Plum Flower", "3-3 6-5 5-5 2-2", "In Japan, Culin notes, the five spot has the same name."),
        _likeness("Bench", "2-2 6-4 3-1 3-3", "It is also called the Board."),
        _likeness("Red Head Ten", "6-5 6-1 5-5 6-4", "It has ten pips, and the four at one end are red."),
        _likeness("Long Leg Seven", "5-1 6-1 6-4 3-3", "It has seven pips, with the one far from the rest."),
        _likeness("Goose", "2-2 3-1 5-1 6-5", "Its other name is Harmony. Culin thought the spots suggested the bird."),
    ]


def _dated(claim: str, right: str, *, legend: str, record: str) -> QuizQuestion:
    """Say whether a claim is "Legend" or "Record". The last two arguments are what is said of each answer."""
    return QuizQuestion({"Legend": legend, "Record": record}, right, f"{claim} Legend or record?")


def _timeline() -> list[QuizQuestion]:
    return [
        _dated(
            "In 1112, dominoes are presented to Emperor Huizong.",
            "Legend",
            legend="A legend. Xie Zhaozhe, who tells it, was not born until 1567.",
            record="The date is exact, but it comes from a writer born more than four centuries later.",
        ),
        _dated(
            "Between 1162 and 1189, pedlars are selling dominoes.",
            "Record",
            legend="Zhou Mi, who tells it, lived in the next century, and his word is accepted.",
            record="A record, and the oldest accepted. Zhou Mi calls them pupai, a word taken to mean dominoes.",
        ),
        _dated(
            "In 1120, an official proposes the set of 32 tiles.",
            "Legend",
            legend="A legend. Even the dictionary that tells it warns that it does not date the games.",
            record="It comes from a dictionary, but the dictionary itself warns against dating the games by it.",
        ),
        _dated(
            "About 1610, Pan Zhiheng writes down the rules.",
            "Record",
            legend="His book survives, and has been studied.",
            record="A record. No older rules have come down to us.",
        ),
    ]


def _history() -> list[QuizQuestion]:
    """One or two questions on each of the history chapters."""
    sizes = {
        "21": "That is how many throws there are. But the set has some of them twice.",
        "32": "Each of the 21 throws, and the 11 civil ones again.",
        "36": "That is how many ways two dice can fall. But 6-3 and 3-6 are one throw.",
        "42": "That would be every throw twice. But only the civil ones are doubled.",
    }
    causes = {
        "Culin mistranslated them": "They changed in Chinese itself: his players said “man” and “mò”.",
        "So as not to offend": "“Barbarian” could offend the ruling Manchus, Andrew Lo is reported to say.",
        "The tiles changed": "The reason given is about the rulers of the Qing, and not about the tiles.",
    }
    return [
        _culin()[-1],
        QuizQuestion(sizes, "32", "The throws became tiles. How many are in the set?"),
        _lore()[-1],
        *_timeline()[:2],
        QuizQuestion(causes, "So as not to offend", "Why did the suits become civil and military?"),
    ]


def _cousins() -> list[QuizQuestion]:
    about = {
        "Khorol": "Khorol has 60 wooden tiles, and twelve of its ranks are the zodiac animals.",
        "Madiao": "Madiao, like Ganjifa, is a trick game with no trumps in which losing plays go face down.",
        "Moving Mice": "Moving Mice is for two, who take up the tiles they have won and play on.",
        "Fuyang’s game": "Fuyang’s game makes a third suit of the four lowest civil tiles.",
    }
    return [
        QuizQuestion(about, "Khorol", "In which game does a Rat beat a Tiger?"),
        QuizQuestion(about, "Moving Mice", "In which do your winnings become your next hand?"),
        QuizQuestion(about, "Fuyang’s game", "Which puts Heaven and the Red Mallet Six in different suits?"),
    ]


TOPICS: dict[str, Callable[[], list[QuizQuestion]]] = {
    "culin": _culin,
    "lore": _lore,
    "timeline": _timeline,
    "history": _history,
    "cousins": _cousins,
}
