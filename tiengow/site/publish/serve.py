"""Serve a built book."""

import errno
import os
import sys
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from socketserver import TCPServer
from threading import Thread
from typing import Any, BinaryIO, Self

from tiengow.site.publish import PublishError
from tiengow.site.publish.assets import SAVED_LIST

LOOPBACK = "127.0.0.1"


class _Handler(SimpleHTTPRequestHandler):
    server: "Server"
    protocol_version = "HTTP/1.1"
    timeout = 60
    disable_nagle_algorithm = True
    # Windows takes types from its registry, where these are often wrong.
    extensions_map = {
        ".css": "text/css; charset=utf-8",
        ".html": "text/html; charset=utf-8",
        ".js": "text/javascript; charset=utf-8",
        ".json": "application/json",
        ".svg": "image/svg+xml",
        ".webmanifest": "application/manifest+json",
    }

    def send_head(self) -> BytesIO | BinaryIO | None:
        if not self.path.startswith(self.server.prefix) or "%00" in self.path:
            self.send_error(HTTPStatus.NOT_FOUND)
            return None
        if self.path == f"{self.server.prefix}{SAVED_LIST}" and not self.server.saves:
            return self._answer(HTTPStatus.OK, ".json", b'{"saves": false}')  # browsers forget what they have saved
        not_found = Path(self.directory, "404.html")
        if not_found.is_file() and not os.path.exists(self.translate_path(self.path)):
            return self._answer(HTTPStatus.NOT_FOUND, ".html", not_found.read_bytes())
        return super().send_head()

    def _answer(self, status: HTTPStatus, suffix: str, content: bytes) -> BytesIO:
        self.send_response(status)
        self.send_header("Content-Type", self.extensions_map[suffix])
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return BytesIO(content)

    def translate_path(self, path: str) -> str:
        return super().translate_path("/" + path.removeprefix(self.server.prefix))

    def send_response(self, code: int, message: str | None = None) -> None:
        super().send_response(code, message)
        lasting = code == HTTPStatus.OK and "/_runtime/" in self.path  # these are named by their content
        self.send_header("Cache-Control", "max-age=31536000, immutable" if lasting else "no-cache")

    def log_message(self, format: str, *args: Any) -> None:
        """Keep quiet."""


class Server(ThreadingHTTPServer):
    """A folder on a port; port 0 is any free one. In a `with` block it serves in the background."""

    saves = True
    """Whether browsers may save the book. An author's should not, or they might show a page from before an edit."""
    request_queue_size = 256  # a whole class may open the book at once
    allow_reuse_address = sys.platform != "win32"  # there it would share a port that is in use

    def __init__(self, folder: Path, host: str = LOOPBACK, port: int = 0, prefix: str = "/") -> None:
        self.prefix = prefix
        try:
            super().__init__((host, port), partial(_Handler, directory=str(folder)))
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise PortInUse(f"Port {port} is in use. Choose another with --port.") from None
            raise PublishError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
        self.url = f"http://{LOOPBACK if host == '0.0.0.0' else host}:{self.server_address[1]}{prefix}"

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer's would look up the host's name, which is slow with no network

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a reader who leaves mid-download is no error
            super().handle_error(request, client_address)

    def __enter__(self) -> Self:
        Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *details: object) -> None:
        self.shutdown()
        self.server_close()


class PortInUse(PublishError):
    """Something else is listening there."""
