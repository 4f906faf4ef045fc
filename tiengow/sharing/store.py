"""Noting which keys of the reader's store are used, so that a page can tell when a view is out of date."""

from collections.abc import Iterator, Mapping, MutableMapping

WILDCARD = "*"


class WatchedStore(MutableMapping[str, str]):
    """A copy of a store that notes the keys `used`. One that ends in `WILDCARD` stands for all that begin so."""

    def __init__(self, items: dict[str, str]) -> None:
        self.held = dict(items)
        self.used: set[str] = set()

    def __getitem__(self, key: str) -> str:
        self.used.add(key)
        return self.held[key]

    def __setitem__(self, key: str, value: str) -> None:
        self.used.add(key)
        self.held[key] = value

    def __delitem__(self, key: str) -> None:
        self.used.add(key)
        del self.held[key]

    def __iter__(self) -> Iterator[str]:
        self.used.add(WILDCARD)
        return iter(self.held)

    def __len__(self) -> int:
        return sum(1 for _ in self)


def names_under(store: Mapping[str, str], prefix: str) -> list[str]:
    """The keys that begin with `prefix`, without it. Unlike a loop over the store, this depends on no other key."""
    if isinstance(store, WatchedStore):
        store.used.add(prefix + WILDCARD)
        store = store.held
    return [key.removeprefix(prefix) for key in store if key.startswith(prefix)]
