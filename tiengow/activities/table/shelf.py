"""Where one table keeps its match in the reader's store, with the few that were put aside."""

from dataclasses import dataclass

KEPT = 5


@dataclass(frozen=True)
class Shelf:
    """The store's items for one table."""

    store: dict[str, str]
    key: str

    @property
    def current(self) -> str | None:
        """The save of the match on the table."""
        return self.store.get(self.key)

    def aside(self) -> dict[str, str]:
        """The saves that were put aside, by number, newest first."""
        prefix = self._item("")
        found = (key.removeprefix(prefix) for key in self.store if key.startswith(prefix))
        numbers = sorted((number for number in found if number.isdecimal() and len(number) < 10), key=int, reverse=True)
        return {number: self.store[self._item(number)] for number in numbers}

    def put_aside(self, text: str) -> None:
        """Keep a save, and let the oldest go if there are too many."""
        numbers = list(self.aside())
        self.store[self._item(str(int(numbers[0]) + 1 if numbers else 1))] = text
        for number in numbers[KEPT - 1 :]:
            self.remove(number)

    def remove(self, number: str) -> None:
        """Let one go."""
        del self.store[self._item(number)]

    def _item(self, number: str) -> str:
        return f"{self.key}/aside/{number}"
