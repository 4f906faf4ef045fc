"""The questions of each topic. The history and family chapters give their sources."""

from collections.abc import Callable
from typing import NamedTuple

from tiengow import dice
from tiengow.core import notation
from tiengow.core.tiles import CIVIL, FACES, LONG_LEG_SEVEN, RED_MALLET_SIX, SET, Tile
from tiengow.draw import pieces
from tiengow.draw.markup import Html, el


class QuizAnswer(NamedTuple):
    """One answer: how it looks, whether it is right, and what is said to whoever chooses it."""

    shown: Html
    right: bool
    reply: str


class QuizQuestion(NamedTuple):
    """A prompt and its answers."""

    prompt: str
    options: list[QuizAnswer]


def _words(words: str) -> Html:
    return el("span", words, cls="tg-guess")


def _transcribed(throw: Tile) -> QuizAnswer:
    """A civil throw as the transcription of Culin's text gives it."""
    is_misprinted = throw == RED_MALLET_SIX
    shown = pieces.captioned(pieces.dice(LONG_LEG_SEVEN if is_misprinted else throw, size="small"), throw.culin[0])
    if is_misprinted:
        return QuizAnswer(
            shown, True, "“One, six” comes twice. This name means “red mallet six”, but the pips make seven."
        )
    if throw == LONG_LEG_SEVEN:
        return QuizAnswer(shown, False, "Close! But this name means “long leg seven”, and the pips do make seven.")
    return QuizAnswer(shown, False, f"That is {throw.name}, and it is right. Look for a throw that comes twice.")


def _culin() -> list[QuizQuestion]:
    sixes = {
        "3-3": "That makes six, but it is already in the list, as Long Threes.",
        "4-2": "That makes six, but it is in his military list, as plain luk, “six”.",
        "5-1": "Further on, the same text calls the lowest civil throw “five, one”.",
    }
    mended = [QuizAnswer(pieces.dice(pips), pips == str(RED_MALLET_SIX), reply) for pips, reply in sixes.items()]
    openings = [
        QuizAnswer(pieces.dice(throw), dice.outright(throw) > 0, _as_an_opening(throw))
        for throw in notation.tiles("1-1 6-5 5-4 2-1")
    ]
    return [
        QuizQuestion("Culin’s eleven civil throws. Which one is wrong?", [_transcribed(throw) for throw in CIVIL]),
        QuizQuestion("So which throw is the “red mallet six”?", mended),
        QuizQuestion("In Culin’s dice game, one of these wins for the banker at once. Which?", openings),
    ]


def _as_an_opening(throw: Tile) -> str:
    """What comes of the banker's making this throw."""
    if dice.outright(throw):
        return dice.Game().throw(throw).text
    return f"{throw.name} ({throw}) is not the highest {throw.suit} throw, so the others still get to throw."


def _likeness(name: str, among: str, remark: str) -> QuizQuestion:
    """Find the tile with this picture name among others. `remark` is said of the right one."""
    wanted = notation.tile(name)
    options = [
        QuizAnswer(
            pieces.tiles(tile, size="large"),
            tile == wanted,
            f"That is {tile}. {remark}" if tile == wanted else f"That one is called {tile.name}. Look again.",
        )
        for tile in notation.tiles(among)
    ]
    return QuizQuestion(f"Which tile looks like the {name}?", options)


def _lore() -> list[QuizQuestion]:
    return [
        _likeness("Plum Flower", "3-3 6-5 5-5 2-2", "In Japan, Culin notes, the five spot has the same name."),
        _likeness("Bench", "2-2 6-4 3-1 3-3", "It is also called the Board."),
        _likeness("Red Head Ten", "6-5 6-1 5-5 6-4", "It has ten pips, and the four at one end are red."),
        _likeness("Long Leg Seven", "5-1 6-1 6-4 3-3", "It has seven pips, with the one far from the rest."),
        _likeness("Goose", "2-2 3-1 5-1 6-5", "Its other name is Harmony. Culin thought the spots suggested the bird."),
    ]


