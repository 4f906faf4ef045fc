"""How each kind of task is laid out, and how the engine's answer is shown on its tiles."""

from collections.abc import Sequence

from tiengow import draw
from tiengow.activities.kit import controls
from tiengow.activities.learn.attempt import Attempt
from tiengow.core import notation
from tiengow.core.combinations import Verdict
from tiengow.core.game import Game
from tiengow.core.seats import WINDS
from tiengow.core.tiles import Tiles
from tiengow.core.words import sentence
from tiengow.course.tasks.ending import Ending
from tiengow.course.tasks.level import Exhibit
from tiengow.course.tasks.playing import PlayedTask
from tiengow.course.tasks.scene import Scene
from tiengow.course.tasks.sums import Count, Score
from tiengow.course.tasks.tapping import Call, Gather, Order, Round, Tap, Winner
from tiengow.draw import endings, pieces, tricks
from tiengow.draw.cards import PACKS
from tiengow.draw.markup import Content, Html, el, join


def board(attempt: Attempt, pointer: str = "") -> Html:
    """The position and its controls. `pointer` is an answer to point at."""
    match task := attempt.task:
        case Call():
            return _call(task, attempt, pointer)
        case Tap() | Order():
            return _options(task, attempt, pointer)
        case Round():
            return _round(task, attempt, pointer)
        case Winner():
            return _winner(task, attempt, pointer)
        case Gather():
            return _gather(task, attempt, pointer)
        case PlayedTask():
            return _position(task, attempt, pointer)
        case Count() | Score():
            return join(_count(task) if isinstance(task, Count) else _score(task), _number(attempt))
    raise TypeError(f"There is no board for {type(task).__name__}.")


def reason(attempt: Attempt) -> Html:
    """What the engine said of the last answer, with the tiles or the payments that show it."""
    if not (feedback := attempt.feedback):
        return Html()
    look = _look(attempt)
    plain = attempt.shown or (feedback.right and not feedback.final and isinstance(attempt.task, Ending))
    # A right tap is named where it lies, so only a mistake or a comparison needs its tiles again.
    shown = feedback.exhibits if not feedback.right or (feedback.final and len(feedback.exhibits) > 1) else ()
    note = controls.note(feedback.text, tone="" if plain else "right" if feedback.right else "wrong")
    return el(
        "div",
        pieces.in_cards(note, look),
        el("div", [_exhibit(each, look) for each in shown], cls="tg-row tg-exhibits") if shown else None,
        draw.payments(feedback.payments, _names(attempt)) if feedback.payments else None,
        cls="tg-stack tg-reason",
        data_key=f"reason {len(attempt.done)} {attempt.slips}",
    )


def picture(tiles: Tiles | str, look: str = "tiles") -> Html:
    """Tiles, cards, or throws if `look` is "dice"."""
    return join(map(pieces.dice, notation.tiles(tiles))) if look == "dice" else pieces.tiles(tiles, look)


def _look(attempt: Attempt) -> str:
    return "dice" if isinstance(attempt.task, Round) else getattr(attempt.task, "look", "tiles")


def _exhibit(exhibit: Exhibit, look: str) -> Html:
    shown = picture(exhibit.tiles, look)
    if look in PACKS:
        shown = el("span", shown, el("span", "=", cls="tg-equals"), picture(exhibit.tiles), cls="tg-rung")
    return pieces.captioned(shown, pieces.name(exhibit.names) if exhibit.names else None, exhibit.words)


def _mark(attempt: Attempt, answer: str, pointer: str) -> str:
    if answer in attempt.done:
        return "hint" if answer in attempt.shown else "right"
    return "wrong" if answer == attempt.wrong else "hint" if answer == pointer else ""


def _unnamed(tiles: Tiles | str, look: str = "tiles") -> Html:
    """A picture that a screen reader gives by its pips alone, since the name may be the answer."""
    if look != "tiles":
        return picture(tiles, look)
    return el("span", el("span", picture(tiles), aria_hidden=True), role="img", aria_label=str(tiles))


