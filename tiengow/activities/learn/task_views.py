"""How each kind of task is laid out, and how the engine's answer is shown on its tiles."""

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


def question(attempt: Attempt, above: Content, refusal: Html, below: Content, key: str, pointer: str = "") -> Html:
    """A whole question: the board and the last answer's reason, between what goes `above` and `below` them."""
    parts = above, board(attempt, pointer), refusal, _reason(attempt), below
    return el("div", parts, cls="tg-stack tg-level tg-no-badges", data_key=key)


def board(attempt: Attempt, pointer: str = "") -> Html:
    """The position and its controls. `pointer` is an answer to point at."""
    match task := attempt.task:
        case Call():
            return _call_board(task, attempt, pointer)
        case Tap() | Order():
            return _options_board(task, attempt, pointer)
        case Round():
            return _round_board(task, attempt, pointer)
        case Winner():
            return _winner_board(task, attempt, pointer)
        case Gather():
            return _gather_board(task, attempt, pointer)
        case PlayedTask():
            return _played_board(task, attempt, pointer)
        case Count():
            return join(_count_board(task), _number_box(attempt))
        case Score():
            return join(_score_board(task), _number_box(attempt))
    raise TypeError(f"There is no board for {type(task).__name__}.")


def _reason(attempt: Attempt) -> Html | None:
    """What the engine said of the last answer, with the tiles or the payments that show it."""
    task = attempt.task
    feedback = attempt.feedback
    if not feedback:
        return None
    tone = "right" if feedback.right else "wrong"
    if attempt.shown or (isinstance(task, Ending) and feedback.right and not feedback.final):
        tone = ""
    exhibits = [_exhibit(exhibit, task.look) for exhibit in feedback.exhibits]
    # A right tap is named where it lies, so only a mistake or a comparison needs its tiles again.
    needs_exhibits = not feedback.right or (feedback.final and len(exhibits) > 1)
    names = task.game().names if isinstance(task, PlayedTask) else WINDS
    return el(
        "div",
        pieces.in_cards(controls.note(feedback.text, tone=tone), task.look),
        el("div", exhibits, cls="tg-row tg-exhibits") if exhibits and needs_exhibits else None,
        draw.payments(feedback.payments, names) if feedback.payments else None,
        cls="tg-stack tg-reason",
        data_key=f"reason {len(attempt.done)} {attempt.slips}",
    )


def picture(tiles: Tiles | str, look: str = "tiles") -> Html:
    """Tiles, cards, or throws if `look` is "dice"."""
    return join(map(pieces.dice, notation.tiles(tiles))) if look == "dice" else pieces.tiles(tiles, look)


def _exhibit(exhibit: Exhibit, look: str) -> Html:
    shown = picture(exhibit.tiles, look)
    if look in PACKS:
        shown = el("span", shown, el("span", "=", cls="tg-equals"), picture(exhibit.tiles), cls="tg-rung")
    return pieces.captioned(shown, pieces.name(exhibit.names) if exhibit.names else None, exhibit.words)


def _pick(attempt: Attempt, label: Content, answer: str, pointer: str) -> Html:
    """The button for one answer."""
    is_closed = attempt.over or answer in attempt.done
    return controls.pick(label, "answer", answer, mark=attempt.mark(answer, pointer), disabled=is_closed)


def _unnamed(tiles: Tiles | str, look: str = "tiles") -> Html:
    """A picture that a screen reader gives by its pips alone, since the name may be the answer."""
    if look != "tiles":
        return picture(tiles, look)
    return el("span", el("span", picture(tiles), aria_hidden=True), role="img", aria_label=str(tiles))