def _dated(claim: str, *, legend: bool, why: str, nudge: str) -> QuizQuestion:
    """Say whether a claim is legend or record. `why` is said of the right answer, and `nudge` of the wrong."""
    answers = {"Legend": legend, "Record": not legend}
    options = [QuizAnswer(_words(kind), right, why if right else nudge) for kind, right in answers.items()]
    return QuizQuestion(f"{claim} Legend or record?", options)


def _timeline() -> list[QuizQuestion]:
    return [
        _dated(
            "In 1112, dominoes are presented to Emperor Huizong.",
            legend=True,
            why="A legend. Xie Zhaozhe, who tells it, was not born until 1567.",
            nudge="The date is exact, but it comes from a writer born more than four centuries later.",
        ),
        _dated(
            "Between 1162 and 1189, pedlars are selling dominoes.",
            legend=False,
            why="A record, and the oldest accepted. Zhou Mi calls them pupai, a word taken to mean dominoes.",
            nudge="Zhou Mi, who tells it, lived in the next century, and his word is accepted.",
        ),
        _dated(
            "In 1120, an official proposes the set of 32 tiles.",
            legend=True,
            why="A legend. Even the dictionary that tells it warns that it does not date the games.",
            nudge="It comes from a dictionary, but the dictionary itself warns against dating the games by it.",
        ),
        _dated(
            "About 1610, Pan Zhiheng writes down the rules.",
            legend=False,
            why="A record. No older rules have come down to us.",
            nudge="His book survives, and has been studied.",
        ),
    ]


def _history() -> list[QuizQuestion]:
    """One or two questions on each of the history chapters."""
    sizes = {
        sum(map(dice.ways, FACES)): "That is how many ways two dice can fall. But 6-3 and 3-6 are one throw.",
        len(FACES): "That is how many throws there are. But the set has some of them twice.",
        len(SET): f"Each of the {len(FACES)} throws, and the {len(CIVIL)} civil ones again.",
        2 * len(FACES): "That would be every throw twice. But only the civil ones are doubled.",
    }
    tiles = [QuizAnswer(_words(str(size)), size == len(SET), reply) for size, reply in sorted(sizes.items())]
    reasons = [
        ("Culin mistranslated them", False, "They changed in Chinese itself: his players said “man” and “mò”."),
        ("So as not to offend", True, "“Barbarian” could offend the ruling Manchus, Andrew Lo is reported to say."),
        ("The tiles changed", False, "The reason given is about the rulers of the Qing, and not about the tiles."),
    ]
    renamed = [QuizAnswer(_words(why), right, reply) for why, right, reply in reasons]
    return [
        _culin()[-1],
        QuizQuestion("The throws became tiles. How many are in the set?", tiles),
        _lore()[-1],
        *_timeline()[:2],
        QuizQuestion("Why did the suits become civil and military?", renamed),
    ]


def _cousins() -> list[QuizQuestion]:
    about = {
        "Khorol": "Khorol has 60 wooden tiles, and twelve of its ranks are the zodiac animals.",
        "Madiao": "Madiao, like Ganjifa, is a trick game with no trumps in which losing plays go face down.",
        "Moving Mice": "Moving Mice is for two, who take up the tiles they have won and play on.",
        "Fuyang’s game": "Fuyang’s game makes a third suit of the four lowest civil tiles.",
    }
    clues = {
        "In which game does a Rat beat a Tiger?": "Khorol",
        "In which do your winnings become your next hand?": "Moving Mice",
        "Which puts Heaven and the Red Mallet Six in different suits?": "Fuyang’s game",
    }
    return [
        QuizQuestion(clue, [QuizAnswer(_words(game), game == answer, reply) for game, reply in about.items()])
        for clue, answer in clues.items()
    ]


TOPICS: dict[str, Callable[[], list[QuizQuestion]]] = {
    "culin": _culin,
    "lore": _lore,
    "timeline": _timeline,
    "history": _history,
    "cousins": _cousins,
}
