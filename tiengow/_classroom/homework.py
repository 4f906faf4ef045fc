"""Homework: the link that sets it, and the text that a student sends back."""

import re
from functools import lru_cache
from typing import NamedTuple, Self

from tiengow._core import chance, links
from tiengow._core.errors import NotationError, TienGowError, quote
from tiengow.course._practice import drills
from tiengow.course._syllabus import find_stage
from tiengow.course._tasks.level import Level, Stage

PAGE = "book/homework.html"
MAX_WORDS = 60
"""For a title, or a name."""
MAX_PARTS, MAX_QUESTIONS, MAX_PASTED = 40, 20, 500_000
_LINK, _RETURN = "homework", "done"
_HEADING = "Tien Gow homework done by"
_BEFORE_A_HEADING = re.compile("(?=" + r"[\s>]+".join(_HEADING.split()) + ")", re.IGNORECASE)
_NAMELESS = "A text with no first line could not be read."
_UNSOLVED, _SOLVED = ".abcdefghi", "0123456789"
"""A mark's sign, by the number of slips."""


class Mark(NamedTuple):
    """How one question has gone."""

    slips: int = 0
    solved: bool = False

    @property
    def sign(self) -> str:
        return (_SOLVED if self.solved else _UNSOLVED)[min(self.slips, len(_SOLVED) - 1)]


class Assignment(NamedTuple):
    """What was set. A part is a stage's id, or a drill and its length, such as "wins:10"."""

    title: str
    parts: tuple[str, ...]

    @classmethod
    def from_link(cls, link: str) -> Self | None:
        """None if the text holds no homework link."""
        text = links.unpack(_LINK, link)
        return None if text is None else cls.from_text(text)

    @classmethod
    def from_text(cls, text: str) -> Self:
        title, _, listed = text.partition("\n")
        parts = listed.split()
        if not 0 < len(set(parts)) == len(parts) <= MAX_PARTS or title != tidied(title):
            raise NotationError("That homework is damaged. Ask for it again.")
        for part in parts:
            try:
                _stage(title, part)
            except TienGowError:
                unknown = f"That homework has a part, {quote(part)}, that this book lacks. Reload to get the newest."
                raise NotationError(unknown) from None
        return cls(title, tuple(parts))

    @property
    def text(self) -> str:
        return f"{self.title}\n{' '.join(self.parts)}"

    @property
    def link(self) -> str:
        """What follows `#`."""
        return links.pack(_LINK, self.text)

    @property
    def stages(self) -> list[Stage]:
        """Each part, as a stage whose id is the part's."""
        return [_stage(self.title, part) for part in self.parts]

    @property
    def called(self) -> str:
        """Its title, or else what is in it."""
        first, *rest = self.stages
        return self.title or (f"{first.title}, and {len(rest)} more" if rest else first.title)


