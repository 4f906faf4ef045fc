"""Make `kill` and a closed terminal stop a command as Ctrl+C does, so that it ends what it started."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class Stopped(KeyboardInterrupt):
    """A signal other than Ctrl+C asked the command to stop. Its number is the only argument."""


@contextmanager
def stoppable() -> Iterator[None]:
    """Raise `Stopped` on SIGTERM or SIGHUP, unless it is being ignored, as under `nohup`."""
    names = ("SIGTERM", "SIGHUP")  # Windows has no SIGHUP
    numbers = [
        number for number in signal.Signals if number.name in names and signal.getsignal(number) == signal.SIG_DFL
    ]

    def handle_with(handler: Any) -> None:
        for number in numbers:
            signal.signal(number, handler)

    def stop(number: int, frame: object) -> None:
        handle_with(lambda *_: None)  # a second must not cut the tidying short
        raise Stopped(number)

    try:
        handle_with(stop)
        yield
    finally:
        handle_with(signal.SIG_DFL)
