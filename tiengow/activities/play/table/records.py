"""Hands and matches on their way in and out: records, files and links."""

import re

from tiengow.activities.kit import controls
from tiengow.core import record
from tiengow.core.errors import NotationError
from tiengow.core.game import Game
from tiengow.core.language import gettext, translated
from tiengow.core.match import MAX_MATCH, VERSION, Match
from tiengow.core.seats import YOU
from tiengow.draw.markup import Html, el
from tiengow.draw.shapes import LOOKS
from tiengow.sharing import links, pasted
from tiengow.translations import editions

PLAY_PAGE = "book/play.html"
REPLAY_PAGE = "book/replay.html"


def read(text: str) -> Match:
    """Return the match in a record or a link, which may have other text around it. A hand becomes a match of one."""
    lines = pasted.find_lines(text, "record", MAX_MATCH)
    if not lines and not text.strip().startswith("#"):
        raise NotationError(gettext("There is nothing to open. Choose a file, or paste a record or a link."))
    heading = record.heading(lines[0][1]) if lines else None
    # A long text is held to a link's limit only if it has one.
    if heading is None and (len(text) <= 2 * links.MAX_LINK or re.search(r"(deal|hand|rules)\.\d", text)):
        if match := match_in_link(text):
            return match
        if links.unpack("rules", text) is not None:
            raise NotationError(gettext("That link holds house rules, not a hand. Follow it to use them."))
    match = Match.from_record(text) if heading and heading[0] == "match" else match_of(Game.from_record(text))
    # A link in a comment or a name is part of the record. One beside it must hold one of the same hands.
    around = "\n".join(line for line in text.splitlines() if not re.search(r"(?i)(^|\s)#|^\W*name .*:", line))
    start = re.search(r"#?(deal|hand)\.\d", around)
    other = match_in_link(around[start.start() :][: 2 * links.MAX_LINK]) if start else None
    if other and other.game not in match.games:
        raise NotationError(translated(pasted.SEVERAL))
    return match


def is_match(text: str) -> bool:
    """Return whether the record in a text is that of a match."""
    lines = pasted.find_lines(text, "record", MAX_MATCH)
    heading = record.heading(lines[0][1]) if lines else None
    return heading is not None and heading[0] == "match"


def match_in_link(link: str) -> Match | None:
    """Return a match that begins with the deal or hand in a link, or None if it holds neither."""
    texts = [links.unpack(kind, link) for kind in ("deal", "hand")]
    games = [Game.from_record(text) for text in texts if text is not None]
    return match_of(pasted.only_one(games)) if games else None


def match_of(game: Game) -> Match:
    """Return a match that begins with this hand."""
    return Match.from_record(f"Tien Gow match {VERSION}\n{game.to_record()}")


def deal_link(site: str, game: Game, seat: int) -> str:
    """Return the address at which someone else plays this deal from the same seat."""
    names = [YOU if other == seat else "" for other in range(game.rules.players)]
    hands, banker, term, rules, _, stacks, leader, throws, chips, _ = game.start
    fresh = Game(
        hands, banker, term, rules, names=names, stacks=stacks, leader=leader, throws=throws, chips=chips or None
    )
    return f"{site}{editions.local(PLAY_PAGE)}#{links.pack('deal', fresh.to_record())}"


def hand_link(site: str, game: Game, look: str = LOOKS[0]) -> str:
    """Return the address at which this hand is replayed, with the same look."""
    asked = "" if look == LOOKS[0] else f"&face={look}"
    return f"{site}{editions.local(REPLAY_PAGE)}#{links.pack('hand', game.to_record())}{asked}"


def look_in_link(link: str) -> str:
    """Return the look that a link to a replay asks for."""
    return next((look for look in LOOKS if f"&face={look}" in link), LOOKS[0])


def open_controls(text: str = "") -> Html:
    """Return the controls that send `on_open` a record: a file as the value, or pasted text as the field `record`."""
    chooser = el("input", type="file", accept=".txt,text/plain", data_action="open")
    box = el("textarea", text, name="record", rows=4, spellcheck="false", autocapitalize="off")
    form = el(
        "form",
        controls.labelled(gettext("Or paste a record or a link"), box),
        controls.buttons(controls.submit(gettext("Open"))),
        cls="tg-stack",
        data_action="open",
    )
    return controls.stack(controls.labelled(gettext("Choose a saved file"), chooser), form)