def _options(task: Tap | Order, attempt: Attempt, pointer: str) -> Html:
    picks = []
    for group in task.groups:
        answer, caption = str(group), join()
        if answer in attempt.done and isinstance(task, Order):
            caption = el("b", attempt.done.index(answer) + 1)
        elif answer in attempt.done and len(group) == 1:
            caption = pieces.name(group[0].names)
        shown = join(_unnamed(group, task.look), el("span", caption, cls="tg-caption"))
        closed = attempt.over or answer in attempt.done
        picks.append(controls.pick(shown, "answer", answer, mark=_mark(attempt, answer, pointer), disabled=closed))
    widest = max(map(len, task.groups))
    options = el("div", picks, cls="tg-options", data_size="long" if widest > 4 else "set" if widest > 1 else "one")
    if isinstance(task, Order):
        return _felt(options)
    given = el("div", picture(task.given, task.given_look or task.look), cls="tg-given") if task.given else None
    return join(_so_far(task.scene) if task.scene else None, _felt(given, options))


def _so_far(scene: Scene) -> Html:
    game = scene.game()
    held = pieces.captioned(pieces.tiles(game.hands[scene.seat], size="small"), "Your hand")
    return join(_seen(game, scene.seat), pieces.row(held))


def _seen(game: Game, seat: int) -> Html:
    """The tiles of the finished tricks that one seat saw."""
    seen = Tiles(tile for trick in game.view(seat).tricks for play in trick.plays for tile in play.tiles)
    return pieces.row(pieces.captioned(pieces.tiles(seen, size="small"), "Seen in earlier tricks"))


def _words(attempt: Attempt, labels: dict[str, Content], pointer: str) -> Html:
    picks = [
        controls.pick(label, "answer", answer, mark=_mark(attempt, answer, pointer), disabled=attempt.over)
        for answer, label in labels.items()
    ]
    return el("div", picks, cls="tg-words")


def _call(task: Call, attempt: Attempt, pointer: str) -> Html:
    names: dict[str, Content] = {str(group): pieces.name(group[0].names) for group in task.groups}
    return join(
        _felt(el("div", _unnamed(task.tile), cls="tg-options", data_size="one")), _words(attempt, names, pointer)
    )


def _round(task: Round, attempt: Attempt, pointer: str) -> Html:
    throws = pieces.captioned(pieces.dice(task.bankers), "The banker"), pieces.captioned(pieces.dice(task.reply), "You")
    return join(_felt(pieces.row(throws)), _words(attempt, {each: each for each in task.answers()}, pointer))


def _winner(task: Winner, attempt: Attempt, pointer: str) -> Html:
    game = task.scene.game()
    trick, picks = game.tricks[-1], []
    for play in trick.plays:
        name = WINDS[play.seat]
        about = "leads" if play.seat == trick.leader else ""
        stacks = tricks.stacks(game.start.stacks[play.seat]) if task.hand else None
        shown = join(el("b", name), el("small", about), pieces.tiles(play.tiles, task.look), stacks)
        picks.append(controls.pick(shown, "answer", name, mark=_mark(attempt, name, pointer), disabled=attempt.over))
    seats = _felt(el("div", picks, cls="tg-seats", data_size=trick.size))
    if not attempt.solved:
        return seats
    lead = Verdict(True, "lead", f"{sentence(trick.lead.phrase)} leads.")
    verdicts = [task.scene.verdicts.get(play.seat, lead) for play in trick.plays]
    why = el("details", el("summary", "Why, play by play"), draw.trick(trick, face=task.look, verdicts=verdicts))
    return join(seats, why)


def _hand(attempt: Attempt, pointer: str, verbs: dict[str, str]) -> Html:
    tiles, _ = attempt.hand()
    marks = _places(tiles, pointer, "hint")
    if not attempt.chosen and not (attempt.over and isinstance(attempt.task, PlayedTask)):
        right = _mark(attempt, attempt.tried, "") if attempt.solved else ""
        marks |= _places(tiles, attempt.tried, "wrong" if attempt.wrong else right)
    if len(verbs) > 1 and (verb := pointer.partition(" ")[0]) in verbs and attempt.slips:
        verbs = verbs | {verb: f"▼ {verbs[verb]}"}
    held = controls.hand(
        tiles, "select", attempt.chosen.places, marks=marks, look=_look(attempt), disabled=attempt.over
    )
    # With a choice of verbs neither is primary, which would give the answer away.
    moves = [
        controls.button(label, "move", verb, primary=len(verbs) == 1, disabled=not attempt.chosen)
        for verb, label in verbs.items()
    ]
    return join(held if tiles else None, None if attempt.over else controls.buttons(moves))


