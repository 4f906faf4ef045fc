"""Homework: the link that sets it, and the text that a student sends back."""

import re
import time
import unicodedata
from functools import lru_cache
from typing import NamedTuple, Self

from tiengow.core import chance
from tiengow.core.errors import NotationError, TienGowError, quote
from tiengow.course.practice import drills
from tiengow.course.syllabus import find_stage
from tiengow.course.tasks.level import Level, Stage
from tiengow.sharing import links

PAGE = "book/homework.html"
VERSION = 2
"""Of the link and of the text that is sent back."""
MAX_WORDS = 60
"""For a title, or a name."""
MAX_PARTS = 40
MAX_QUESTIONS = 20
MAX_PASTED = 500_000
_HEADING = "Tien Gow homework done by"
_BEFORE_A_HEADING = re.compile("(?=" + r"[\s>]+".join(_HEADING.split()) + ")", re.IGNORECASE)
_NAMELESS = "A text with no first line could not be read."
# A mark's sign, by the number of slips.
_UNSOLVED = ".abcdefghi"
_SOLVED = "0123456789"
# These are listed, since each Python has its own Unicode tables and a name must open in all of them.
_SPACES = re.compile(r"[\t-\r\x1c- \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+")
_CONTROLS = re.compile(
    r"[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f"
    r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"  # direction marks
    r"\u200b\ufeff"  # spaces of no width
    r"\ud800-\udfff]"  # half a character, which UTF-8 cannot hold
)
_UNSEEN = re.compile(r"[\xad\u200c\u200d\u2060\ufe0e\ufe0f]")
"""The soft hyphen, joiners and an emoji's style: kept in a name, but they do not make it another name."""
_WORK = re.compile(
    r"(?P<assignment>.*\n.*)\n(?P<name>.*)\n(?P<tag>[0-9a-f]{4}|[0-9a-f]{8})(?P<signs>(?: [.a-i0-9]+)+)"
    r"(?:\n(?P<worked_at>[0-9]{1,15})(?P<namesake> namesake)?)?"  # version 1 lacks this line
)


class Mark(NamedTuple):
    """A student's result on one question: how many wrong answers were given, and whether it was then solved."""

    slips: int = 0
    solved: bool = False

    @property
    def sign(self) -> str:
        """The character that stands for this mark in a stored text. More than nine slips are written as nine."""
        signs = _SOLVED if self.solved else _UNSOLVED
        return signs[min(self.slips, 9)]


_MARK_BY_SIGN = {sign: Mark(signs.index(sign), signs == _SOLVED) for signs in (_UNSOLVED, _SOLVED) for sign in signs}


class Outline(NamedTuple):
    """What is known of a part without making its questions, which is slow."""

    title: str
    questions: int


class Assignment(NamedTuple):
    """The homework that was set. Each of its `parts` is a stage's id, or a drill and its length, such as "wins:10"."""

    title: str
    parts: tuple[str, ...]

    @classmethod
    def from_link(cls, link: str) -> Self | None:
        """Return the assignment in a link, whatever was pasted with it, or None if there is no homework link."""
        text = links.unpack("homework", link, VERSION)
        return None if text is None else cls.from_text(text)

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Read a title, a newline, and parts with spaces between. Every part must be one that this book has."""
        title, _, listed = text.partition("\n")
        parts = listed.split()
        if not 0 < len(set(parts)) == len(parts) <= MAX_PARTS or title != tidied(title):
            raise NotationError("That homework is damaged. Ask for it again.")
        for part in parts:
            _outline(part)
        return cls(title, tuple(parts))

    @classmethod
    def from_draft(cls, text: str) -> Self:
        """Read the text of an assignment that is still being chosen, and so may have no parts."""
        title, _, parts = text.partition("\n")
        return cls.from_text(text) if parts else cls(tidied(title), ())

    @property
    def text(self) -> str:
        """The stored form, which `from_text` reads."""
        return f"{self.title}\n{' '.join(self.parts)}"

    @property
    def link(self) -> str:
        """The part of the homework's address that follows `#`."""
        # A reader of version 1 calls some other titles damaged.
        return links.pack("homework", self.text, 1 if self.title.isascii() else VERSION)

    @property
    def stages(self) -> list[Stage]:
        """Each part, as a stage whose id is the part's."""
        return [_stage(self.title, part) for part in self.parts]

    @property
    def outlines(self) -> list[Outline]:
        """Each part's title and number of questions."""
        return [_outline(part) for part in self.parts]

    @property
    def called(self) -> str:
        """Its title, or else what is in it."""
        first, *rest = self.outlines
        return self.title or (f"{first.title}, and {len(rest)} more" if rest else first.title)