def _options_board(task: Tap | Order, attempt: Attempt, pointer: str) -> Html:
    picks = []
    for group in task.groups:
        answer = str(group)
        caption = None
        if answer in attempt.done and isinstance(task, Order):
            caption = el("b", attempt.done.index(answer) + 1)
        elif answer in attempt.done and len(group) == 1:
            caption = pieces.name(group[0].names)
        label = _unnamed(group, task.look), el("span", caption, cls="tg-caption")
        picks.append(_pick(attempt, label, answer, pointer))
    size = {1: "one", 2: "set", 3: "set", 4: "set"}.get(max(map(len, task.groups)), "long")
    options = el("div", picks, cls="tg-options", data_size=size)
    if isinstance(task, Order):
        return _felt(options)
    given = el("div", picture(task.given, task.given_look or task.look), cls="tg-given") if task.given else None
    return join(_so_far(task.scene) if task.scene else None, _felt(given, options))


def _so_far(scene: Scene) -> Html:
    """What the learner has seen and holds, in a hand that is under way."""
    game = scene.game()
    held = pieces.captioned(pieces.tiles(game.hands[scene.seat], size="small"), "Your hand")
    return join(_seen(game, scene.seat), pieces.row(held))


def _seen(game: Game, seat: int) -> Html:
    """The tiles of the finished tricks that one seat saw."""
    seen = Tiles(tile for trick in game.view(seat).tricks for play in trick.plays for tile in play.tiles)
    return pieces.row(pieces.captioned(pieces.tiles(seen, size="small"), "Seen in earlier tricks"))


def _call_board(task: Call, attempt: Attempt, pointer: str) -> Html:
    tile = el("div", _unnamed(task.tile), cls="tg-options", data_size="one")
    picks = [_pick(attempt, pieces.name(group[0].names), str(group), pointer) for group in task.groups]
    return join(_felt(tile), el("div", picks, cls="tg-words"))


def _round_board(task: Round, attempt: Attempt, pointer: str) -> Html:
    throws = pieces.captioned(pieces.dice(task.bankers), "The banker"), pieces.captioned(pieces.dice(task.reply), "You")
    picks = [_pick(attempt, answer, answer, pointer) for answer in task.answers()]
    return join(_felt(pieces.row(throws)), el("div", picks, cls="tg-words"))


def _winner_board(task: Winner, attempt: Attempt, pointer: str) -> Html:
    game = task.scene.game()
    trick = game.tricks[-1]
    picks = []
    for play in trick.plays:
        name = WINDS[play.seat]
        about = "leads" if play.seat == trick.leader else ""
        stacks = tricks.stacks(game.start.stacks[play.seat]) if task.hand else None
        label = el("b", name), el("small", about), pieces.tiles(play.tiles, task.look), stacks
        picks.append(_pick(attempt, label, name, pointer))
    seats = _felt(el("div", picks, cls="tg-seats", data_size=trick.size))
    if not attempt.solved:
        return seats
    lead = Verdict(True, "lead", f"{sentence(trick.lead.phrase)} leads.")
    verdicts = [task.scene.verdicts.get(play.seat, lead) for play in trick.plays]
    return join(seats, controls.details("Why, play by play", draw.trick(trick, face=task.look, verdicts=verdicts)))


def _hand(attempt: Attempt, pointer: str, verbs: dict[str, str]) -> Html:
    """The tiles to select from, and a button for each verb. `verbs` has their labels."""
    tiles = attempt.hand
    marks = _marked_places(tiles, pointer, "hint")
    is_played = attempt.over and isinstance(attempt.task, PlayedTask)  # and so the answer's tiles have left the hand
    if (attempt.wrong or attempt.over) and not attempt.chosen and not is_played:
        marks |= _marked_places(tiles, attempt.last_answer, attempt.mark(attempt.last_answer))
    pointed_verb = pointer.partition(" ")[0]
    if len(verbs) > 1 and pointed_verb in verbs and attempt.slips:
        verbs[pointed_verb] = f"▼ {verbs[pointed_verb]}"
    look = attempt.task.look
    held = controls.hand(tiles, "select", attempt.chosen.places, marks=marks, look=look, disabled=attempt.over)
    # With a choice of verbs neither is primary, which would give the answer away.
    moves = [
        controls.button(label, "move", verb, primary=len(verbs) == 1, disabled=not attempt.chosen)
        for verb, label in verbs.items()
    ]
    return join(held if tiles else None, None if attempt.over else controls.buttons(moves))