def _places(tiles: Tiles, answer: str, mark: str) -> dict[int, str]:
    """Where in a hand the tiles of an answer lie."""
    left, places = answer.split(), {}
    for at, tile in enumerate(tiles):
        if mark and str(tile) in left:
            left.remove(str(tile))
            places[at] = mark
    return places


def _gather(task: Gather, attempt: Attempt, pointer: str) -> Html:
    hand = _hand(attempt, pointer, {"": "Check"})
    if not task.every:
        return hand
    found = [pieces.tiles(answer, task.look, size="small") for answer in attempt.done]
    waiting = [el("span", "?", cls="tg-slot", aria_hidden=True)] * (len(task.wanted) - len(found))
    label = f"{len(found)} of {len(task.wanted)} found"
    return join(_felt(el("div", found, waiting, cls="tg-row tg-gathered", role="group", aria_label=label)), hand)


def _names(attempt: Attempt) -> Sequence[str]:
    return attempt.task.game().names if isinstance(attempt.task, PlayedTask) else WINDS


def _position(task: PlayedTask, attempt: Attempt, pointer: str) -> Html:
    game, seat = task.game(attempt.done), task.scene.seat
    verbs = {"play": "Play face up", "discard": "Discard"} if game.trick else {"play": "Lead"}
    if isinstance(task, Ending) and task.open:
        table = endings.open_table(game, seat)
    else:
        table = draw.table(game.view(seat), game.names, _look(attempt), cleared=not (game.trick or attempt.done))
    hand = _hand(attempt, pointer, verbs)
    if isinstance(task, Ending):  # what builds up goes below, so that the hand stays where it is
        return join(table, hand, _seen(game, seat) if game.tricks and not (task.open or attempt.over) else None)
    return join(table, _seen(game, seat) if task.scene.game().tricks else None, hand)


def _count(task: Count) -> Html:
    if task.scene:
        return el("div", draw.trick(task.scene.game().tricks[-1].seen_by(None)), cls="tg-small")
    return _felt(el("div", picture(task.given, task.look), cls="tg-row tg-many")) if task.given else Html()


def _score(task: Score) -> Html:
    game = task.scene.game()
    *earlier, last = game.tricks
    facts = []
    if game.rules.family.has_banker:
        streak = f", {game.term} hands running" if game.term > 1 else ""
        facts.append(f"{WINDS[game.banker]} is the banker{streak}.")
    if earlier:
        when = "Earlier" if any(game.start.stacks) else "To open"
        facts.append(f"{when}, {WINDS[earlier[0].leader]} led {earlier[0].lead.phrase}.")
    beaten = f" over {WINDS[last.leader]}’s lead" if last.leader != last.winner else ""
    facts.append(f"{WINDS[last.winner]} took the last trick{beaten}.")
    if game.result.slam and last.size == 1:
        risk = "No unseen tile" if game.last_play_unbeatable else "An unseen tile"
        facts.append(f"{risk} could have beaten it.")
    table = el("div", draw.table(game.view(task.seat), showing=last.seen_by(None)), cls="tg-to-score")
    return join(table, el("p", " ".join(facts), cls="tg-aside"))


def _number(attempt: Attempt) -> Html:
    if attempt.over:
        return Html()
    box = controls.field("Your answer", "number", inputmode="numeric", maxlength=20)
    check = el("button", "Check", cls="tg-button tg-primary")
    return el("form", box, check, cls="tg-fields tg-number", data_action="number")


def _felt(*content: Content) -> Html:
    return el("div", *content, cls="tg-felt tg-stack")
