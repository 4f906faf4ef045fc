"""Running a numbered job on every core."""

import os
import sys
from collections.abc import Callable, Generator
from math import inf
from time import monotonic
from typing import TypeVar

from tiengow.core.errors import RulesError, TienGowError, quote, whole_number

_T = TypeVar("_T")

_WORTH_SHARING = 0.5
"""Seconds of work below which starting processes costs more than it saves."""
_CHUNK = 0.2
"""Seconds of work that a process takes at a time."""


def run_all(job: Callable[[int], _T], count: int, processes: int | None) -> Generator[_T, None, None]:
    """`job(0)`, `job(1)` and so on, in order. The first two run here, to find how long one takes."""
    yield job(0)  # fills the caches, which would spoil the timing
    if count == 1:
        return
    started = monotonic()
    yield job(1)
    seconds = max(monotonic() - started, 1e-4)
    if processes is None:
        processes = cores() if seconds * count > _WORTH_SHARING else 1
    rest = range(2, count)
    processes = min(processes, len(rest))
    if processes <= 1:
        yield from map(job, rest)
        return
    from tiengow.bots.league_runner.pool import map_in_pool

    chunk = max(1, min(int(_CHUNK / seconds), count // (4 * processes)))
    yield from map_in_pool(job, rest, processes, chunk)


def cores() -> int:
    """How many cores this process may use."""
    if _in_a_browser():
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def require_processes(what: str) -> None:
    """Refuse, in a browser, something that cannot do without processes."""
    if _in_a_browser():
        raise TienGowError(f"{what} needs processes, and a browser has none. Run this notebook with `tiengow lab`.")


def checked_processes(processes: object) -> int | None:
    """Return `processes` if it is None or a number in range."""
    if processes is None:
        return None
    count = whole_number("processes", processes, 1, 256)
    if count > 1:
        require_processes(f"processes={count}")
    return count


def checked_limit(seconds: object) -> float:
    """The time for a move. None is no limit."""
    if seconds is None:
        return inf
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not seconds > 0:
        raise RulesError(f"time_limit must be a number of seconds above 0, not {quote(seconds)}.")
    return seconds


def _in_a_browser() -> bool:
    return sys.platform in ("emscripten", "wasi")
