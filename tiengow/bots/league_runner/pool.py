"""The process pool of the arena, the league and simulations. It is pebble's, with cloudpickle to carry functions."""

import ctypes
import functools
import io
import multiprocessing
import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from math import inf
from multiprocessing import resource_tracker
from multiprocessing.context import SpawnContext, SpawnProcess
from threading import Lock, Thread
from types import ModuleType
from typing import Any, TypeVar

import cloudpickle
import pebble

from tiengow.core.errors import TienGowError

_T = TypeVar("_T")

_PR_SET_PDEATHSIG = 1
_CACHED_FUNCTION = type(functools.cache(len))
_spawning = Lock()
_state: object
"""In a worker, what its pool gave it to hold."""


class Pool:
    """Processes that each hold a copy of `state`. Unless `fresh`, Linux forks them, so they inherit it as it is."""

    def __init__(self, state: object, size: int, *, fresh: bool = False) -> None:
        usual = "fork" if sys.platform == "linux" else "spawn"
        method = multiprocessing.get_start_method(allow_none=True) or usual
        forks = method == "fork" and not fresh
        context = multiprocessing.get_context("fork") if forks else _SpawnContext()
        if not forks and sys.platform != "win32":
            # Python's tracker of spawned processes would die of a closed terminal before they had tidied up.
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])
            resource_tracker.ensure_running()
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
        self._pool = pebble.ProcessPool(size, 0, _start_worker, [state if forks else _pickled(state)], context)

    def submit(self, task: Callable[..., _T], *arguments: object, timeout: float = inf) -> Future[_T]:
        """Have a worker call `task(state, *arguments)`. Past the `timeout`, that worker is ended and replaced."""
        try:
            return self._pool.schedule(_run_task, [task, *arguments], timeout=timeout)
        except (BrokenProcessPool, OSError) as error:
            raise TienGowError(f"A process could not be started: {error.__cause__ or error}") from None

    def stop(self) -> None:
        """Take no more work. This returns at once, so that many pools can end together."""
        self._pool.stop()  # type: ignore[no-untyped-call]

    def close(self) -> None:
        """End the workers, whatever they are doing."""
        self.stop()
        self._pool.join()


def map_in_pool(job: Callable[[int], _T], numbers: range, processes: int, chunk: int) -> Iterator[_T]:
    """Yield the job's result for each number, in order. A worker takes `chunk` numbers at a time."""
    with closing(Pool(job, processes)) as pool:
        tasks = [pool.submit(_run_chunk, numbers[start : start + chunk]) for start in range(0, len(numbers), chunk)]
        for task in tasks:
            try:
                yield from task.result()
            except (pebble.ProcessExpired, BrokenProcessPool) as error:
                raise TienGowError(f"One of the processes that share the work has died: {error}.") from None


def in_order(tasks: Iterator[Future[_T]], most: int) -> Iterator[Future[_T]]:
    """Yield tasks in order, with at most `most` running at once. `tasks` must submit each only when asked for it."""
    started: deque[Future[_T]] = deque()
    for task in tasks:
        started.append(task)
        running = [other for other in started if not other.done()]
        if len(running) >= most:
            wait(running, return_when=FIRST_COMPLETED)
        while started and started[0].done():
            yield started.popleft()
    yield from started


class _ScriptlessProcess(SpawnProcess):
    """Does not run the caller's script again, so that needs no `if __name__ == "__main__"`."""

    def start(self) -> None:
        with _spawning:
            main = sys.modules["__main__"]
            sys.modules["__main__"] = ModuleType("__main__")
            try:
                super().start()
            finally:
                sys.modules["__main__"] = main


class _SpawnContext(SpawnContext):
    Process = _ScriptlessProcess


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """cloudpickle sends a cell's `@cache` function by its name, which no other process knows."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, _CACHED_FUNCTION) and value.__module__ == "__main__":
            return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _cached(function: Callable[..., _T], parameters: dict[str, Any]) -> Any:
    """Put a function back in its `lru_cache`, as it is unpickled."""
    return functools.lru_cache(**parameters)(function)


def _pickled(state: object) -> bytes:
    """Return the state as bytes, with any functions of a cell or a script included by value."""
    stream = io.BytesIO()
    try:
        _Pickler(stream).dump(state)
    except (pickle.PicklingError, TypeError) as error:
        raise TienGowError(
            f"A function uses something that cannot be sent to another process: {error}. Put it in a module of its "
            "own and import it, or give arena or simulate processes=1."
        ) from None
    return stream.getvalue()


def _start_worker(state: object) -> None:
    """Keep the state in a new worker, and see that it ends on a signal or with its parent."""
    global _state
    _state = state
    multiprocessing.set_start_method(None, force=True)  # a bot's own processes start as they would anywhere
    for number in signal.valid_signals():
        if callable(signal.getsignal(number)):  # a handler would wait for a loop in C, or print a traceback
            signal.signal(number, signal.SIG_DFL)
    Thread(target=_end_with_parent, daemon=True).start()
    if sys.platform == "linux":  # a loop in C never lets that thread in
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def _end_with_parent() -> None:
    """Wait for the parent process to end, and then end this one."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run_task(task: Callable[..., _T], *arguments: object) -> _T:
    """Call a task in a worker, with the worker's state as its first argument."""
    global _state
    if isinstance(_state, bytes):
        _state = pickle.loads(_state)  # here, and not as the worker starts, so that an error reaches the caller
    return task(_state, *arguments)


def _run_chunk(job: Callable[[int], _T], numbers: range) -> list[_T]:
    return [job(number) for number in numbers]
