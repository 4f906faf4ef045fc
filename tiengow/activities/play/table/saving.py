"""The half of the table that saves the match: other tabs, links, records and new matches."""

import zlib
from dataclasses import replace
from typing import Self

from tiengow.activities.kit import controls, files
from tiengow.activities.kit.base import Activity
from tiengow.activities.play.table import menu, records
from tiengow.activities.play.table.match_store import MatchStore
from tiengow.activities.play.table.saved_match import SavedMatch
from tiengow.core.errors import NotationError, TienGowError
from tiengow.core.language import N_, gettext, translated
from tiengow.core.rules import Rules
from tiengow.core.words import sentences
from tiengow.draw.markup import Html, el, join
from tiengow.sharing import links


class SavingActivity(Activity):
    """An activity whose match lives in the reader's store. The store has the last word, so tabs stay in step."""

    wanted_file = files.RECORD

    def _begin_saving(self, saved: SavedMatch, key: str) -> None:
        """Take up the match that is stored under `key`, or until there is one, this."""
        self.saved = saved
        self._key = key
        self._stored_text: str | None = None
        self._unreadable = ""
        """Why the save cannot be read. Nothing is written until the reader has been told."""
        self._offer: SavedMatch | None = None
        """What a link holds, while the reader decides."""
        self._form: dict[str, str] = {}
        self._action = self._done = ""
        self._begin_match()

    def send(self, action: str, value: str | bytes = "", **fields: str) -> Self:
        self._catch_up()
        self._action, self._done = action, ""
        return super().send(action, value, **fields)

    def html(self) -> Html:
        self._catch_up()
        return super().html()

    def on_start(self, value: str) -> None:
        self._resume()
        self.effects.say = self.effects.focus = ""

    def on_link(self, value: str) -> None:
        """A link takes the table at once only if that displaces nothing."""
        self._offer = None  # a damaged link withdraws an earlier offer
        self._offer = self._linked(value)
        if self._stored_text is None or (self.saved.link and not (self._is_played or self._unreadable)):
            self.on_accept("")
        self.on_start("")

    def on_accept(self, value: str) -> None:
        """Play what the link holds."""
        if self._offer:
            self._replace(self._offer)

    def on_decline(self, value: str) -> None:
        """Stay with the match on the table."""
        self._offer = None
        self._resume()

    def on_afresh(self, value: str) -> None:
        """Put an unreadable save aside, and play on."""
        if self._unreadable and self._stored_text is not None:
            self._match_store.put_aside(self._stored_text)
            self._unreadable = ""
            self._save()
            self._resume()

    def on_rescue(self, value: str) -> None:
        """Hand over an unreadable save as a file."""
        self.effects.download = ("tien-gow-save.txt", self._match_store.aside().get(value, self._stored_text or ""))

    def on_arrange(self, value: str) -> None:
        """Fit the form for a new match to what has been chosen so far."""
        self._form = menu.entered(self.saved, self.fields)

    def on_deal(self, value: str) -> None:
        """Start the match that the form describes."""
        self._replace(menu.arranged(self.saved, self.fields, self.entropy))

    def on_open(self, value: str) -> None:
        """Carry on from a record."""
        self._replace(SavedMatch.joining(records.read(value or self.fields.get("record", ""))).like(self.saved))

    def on_resume(self, value: str) -> None:
        """Bring back a match that was put aside."""
        if (text := self._match_store.aside().get(value)) is None:
            raise NotationError(gettext("That match is no longer here."))
        saved = replace(SavedMatch.from_text(text), guests=self.saved.guests)
        self._replace(saved)
        self._match_store.remove(value)
        self._match_store.forget_opened()

    def on_save(self, value: str) -> None:
        """Save the hand or the match as a record."""
        match, kind = self.saved.match, "match" if value == "match" else "hand"
        name = f"tien-gow-{kind}.txt"
        self.effects.download = (name, (match if kind == "match" else match.game).to_record())
        done = N_("The match is saved as {file}.") if kind == "match" else N_("The hand is saved as {file}.")
        self._done = self.effects.say = translated(done, file=name)

    def on_share(self, value: str) -> None:
        """Copy a link to the deal, or to the replay of the hand."""
        game = self.saved.match.game
        if value == "hand":
            self.effects.copy = records.hand_link(self.site, game, self.saved.look)
            self._done = self.effects.say = gettext("Link copied. It opens a replay of this hand.")
        else:
            self.effects.copy = records.deal_link(self.site, game, self.saved.people[0])
            self._done = self.effects.say = gettext("Link copied. It opens this deal.")

    def _begin_match(self) -> None:
        """Begin showing `self.saved`, which is new."""
        raise NotImplementedError

    def _resume(self) -> None:
        """Say how things stand, and let the bots go on."""
        raise NotImplementedError

    def _retell(self) -> None:
        super()._retell()
        self._done = ""
        if self._unreadable:
            self._stored_text = None  # so that it is read, and refused, again

    @property
    def _match_store(self) -> MatchStore:
        return MatchStore(self.store, self._key)

    @property
    def _is_played(self) -> bool:
        return self._match_store.is_played(self.saved)

    def _note(self) -> Html:
        return self.refusal() or (controls.note(self._done, tone="right") if self._done else Html())

    def _question(self) -> Html | None:
        """What must be settled before play can go on."""
        if self._unreadable:
            return join(
                controls.prompt(gettext("Your saved match cannot be opened.")),
                controls.note(self._unreadable, tone="warning"),
                el(
                    "p", gettext("It has not been changed. If you play on, it is put aside under Menu."), cls="tg-aside"
                ),
                controls.buttons(
                    controls.button(gettext("Save it as a file"), "rescue"),
                    controls.button(gettext("Play on"), "afresh", primary=True),
                ),
            )
        if self._offer:
            aside = sentences(
                gettext("If you play the link, your match is put aside under Menu."), menu.crowded(self._match_store)
            )
            return join(
                controls.prompt(gettext("This link starts another match.")),
                controls.note(el("b", gettext("The link:"), " "), menu.described(self._offer)),
                controls.note(el("b", gettext("On the table:"), " "), menu.described(self.saved)),
                el("p", aside, cls="tg-aside") if self._is_played else None,
                controls.buttons(
                    controls.button(gettext("Keep my match"), "decline"),
                    controls.button(gettext("Play the link"), "accept", primary=True),
                ),
            )
        return None

    def _linked(self, link: str) -> SavedMatch | None:
        if (rules := links.unpack("rules", link)) is not None:
            saved = SavedMatch.dealt(Rules.from_text(rules), str(self.entropy % 1_000_000))
        elif match := records.linked(link):
            saved = SavedMatch.joining(match)
        else:
            return None
        saved.link = f"{zlib.crc32(link.encode('utf-8', 'replace')):08x}"
        if saved.link == self.saved.link and (rules is not None or len(self.saved.match.games) == 1):
            return None  # what it holds is on the table already
        return saved.like(self.saved)

    def _replace(self, saved: SavedMatch) -> None:
        if self._is_played and not self._unreadable:
            self._match_store.put_aside(self.saved.to_text())
        self.saved, self._offer, self._form = saved, None, {}
        if not self._unreadable:
            self._match_store.note_opened(saved)
        self._begin_match()
        self._save()
        self._resume()
        self.effects.focus = ".tg-board"

    def _read(self, text: str) -> SavedMatch:
        return replace(SavedMatch.from_text(text), guests=self.saved.guests)

    def _save(self) -> None:
        if self._unreadable:
            return
        self._stored_text = self.store[self._key] = self.saved.to_text()
        if self._is_played:
            self._match_store.forget_opened()

    def _catch_up(self) -> None:
        """Take up what a reload finds, or what another tab has written."""
        text = self._match_store.current
        if text is None:
            self._stored_text, self._unreadable = None, ""
        elif text != self._stored_text:
            self._stored_text = text
            try:
                self.saved, self._unreadable = self._read(text), ""
            except TienGowError as error:
                self._unreadable = str(error)
            else:
                self._begin_match()