class Work(NamedTuple):
    """One student's attempt at an assignment, which the results page and the docs call a go."""

    assignment: Assignment
    name: str
    tag: str
    """Tells apart the attempts of one name. Two names may have the same tag by chance."""
    signs: tuple[str, ...]
    """For each part, a sign for each question."""
    worked_at: int = 0
    """When a mark last changed, in milliseconds since 1970; 0 if that was not noted."""
    namesake: bool = False
    """Whether the teacher has said that this is a different student from the others of this name."""
    removed: bool = False
    """Whether the teacher has stopped counting it. This is no part of its text."""

    @classmethod
    def begun(cls, assignment: Assignment, entropy: int) -> Self:
        """Return a new attempt at an assignment, with no name and no marks."""
        tag = (entropy + time.time_ns()) % 16**8  # the clock differs where no host gives entropy
        return cls(assignment, "", f"{tag:08x}", (".",) * len(assignment.parts))

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Read the stored form of an attempt, in any version. Raise a NotationError if it is damaged."""
        found = _WORK.fullmatch(text)
        if not found or found["name"] != tidied(found["name"]):
            raise NotationError("It is damaged.")
        work = cls(
            Assignment.from_text(found["assignment"]),
            found["name"],
            found["tag"],
            tuple(found["signs"].split()),
            worked_at=int(found["worked_at"] or 0),
            namesake=bool(found["namesake"]),
        )
        if len(work.signs) != len(work.assignment.parts):
            raise NotationError("It is damaged.")
        if any(len(signs) > part.questions for signs, part in zip(work.signs, work.assignment.outlines, strict=True)):
            raise NotationError("It has levels that this book lacks. Reload to get the newest.")
        return work

    @property
    def text(self) -> str:
        """The stored form, which `from_text` reads."""
        last_line = f"{self.worked_at} namesake" if self.namesake else self.worked_at
        return f"{self.assignment.text}\n{self.name}\n{self.tag} {' '.join(self.signs)}\n{last_line}"

    @property
    def key(self) -> object:
        """A value that is equal for all the texts that a student sends of one attempt."""
        return self.assignment, self.tag, name_key(self.name)

    @property
    def button_value(self) -> str:
        """What a button sends to pick this attempt from the others at its assignment."""
        return f"{self.tag} {self.name}"

    @property
    def marks(self) -> list[list[Mark]]:
        """For each part, a mark for each question."""
        return [
            [_MARK_BY_SIGN[sign] for sign in signs.ljust(part.questions, ".")]
            for signs, part in zip(self.signs, self.assignment.outlines, strict=True)
        ]

    @property
    def every_mark(self) -> list[Mark]:
        """A mark for each question, through all the parts."""
        return [mark for part in self.marks for mark in part]

    @property
    def done(self) -> int:
        """How many questions are solved."""
        return sum(mark.solved for mark in self.every_mark)

    @property
    def clean(self) -> int:
        """How many questions were answered right at the first try."""
        return self.every_mark.count(Mark(0, True))

    @property
    def progress(self) -> str:
        """How many of the questions are solved, as in "3 of 10"."""
        return f"{self.done} of {len(self.every_mark)}"

    @property
    def score(self) -> str:
        """The progress, and how many answers were right first time, in words."""
        return f"{self.progress}, with {self.clean} right first time"

    @property
    def message(self) -> str:
        """The two lines that the student sends. The first is for people, and only the second is read back."""
        return f"{_HEADING} {self.name}: {self.score}.\n{self.code}"

    @property
    def code(self) -> str:
        """The `text`, packed as a link is."""
        return links.pack("done", self.text, VERSION)

    def marked(self, part: int, question: int, mark: Mark) -> Self:
        """Return a copy with one question's mark changed. Slips never fall, and a solved question stays as it is."""
        marks = self.marks
        old = marks[part][question]
        new = Mark(max(mark.slips, old.slips), mark.solved)
        if old.solved or new == old:
            return self
        marks[part][question] = new
        signs = tuple("".join(mark.sign for mark in part_marks) for part_marks in marks)
        return self._replace(signs=signs, worked_at=time.time_ns() // 10**6)


def tidied(words: str) -> str:
    """Return a title or a name on one line, without control characters. Raise a NotationError if it is too long."""
    tidy = _one_line(words)
    if len(tidy) > MAX_WORDS:
        raise NotationError(f"A name or a title has at most {MAX_WORDS} characters.")
    return tidy


def name_key(name: str) -> str:
    """Return a form of a name that does not vary with letter case, width or Unicode composition."""
    return _one_line(unicodedata.normalize("NFKD", _UNSEEN.sub("", name)).casefold())


def is_drill(part: str) -> bool:
    """Return whether a part of an assignment is a drill, and not a stage."""
    return ":" in part


def read_messages(pasted: str) -> tuple[list[Work], list[str]]:
    """Return the work in a class's pasted messages, and an error line for each message that cannot be read."""
    if len(pasted) > MAX_PASTED:
        raise NotationError(f"That is {len(pasted):,} characters; the limit is {MAX_PASTED:,}. Paste it in parts.")
    works = []
    errors = []
    for message in _BEFORE_A_HEADING.split(pasted):
        opening = _error_opening(message)
        try:
            texts = links.unpack_each("done", message, VERSION)
        except NotationError as error:
            errors.append(f"{opening} {error}")
            continue
        if not texts and opening != _NAMELESS:
            texts = [None]  # a heading with no code under it
        for text in texts:
            try:
                if text is None:
                    raise NotationError("Its code is missing, cut short or altered. Ask for the whole text again.")
                works.append(Work.from_text(text))
            except NotationError as error:
                errors.append(f"{opening} {error}")
            opening = _NAMELESS  # only the first code belongs to the heading
    return works, errors


def _one_line(words: str) -> str:
    """Return a text without control characters, and with each run of white space as one space."""
    return _SPACES.sub(" ", _CONTROLS.sub("", words)).strip(" ")


def _error_opening(message: str) -> str:
    """Return the sentence that says whose message could not be read."""
    if not _BEFORE_A_HEADING.match(message):
        return _NAMELESS
    name = _one_line(message[:500].replace(">", " ")).partition(":")[0][len(_HEADING) :].strip()
    return f"The text from “{name[:MAX_WORDS]}” could not be read."


def _outline(part: str) -> Outline:
    """Return the title and length of an assignment's part. Raise a NotationError if this book lacks the part."""
    kind, _, length = part.partition(":")
    if kind in drills.KINDS and is_drill(part):
        if length not in map(str, range(1, MAX_QUESTIONS + 1)):
            raise NotationError(f"A drill has 1 to {MAX_QUESTIONS} questions, not {quote(length)}.")
        return Outline(f"“{drills.KINDS[kind]}” drill", int(length))
    try:
        stage = find_stage(part)
    except TienGowError:
        unknown = f"That homework has a part, {quote(part)}, that this book lacks. Reload to get the newest."
        raise NotationError(unknown) from None
    return Outline(stage.title, len(stage.levels))


@lru_cache(maxsize=2 * MAX_PARTS)
def _stage(title: str, part: str) -> Stage:
    """Return the stage for an assignment's part. The title seeds a drill, so a whole class has the same questions."""
    if not is_drill(part):
        return find_stage(part)
    kind, _, length = part.partition(":")
    deck = drills.Deck(kind)
    rng = chance.generator(f"{kind}/{title}")
    levels = []
    for number in range(1, int(length) + 1):
        goal, task, name = drills.question(kind, deck.draw({}, rng), rng)
        goal = f"{goal} {name.english}." if name else goal
        levels.append(Level(str(number), f"Question {number} of {length}.", goal, task, ""))
    return Stage(part, _outline(part).title, "Practice, with no hints", "6-6 6-3", tuple(levels))
