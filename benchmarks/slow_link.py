"""A server behind a slow link, shared by all of a browser's connections. DevTools' throttle may miss workers.

To try the book by hand: python benchmarks/slow_link.py [SITE] [PORT]
"""

import gzip
import io
import sys
import threading
import time
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from tiengow.site.publish.serve import Server

PACKET = 4096
HEADERS = 300
_GZIPPED = {".css", ".html", ".js", ".json", ".svg", ".wasm", ".webmanifest"}  # as on GitHub Pages


class SlowServer(Server):
    """Each request waits one round trip of `delay` seconds, and a new connection another. `sent` counts bytes."""

    def __init__(self, folder: Path, bits_a_second: float = 1.6e6, delay: float = 0.15, **more: Any) -> None:
        super().__init__(folder, **more)
        self.bits_a_second = bits_a_second
        self.delay = delay
        self.sent = 0
        self._free_at = 0.0
        self._lock = threading.Lock()
        files = (path for path in folder.absolute().rglob("*") if path.suffix in _GZIPPED)
        self.gzipped = {str(path): gzip.compress(path.read_bytes(), 6) for path in files}
        handler: Any = self.RequestHandlerClass
        self.RequestHandlerClass = partial(type("Slow", (_Slowly, handler.func), {}), directory=str(folder.absolute()))

    def carry(self, size: int) -> None:
        """Wait for the link to have carried these bytes, after those already on it."""
        with self._lock:
            self.sent += size
            self._free_at = until = max(self._free_at, time.monotonic() - 0.005) + size * 8 / self.bits_a_second
        time.sleep(max(until - time.monotonic(), 0))


class _Slowly:
    def setup(self: Any) -> None:
        time.sleep(self.server.delay)
        super().setup()

    def send_head(self: Any) -> BinaryIO | None:
        time.sleep(self.server.delay)
        self.server.carry(HEADERS)
        path = Path(self.translate_path(self.path))
        self.packed = self.server.gzipped.get(str(path / "index.html" if path.is_dir() else path))
        if (file := super().send_head()) and self.packed:
            file.close()
            return io.BytesIO(self.packed)
        return file

    def send_error(self: Any, *details: Any) -> None:
        self.packed = None
        super().send_error(*details)

    def send_header(self: Any, name: str, value: str) -> None:
        if name == "Content-Length" and getattr(self, "packed", None):
            super().send_header("Content-Encoding", "gzip")
            value = str(len(self.packed))
        super().send_header(name, value)

    def copyfile(self: Any, source: BinaryIO, target: BinaryIO) -> None:
        while packet := source.read(PACKET):
            self.server.carry(len(packet))
            target.write(packet)


if __name__ == "__main__":
    folder, port = [*sys.argv[1:], *["_build/html", "8640"][len(sys.argv) - 1 :]]
    server = SlowServer(Path(folder), port=int(port))
    print(server.url, flush=True)
    server.serve_forever()
