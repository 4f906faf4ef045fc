"""Running a numbered job on every core where that is possible, and showing how far it has got."""

import os
import sys
import warnings
from collections.abc import Callable, Iterator
from time import monotonic
from types import ModuleType
from typing import Any, Self, TypeVar

_T = TypeVar("_T")

_WORTH_SHARING = 0.5
"""Seconds of work below which starting processes costs more than it saves."""
_CHUNK = 0.2
"""Seconds of work that a process takes at a time."""

_job: Callable[[int], Any]


def run_all(job: Callable[[int], _T], count: int, processes: int | None) -> Iterator[_T]:
    """`job(0)`, `job(1)` and so on, in order. Whatever other processes cannot do is done in this one."""
    yield job(0)  # fills the caches, which would spoil the timing
    done, started = 1, monotonic()
    if count > 1:
        yield job(1)
        done, each = 2, max(monotonic() - started, 1e-4)
        if processes is None:
            processes = _cores() if each * count > _WORTH_SHARING else 1
        if (processes := min(processes, count - done)) > 1:
            chunk = max(1, min(int(_CHUNK / each), count // (4 * processes)))
            for result in _shared(job, range(done, count), processes, chunk):
                done += 1
                yield result
    yield from map(job, range(done, count))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else min(os.cpu_count() or 1, 61)


def _start_method() -> str | None:
    """Only a forked process inherits a function from a notebook cell, and only Linux forks safely."""
    return {"linux": "fork", "emscripten": None, "wasi": None}.get(sys.platform, "spawn")


def _shared(job: Callable[[int], _T], numbers: range, processes: int, chunk: int) -> Iterator[_T]:
    """Results in order, until one fails. The caller repeats that one, so an error has its own traceback."""
    if not (method := _start_method()):
        return
    import multiprocessing  # Pyodide has no processes
    import pickle
    from concurrent.futures import ProcessPoolExecutor

    try:
        if method == "spawn" and b"__main__" in pickle.dumps(job):
            return
        pool = ProcessPoolExecutor(processes, multiprocessing.get_context(method), _adopt, (job,))
    except (pickle.PicklingError, AttributeError, TypeError, OSError, NotImplementedError):
        return
    others, main = set(multiprocessing.active_children()), sys.modules["__main__"]
    try:
        try:
            if method == "spawn":  # or each worker would run the caller's script, which the job does not need
                sys.modules["__main__"] = ModuleType("__main__")
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", ".*fork", DeprecationWarning)  # a notebook's kernel has threads
                # Not `pool.map`: before Python 3.12, what that cancels prints a traceback if a worker dies.
                batches = [pool.submit(_run, numbers[at : at + chunk]) for at in range(0, len(numbers), chunk)]
        finally:
            sys.modules["__main__"] = main
            workers = set(multiprocessing.active_children()) - others
        for batch in batches:
            yield from batch.result()
    except BaseException as error:
        for worker in workers:
            worker.kill()  # its bot may never return
        if not isinstance(error, Exception):
            raise
    finally:
        pool.shutdown()


def _adopt(job: Callable[[int], Any]) -> None:
    import signal
    from threading import Thread

    global _job
    _job = job
    for number in signal.valid_signals():
        if callable(signal.getsignal(number)):  # a signal ends a worker without the caller's handler, or a traceback
            signal.signal(number, signal.SIG_DFL)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _run(numbers: range) -> list[Any]:
    return [_job(number) for number in numbers]


class ProgressBar:
    """A progress bar that clears itself, or the caller's own function."""

    _WIDTH = 24

    def __init__(self, progress: bool | Callable[[int, int], object] | None, total: int) -> None:
        self._total, self._report = total, progress if callable(progress) else None
        self._drawn, self._display, self._text = monotonic(), None, ""
        shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
        self._in_notebook = hasattr(shell, "kernel")
        watched = self._in_notebook or bool(sys.stderr and sys.stderr.isatty())
        self._wanted = watched if progress is None else progress is True

    def show(self, done: int) -> None:
        """Note that so many are done."""
        if self._report:
            self._report(done, self._total)
        elif self._wanted and (not self._text or monotonic() - self._drawn > 0.2):
            filled = self._WIDTH * done // self._total
            self._drawn = monotonic()
            self._draw(f"[{'#' * filled:.<{self._WIDTH}}] {done:,} of {self._total:,} hands")

    def _draw(self, text: str) -> None:
        if not self._in_notebook:
            print(f"\r{text:<{len(self._text)}}", end="" if text else "\r", file=sys.stderr, flush=True)
        else:
            # It starts blank: inside an Output widget updates are lost, and a first bar would stay for ever.
            blank, display = {"text/plain": ""}, sys.modules["IPython.display"].display
            self._display = self._display or display(blank, raw=True, display_id=True)
            self._display.update({"text/plain": text}, raw=True)
        self._text = text

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._text:
            self._draw("")
