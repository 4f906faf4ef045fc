"""Make `kill` and a closed terminal stop a command as Ctrl+C does, so that it ends what it started."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager


class Stopped(KeyboardInterrupt):
    """A signal other than Ctrl+C asked the command to stop. Its number is the only argument."""


@contextmanager
def stoppable() -> Iterator[None]:
    """Raise `Stopped` on SIGTERM or SIGHUP, unless it is being ignored, as under `nohup`."""
    ending = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]  # Windows has no SIGHUP
    numbers = [each for each in ending if signal.getsignal(each) == signal.SIG_DFL]

    def stop(number: int, frame: object) -> None:
        for each in numbers:
            signal.signal(each, lambda *_: None)  # a second must not cut the tidying short
        raise Stopped(number)

    try:
        for each in numbers:
            signal.signal(each, stop)
        yield
    finally:
        for each in numbers:
            signal.signal(each, signal.SIG_DFL)