class Work(NamedTuple):
    """One student's go at an assignment. `tag` is drawn by their browser, and tells two of one name apart."""

    assignment: Assignment
    name: str
    tag: str
    signs: tuple[str, ...]
    """For each part, a sign for each question."""

    @classmethod
    def begun(cls, assignment: Assignment, entropy: int) -> Self:
        return cls(assignment, "", f"{entropy % 16**4:04x}", (".",) * len(assignment.parts))

    @classmethod
    def from_text(cls, text: str) -> Self:
        found = re.fullmatch(r"(.*\n.*)\n(.*)\n([0-9a-f]{4})((?: [.a-i0-9]+)+)", text)
        if not found or found[2] != tidied(found[2]):
            raise NotationError("It is damaged.")
        work = cls(Assignment.from_text(found[1]), found[2], found[3], tuple(found[4].split()))
        if len(work.signs) != len(work.assignment.parts):
            raise NotationError("It is damaged.")
        if any(len(signs) > len(stage.levels) for signs, stage in zip(work.signs, work.assignment.stages, strict=True)):
            raise NotationError("It has levels that this book lacks. Reload to get the newest.")
        return work

    @property
    def text(self) -> str:
        return f"{self.assignment.text}\n{self.name}\n{self.tag} {' '.join(self.signs)}"

    @property
    def marks(self) -> list[list[Mark]]:
        """For each part, a mark for each question."""
        return [
            [Mark(max(_SOLVED.find(sign), _UNSOLVED.find(sign)), sign in _SOLVED) for sign in signs.ljust(count, ".")]
            for signs, count in zip(self.signs, (len(stage.levels) for stage in self.assignment.stages), strict=True)
        ]

    @property
    def every_mark(self) -> list[Mark]:
        return [mark for part in self.marks for mark in part]

    @property
    def done(self) -> int:
        """How many questions are solved."""
        return sum(mark.solved for mark in self.every_mark)

    @property
    def clean(self) -> int:
        """How many were right first time."""
        return self.every_mark.count(Mark(0, True))

    @property
    def message(self) -> str:
        """What the student sends. The first line is for people, and only the second is read."""
        score = f"{self.done} of {len(self.every_mark)}, with {self.clean} right first time"
        return f"{_HEADING} {self.name}: {score}.\n{self.code}"

    @property
    def code(self) -> str:
        return links.pack(_RETURN, self.text)

    def marked(self, part: int, at: int, mark: Mark) -> Self:
        """With one question's mark changed. Once it is solved, playing it again changes nothing."""
        marks = self.marks
        if not marks[part][at].solved:
            marks[part][at] = mark._replace(slips=max(mark.slips, marks[part][at].slips))
        return self._replace(signs=tuple("".join(mark.sign for mark in each) for each in marks))


def tidied(words: str) -> str:
    """A title or a name, on one line."""
    shown = "".join(sign if sign.isprintable() else " " * sign.isspace() for sign in words[: 10 * MAX_WORDS])
    if len(tidy := " ".join(shown.split())) > MAX_WORDS:
        raise NotationError(f"A name or a title has at most {MAX_WORDS} characters.")
    return tidy


def is_drill(part: str) -> bool:
    return ":" in part


def read_messages(pasted: str) -> tuple[list[Work], list[str]]:
    """The work in a class's messages, whatever was pasted with them, and a line on each that cannot be read."""
    if len(pasted) > MAX_PASTED:
        raise NotationError(f"That is {len(pasted):,} characters; the limit is {MAX_PASTED:,}. Paste it in parts.")
    works, faults = list[Work](), list[str]()
    for at, message in enumerate(_BEFORE_A_HEADING.split(pasted)):
        try:
            held = links.unpack_each(_RETURN, message) or [None] * bool(at)
        except NotationError as error:
            held, faults = [], [*faults, f"{_opening(message)} {error}"]
        for place, text in enumerate(held):
            opening = _NAMELESS if place else _opening(message)
            try:
                if text is None:
                    raise NotationError("Its code is missing, cut short or altered. Ask for the whole text again.")
                works.append(Work.from_text(text))
            except NotationError as error:
                faults.append(f"{opening} {error}")
    return works, faults


def _opening(message: str) -> str:
    if not _BEFORE_A_HEADING.match(message):
        return _NAMELESS
    name = " ".join(message[:500].replace(">", " ").split()).partition(":")[0][len(_HEADING) :].strip()
    return f"The text from “{name[:MAX_WORDS]}” could not be read."


@lru_cache(maxsize=2 * MAX_PARTS)
def _stage(title: str, part: str) -> Stage:
    """A drill's questions follow from the title, so that a whole class has the same ones."""
    if not is_drill(part):
        return find_stage(part)
    kind, _, length = part.partition(":")
    if length not in map(str, range(1, MAX_QUESTIONS + 1)):
        raise NotationError(f"A drill has 1 to {MAX_QUESTIONS} questions.")
    deck, rng, levels = drills.Deck(kind), chance.generator(f"{kind}/{title}"), []
    for number in range(1, int(length) + 1):
        goal, task, name = drills.question(kind, deck.draw({}, rng), rng)
        goal = f"{goal} {name.english}." if name else goal
        levels.append(Level(str(number), f"Question {number} of {length}.", goal, task, ""))
    return Stage(part, f"“{drills.KINDS[kind]}” drill", "Practice, with no hints", "6-6 6-3", tuple(levels))
