"""What happens at Culin's bowl, what he says of each moment, and what later writers say where he is silent."""

from typing import NamedTuple


class LaterReading(NamedTuple):
    """One later answer: in brief, in full, and where it is found."""

    label: str
    story: str
    sources: str


class Silence(NamedTuple):
    """A question that Culin leaves open. Its readings go by the value of `dice.Game`'s option, the book's own first."""

    question: str
    readings: dict[str, LaterReading]


class Moment(NamedTuple):
    """A throw, a question or both. A throw with no `report` is there only by the reader's rule."""

    throw: str
    report: str
    silence: str = ""
    sources: str = "culin"

    @property
    def label(self) -> str:
        """The heading for its report."""
        return "Culin is silent" if self.silence else "Culin reports"


SILENCES = {
    "tie": Silence(
        "Who wins a tie?",
        {
            "push": LaterReading(
                "Nobody", "Nothing moves, says Dice-Play. R. C. Bell is reported to agree.", "diceplay enw"
            ),
            "banker": LaterReading(
                "The banker", "The Brothers Graham give the banker every throw but a higher one.", "graham"
            ),
        },
    ),
    "throwers": Silence(
        "Who throws, once the banker is beaten?",
        {
            "all": LaterReading("All the rest", "Dice-Play has every player throw in turn.", "diceplay"),
            "until-beaten": LaterReading(
                "Nobody",
                "Wikipedia has them throw until one wins. We take it that those who are left neither win nor lose.",
                "enw",
            ),
        },
    ),
    "passes": Silence(
        "Does the lowest throw lose the bank?",
        {
            "paid": LaterReading(
                "Yes, it passes", "Dice-Play passes the bank after any round with a loss in it.", "diceplay"
            ),
            "out-thrown": LaterReading(
                "No, it stays", "Wikipedia mentions passing it only when someone has beaten the banker.", "enw"
            ),
        },
    ),
}
MOMENTS = (
    Moment(
        "",
        "One player goes first, and the others put down what they will play for. "
        "Dice are usually thrown into a porcelain bowl, with a call of “loi!”, or “come!”",
        sources="culin cul-dice",
    ),
    Moment("5-5", "The first player’s throw fixes the suit for the round: “man”, the civil, or “mò”, the military."),
    Moment("5-3", "A throw of the other suit counts for nothing. The player goes on until the suit is right."),
    Moment("2-2", "When the second player’s throw is the lower, the second player pays."),
    Moment("5-5", "He tells of higher throws and of lower ones, but not of equal ones.", "tie"),
    Moment("1-1", "A second player who throws higher is paid, and the first is out-thrown. We treat later ones alike."),
    Moment("", "He says that dice usually go round in turn, but settles only the second player’s throw.", "throwers"),
    Moment("6-5", ""),
    Moment(
        "2-1",
        "A first player who is out-thrown gives way to the second, which we take to mean the next seat. "
        "One who opens with the lowest throw of either suit pays everyone at once.",
    ),
    Moment("", "His first player stays until out-thrown. Is a loss with no throw against it the same thing?", "passes"),
    Moment("6-3", "Opening with the highest throw of either suit, “t'ín” or “kau”, wins from everyone at once."),
)
