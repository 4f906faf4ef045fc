"""Notice a test that starts a browser, a build or a kernel, however indirectly."""

import re
from contextlib import suppress
from threading import Event, Thread

import psutil

# For each marker, an argument or a program that gives a process away.
SIGNS = {
    "browser": re.compile(r"--headless|--remote-debugging-pipe|run-driver"),
    "build": re.compile(r"build|from jupyter_book.*|.*[/\\]precompile\.mjs"),
    "kernel": re.compile(r"ipykernel_launcher|jupyterlab|.*[/\\]jupyter-lab"),
}
STAND_IN_SHELL = "/bin/sh"  # some tests give the handouts a shell script for a browser


class Watch:
    """Looks at a test's processes, from the moment that it starts one. Most start none, and cost nothing."""

    def __init__(self):
        self._on, self._thread, self._ended, self.needs = False, None, Event(), set()

    def begin(self):
        self._on = True

    def hear(self, event, arguments):
        """An audit hook."""
        if self._on and event in ("subprocess.Popen", "os.system", "os.posix_spawn") and not self._thread:
            earlier = set(psutil.Process().children())  # such as the browser that other tests share
            self._thread = Thread(target=self._look, args=(earlier,), daemon=True)
            self._thread.start()

    def end(self):
        """The markers that the test needs."""
        self._ended.set()
        if self._thread:
            self._thread.join()
        needs = sorted(self.needs)
        self._on, self._thread, self._ended, self.needs = False, None, Event(), set()
        return needs

    def _look(self, earlier):
        while not self._ended.wait(0.1):
            for child in set(psutil.Process().children()) - earlier:
                with suppress(psutil.Error):
                    for process in (child, *child.children(recursive=True)):
                        self.needs |= markers_for(process.cmdline())


def markers_for(command):
    if command[:1] == [STAND_IN_SHELL]:
        return set()
    return {name for name, sign in SIGNS.items() if any(map(sign.fullmatch, command))}


watch = Watch()
