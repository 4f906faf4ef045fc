"""Running a numbered job on every core, and reporting its progress."""

import os
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from math import inf
from time import monotonic
from typing import TypeAlias, TypeVar

from tiengow.core.errors import RulesError, TienGowError, quote, whole_number

Report: TypeAlias = Callable[[int, int], object]
"""A function that is told the hands played and the hands in all."""
Progress: TypeAlias = bool | Report | None
_T = TypeVar("_T")

_MIN_SECONDS_FOR_A_POOL = 0.5
"""Seconds of work below which starting processes costs more than it saves."""
_CHUNK_SECONDS = 0.2
"""Seconds of work that a process takes at a time."""


def run_all(job: Callable[[int], _T], count: int, processes: int | None) -> Generator[_T, None, None]:
    """Yield `job(0)` to `job(count - 1)` in order. The first two run here, to find whether a pool would pay."""
    yield job(0)  # fills the caches, which would spoil the timing
    if count == 1:
        return
    started = monotonic()
    yield job(1)
    seconds = max(monotonic() - started, 1e-4)
    if processes is None:
        processes = usable_cores() if seconds * count > _MIN_SECONDS_FOR_A_POOL else 1
    rest = range(2, count)
    processes = min(processes, len(rest))
    if processes <= 1:
        yield from map(job, rest)
        return
    from tiengow.bots.league_runner.pool import map_in_pool

    chunk = max(1, min(int(_CHUNK_SECONDS / seconds), count // (4 * processes)))
    yield from map_in_pool(job, rest, processes, chunk)


def collect_with_progress(
    results: Generator[_T, None, None], hands: int, progress: Progress, step: int = 1
) -> list[_T]:
    """List the results of so many hands, `step` hands to a result, and report progress on the way."""
    collected = []
    with progress_reporter(progress, hands) as report, closing(results):
        for result in results:
            collected.append(result)
            report(len(collected) * step, hands)
    return collected


@contextmanager
def progress_reporter(progress: Progress, hands: int) -> Iterator[Report]:
    """Provide the function to report progress to: the caller's own, a bar's, or one that does nothing."""
    if not (isinstance(progress, int | None) or callable(progress)):
        raise RulesError(f"progress is True, False or a function of two counts, not {quote(progress)}.")
    get_ipython = getattr(sys.modules.get("IPython"), "get_ipython", None)
    in_notebook = get_ipython and hasattr(get_ipython(), "kernel")
    if progress is None:
        progress = bool(in_notebook or (sys.stderr and sys.stderr.isatty()))
    if callable(progress):
        yield progress
    elif progress and not _in_a_browser():
        from tiengow.bots.league_runner.progress_bar import NotebookBar, TerminalBar

        with NotebookBar(hands) if in_notebook else TerminalBar(hands) as bar:
            yield bar.report
    else:
        yield lambda done, total: None


def usable_cores() -> int:
    """Return how many cores this process may use."""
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


def checked_time_limit(seconds: object) -> float:
    """Return the seconds for a move, if they are above 0. None gives infinity."""
    if seconds is None:
        return inf
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not seconds > 0:
        raise RulesError(f"time_limit must be a number of seconds above 0, not {quote(seconds)}.")
    return seconds


def _in_a_browser() -> bool:
    return sys.platform in ("emscripten", "wasi")
