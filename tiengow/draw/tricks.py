"""Tricks, hands, and the parts that every drawing of a table shares."""

from collections.abc import Iterable, Sequence

from tiengow.core import kinds
from tiengow.core.combinations import Ranking, Verdict
from tiengow.core.errors import RulesError, list_of, of_type
from tiengow.core.game import Game
from tiengow.core.language import gettext
from tiengow.core.notation import TilesLike
from tiengow.core.referee import judge
from tiengow.core.rules import Rules
from tiengow.core.seats import WINDS
from tiengow.core.tiles import Tiles
from tiengow.core.tricks import Play, Trick
from tiengow.core.view import View
from tiengow.core.words import stack_count
from tiengow.draw import pieces
from tiengow.draw.markup import Content, Html, el, unbroken


def latest(state: Game | View) -> Trick | None:
    """The trick that lies on the table: the one under way, or else the last."""
    return next(reversed(state.tricks_so_far), None)


def played(play: Play, size: int, look: str = "tiles") -> Html:
    """One seat's tiles in a trick: face up, backs, or dimmed if they are face down but known."""
    if not play.tiles:
        return pieces.backs(size, look)
    shown = pieces.tiles(play.tiles, look)
    return (
        shown if play.face_up else el("span", shown, el("span", gettext("face down"), cls="tg-hidden"), cls="tg-down")
    )


def trick(
    shown: Trick,
    names: Sequence[str] = WINDS,
    face: str = "tiles",
    verdicts: Sequence[Verdict] = (),
) -> Html:
    """A trick in playing order, with its winner marked. With verdicts, each play has its reason beside it."""
    plays = of_type("shown", shown, Trick, "a Trick, such as game.tricks[0]").plays
    names = pieces.checked_labels(names, max(play.seat for play in plays) + 1)
    if verdicts and len(list_of("verdicts", verdicts, Verdict, "verdicts")) < len(plays):
        raise RulesError("verdicts must have one for each play.")
    items, top = [], gettext("wins") if len(shown.plays) == len(names) else gettext("winning")
    for at, play in enumerate(shown.plays):
        if best := play.seat == shown.winner:
            deed = f"★ {top}"
        elif play.verb == "discard":
            deed = gettext("discards")
        else:
            deed = gettext("overtaken") if at else gettext("leads")
        words = el("span", el("b", names[play.seat]), " ", el("span", deed, cls="tg-deed"), cls="tg-who")
        why = el("span", unbroken(verdicts[at].text), cls="tg-why") if verdicts else None
        tiles = el("span", played(play, shown.size, face), cls="tg-played")
        items.append(el("li", tiles, el("span", words, why), cls="tg-best" if best else None))
    # A game with names of its own has neither the Chinese names nor the Chinese ranks.
    classes = ["tg-trick", "tg-explained" if verdicts else "", "" if shown.lead.names.traditional else "tg-no-badges"]
    return el("ol", items, cls=" ".join(filter(None, classes)), style=f"--tg-led:{shown.size}")


def verdicts(*plays: TilesLike, rules: Rules | str | None = None) -> Html:
    """Judge some plays, the lead first, and draw them with their reasons."""
    judged, reasons = judge(plays, rules)
    return trick(judged, verdicts=reasons)


def stacks(count: int, due: int = 0) -> Html:
    """Stacks won, as that many piles and in words. The last `due` are faint: their tiles still lie on the table."""
    piles = el("span", [el("i", data_due=at >= count - due) for at in range(count)], aria_hidden=True)
    return el("span", piles, stack_count(count), cls="tg-stacks", data_won=count)


def banker_mark() -> Html:
    """What stands beside the banker's name."""
    return el("span", "莊", cls="tg-banker", lang="zh-Hant", role="img", aria_label=gettext("banker"))


def running(tally: str) -> Html | None:
    """A player's score so far, if there is one."""
    return el("span", el("span", gettext("score"), " ", cls="tg-hidden"), tally, cls="tg-running") if tally else None


def plate(name: str, *, banker: bool = False, to_play: bool = False, tally: str = "") -> Html:
    """A player's name, with the banker's mark, lit when it is their turn."""
    return el(
        "div",
        el("b", name),
        banker_mark() if banker else None,
        running(tally),
        el("span", gettext("to play"), cls="tg-hidden") if to_play else None,
        cls="tg-plate tg-turn" if to_play else "tg-plate",
    )


def badges(ranking: Ranking) -> str:
    """The class that hides rank badges, in a game whose ranks they would misstate."""
    return "" if any(each.kind == kinds.CIVIL_SINGLE for each in ranking.combinations.values()) else "tg-no-badges"


def hands(held: Iterable[Tiles], names: Sequence[Content] = WINDS, face: str = "tiles") -> Html:
    """Open hands, one to a line."""
    held, names = list_of("held", held, Iterable, "hands"), pieces.checked_labels(names, 0)
    lines = [
        el(
            "li",
            el("b", name),
            pieces.tiles(hand, face, size="small") if hand else el("span", gettext("no tiles left")),
        )
        for name, hand in zip(names, held, strict=False)
    ]
    return el("ul", lines, cls="tg-hands")


def spot(shown: Trick | None, seat: int, look: str = "tiles", *, mark_lead: bool = False, **travel: object) -> Html:
    """Where a seat's play lies, starred if it is the best so far. `travel` is attributes for its tiles."""
    play = next((play for play in shown.plays if play.seat == seat), None) if shown else None
    if not (shown and play):
        return el("div", cls="tg-spot")
    best = shown.winner == seat
    star = el("span", "★", cls="tg-star", role="img", aria_label=gettext("best so far")) if best else None
    led = el("small", gettext("led"), cls="tg-led") if mark_lead and shown.leader == seat else None
    # The key makes each new play a new element, so that it is seen to arrive.
    tiles = el("span", played(play, shown.size, look), star, led, **{"data_key": f"{play.verb} {play.tiles}", **travel})
    return el("div", tiles, cls="tg-spot tg-best" if best else "tg-spot")