def _marked_places(hand: Tiles, answer: str, mark: str) -> dict[int, str]:
    """`mark` for each place in the hand where a tile of the answer lies."""
    wanted = answer.split()
    marks = {}
    for place, tile in enumerate(map(str, hand)):
        if tile in wanted:
            wanted.remove(tile)
            marks[place] = mark
    return marks


def _gather_board(task: Gather, attempt: Attempt, pointer: str) -> Html:
    hand = _hand(attempt, pointer, {"": "Check"})
    if not task.every:
        return hand
    found = [pieces.tiles(answer, task.look, size="small") for answer in attempt.done]
    waiting = [el("span", "?", cls="tg-slot", aria_hidden=True)] * (len(task.wanted) - len(found))
    label = f"{len(found)} of {len(task.wanted)} found"
    return join(_felt(el("div", found, waiting, cls="tg-row tg-gathered", role="group", aria_label=label)), hand)


def _played_board(task: PlayedTask, attempt: Attempt, pointer: str) -> Html:
    game = task.game(attempt.done)
    seat = task.scene.seat
    verbs = {"play": "Play face up", "discard": "Discard"} if game.trick else {"play": "Lead"}
    if isinstance(task, Ending) and task.open:
        table = endings.open_table(game, seat)
    else:
        table = draw.table(game.view(seat), game.names, task.look, cleared=not (game.trick or attempt.done))
    hand = _hand(attempt, pointer, verbs)
    if isinstance(task, Ending):  # what builds up goes below, so that the hand stays where it is
        return join(table, hand, _seen(game, seat) if game.tricks and not (task.open or attempt.over) else None)
    return join(table, _seen(game, seat) if task.scene.game().tricks else None, hand)


def _count_board(task: Count) -> Html:
    if task.scene:
        return el("div", draw.trick(task.scene.game().tricks[-1].seen_by(None)), cls="tg-small")
    return _felt(el("div", picture(task.given, task.look), cls="tg-row tg-many")) if task.given else Html()


def _score_board(task: Score) -> Html:
    """The finished table, and in words what else its score depends on."""
    game = task.scene.game()
    *earlier, last = game.tricks
    facts = []
    if game.rules.variant_spec.has_banker:
        streak = f", {game.term} hands running" if game.term > 1 else ""
        facts.append(f"{WINDS[game.banker]} is the banker{streak}.")
    if earlier:  # the first lead may earn a bonus, or limit a slam
        when = "Earlier" if any(game.start.stacks) else "To open"
        facts.append(f"{when}, {WINDS[earlier[0].leader]} led {earlier[0].lead.phrase}.")
    over_whom = f" over {WINDS[last.leader]}’s lead" if last.leader != last.winner else ""
    facts.append(f"{WINDS[last.winner]} took the last trick{over_whom}.")
    if game.result.slam and last.size == 1:
        risk = "No unseen tile" if game.last_play_unbeatable else "An unseen tile"
        facts.append(f"{risk} could have beaten it.")
    table = el("div", draw.table(game.view(task.seat), showing=last.seen_by(None)), cls="tg-to-score")
    return join(table, controls.aside(" ".join(facts)))


def _number_box(attempt: Attempt) -> Html:
    if attempt.over:
        return Html()
    box = controls.field("Your answer", "number", inputmode="numeric", maxlength=20)
    check = el("button", "Check", cls="tg-button tg-primary")
    return el("form", box, check, cls="tg-fields tg-number", data_action="number")


def _felt(*content: Content) -> Html:
    return el("div", *content, cls="tg-felt tg-stack")
