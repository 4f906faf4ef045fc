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
from tiengow.draw.markup import Content, Html, class_names, el, unbroken, unseen


def latest(state: Game | View) -> Trick | None:
    """Return the trick that lies on the table: the one under way, or else the last."""
    return next(reversed(state.tricks_so_far), None)


def played(play: Play, size: int, look: str = "tiles") -> Html:
    """Draw one seat's tiles in a trick: face up, as backs, or dimmed if they are face down but known."""
    if not play.tiles:
        return pieces.backs(size, look)
    shown = pieces.tiles(play.tiles, look)
    return shown if play.face_up else el("span", shown, unseen(gettext("face down")), cls="tg-down")


def trick(
    shown: Trick,
    names: Sequence[str] = WINDS,
    face: str = "tiles",
    verdicts: Sequence[Verdict] = (),
) -> Html:
    """Draw a trick in playing order, with its winner marked. With verdicts, each play has its reason beside it."""
    plays = of_type("shown", shown, Trick, "a Trick, such as game.tricks[0]").plays
    names = pieces.checked_labels(names, max(play.seat for play in plays) + 1)
    if verdicts and len(list_of("verdicts", verdicts, Verdict, "verdicts")) < len(plays):
        raise RulesError("verdicts must have one for each play.")
    items = []
    for at, play in enumerate(plays):
        is_best = play.seat == shown.winner
        if is_best:
            outcome = "★ " + (gettext("wins") if len(plays) == len(names) else gettext("winning"))
        elif play.verb == "discard":
            outcome = gettext("discards")
        else:
            outcome = gettext("overtaken") if at else gettext("leads")
        words = el("span", el("b", names[play.seat]), " ", el("span", outcome, cls="tg-deed"), cls="tg-who")
        why = el("span", unbroken(verdicts[at].text), cls="tg-why") if verdicts else None
        tiles = el("span", played(play, shown.size, face), cls="tg-played")
        items.append(el("li", tiles, el("span", words, why), cls="tg-best" if is_best else None))
    # A game with names of its own has neither the Chinese names nor the Chinese ranks.
    cls = class_names("tg-trick", verdicts and "tg-explained", not shown.lead.names.traditional and "tg-no-badges")
    return el("ol", items, cls=cls, style=f"--tg-led:{shown.size}")


def verdicts(*plays: TilesLike, rules: Rules | str | None = None) -> Html:
    """Judge some plays, the lead first, and draw them with their reasons."""
    judged, reasons = judge(plays, rules)
    return trick(judged, verdicts=reasons)


def stacks(count: int, pending: int = 0) -> Html:
    """Draw the stacks won, as piles and in words. The last `pending` are faint, since they still lie on the table."""
    piles = el("span", [el("i", data_due=at >= count - pending) for at in range(count)], aria_hidden=True)
    return el("span", piles, stack_count(count), cls="tg-stacks", data_won=count)


def banker_mark() -> Html:
    """Draw the character that stands beside the banker's name."""
    return el("span", "莊", cls="tg-banker", lang="zh-Hant", role="img", aria_label=gettext("banker"))


def running_score(tally: str) -> Html | None:
    """Draw a player's score so far, or nothing if it is empty."""
    return el("span", unseen(gettext("score"), " "), tally, cls="tg-running") if tally else None


def plate(name: str, *, banker: bool = False, to_play: bool = False, tally: str = "") -> Html:
    """Draw a player's name, with the banker's mark and their score. It is lit when it is their turn."""
    return el(
        "div",
        el("b", name),
        banker and banker_mark(),
        running_score(tally),
        to_play and unseen(gettext("to play")),
        cls="tg-plate tg-turn" if to_play else "tg-plate",
    )


def badges(ranking: Ranking) -> str:
    """Return the class that hides rank badges, if they would misstate this game's ranks."""
    return "" if kinds.CIVIL_SINGLE in ranking.kinds else "tg-no-badges"


def hands(held: Iterable[Tiles], names: Sequence[Content] = WINDS, face: str = "tiles") -> Html:
    """Draw open hands, one to a line."""
    held = list_of("held", held, Iterable, "hands")
    lines = []
    for name, hand in zip(pieces.checked_labels(names, 0), held, strict=False):
        tiles = pieces.tiles(hand, face, size="small") if hand else el("span", gettext("no tiles left"))
        lines.append(el("li", el("b", name), tiles))
    return el("ul", lines, cls="tg-hands")


def spot(shown: Trick | None, seat: int, look: str = "tiles", *, mark_lead: bool = False, **attributes: object) -> Html:
    """Draw a seat's play in a trick, starred if it is the best so far. `attributes` go on its tiles' wrapper."""
    play = next((play for play in shown.plays if play.seat == seat), None) if shown else None
    if not (shown and play):
        return el("div", cls="tg-spot")
    is_best = shown.winner == seat
    star = is_best and el("span", "★", cls="tg-star", role="img", aria_label=gettext("best so far"))
    led = mark_lead and shown.leader == seat and el("small", gettext("led"), cls="tg-led")
    # The key makes each new play a new element, so that it is seen to arrive.
    attributes.setdefault("data_key", f"{play.verb} {play.tiles}")
    tiles = el("span", played(play, shown.size, look), star, led, **attributes)
    return el("div", tiles, cls="tg-spot tg-best" if is_best else "tg-spot")
