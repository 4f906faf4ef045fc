"""Loopback hosts that treat the book as real ones do."""

import socket
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.reader import PATIENCE_MS
from tiengow.site.publish.serve import Server

PREFIX = "/some/where/"
HTML = {"Content-Type": "text/html; charset=utf-8"}


class Host(Server):
    """`answer(name)` may give a status, headers and a body in place of the file. Stopping drops all connections."""

    def __init__(self, folder, answer=lambda name: None, headers=None):
        super().__init__(folder, prefix=PREFIX)
        self.answer = answer
        self.more_headers = headers or {}
        self.connections = []
        handler = type("Handler", (_Answering, self.RequestHandlerClass.func), {})
        self.RequestHandlerClass = partial(handler, directory=str(folder))

    def process_request(self, request, client_address):
        self.connections.append(request)
        super().process_request(request, client_address)

    def server_close(self):
        for connection in self.connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        super().server_close()


class _Answering:
    def send_head(self):
        address = urlsplit(self.path)
        answer = self.server.answer(address.path.removeprefix(PREFIX))
        if answer is None:
            return super().send_head()
        status, headers, body = answer
        self.send_response(status)
        for name, value in {**headers, "Content-Length": str(len(body))}.items():
            self.send_header(name, f"{value}?{address.query}" if name == "Location" and address.query else value)
        self.end_headers()
        return BytesIO(body)

    def end_headers(self):
        for name, value in self.server.more_headers.items():
            self.send_header(name, value)
        super().end_headers()


def dropping_html(folder: Path, after: str = ""):
    """Sends `a.html` to `a`, and `a/index.html` to `a`, each with `after` on its end."""

    def answer(name):
        if name.endswith(".html") and name != "index.html":
            return 308, {"Location": PREFIX + name.removesuffix(".html").removesuffix("/index") + after}, b""
        bare = name.rstrip("/")
        page = next((path for path in (folder / f"{bare}.html", folder / bare / "index.html") if path.is_file()), None)
        return page and (200, HTML, page.read_bytes())

    return answer


def adding_a_line(folder: Path):
    """Changes each page, and differently each time."""
    served = []

    def answer(name):
        if not name.endswith(".html") or not (folder / name).is_file():
            return None
        served.append(name)
        line = f"<script>window.visitor = {len(served)}</script>\n".encode()
        page = (folder / name).read_bytes().replace(b"</head>", line + b"</head>", 1)
        return 200, HTML, page + b"<!-- Hosted for nothing -->"

    return answer


def wait_until_saved(reader):
    expect(reader.page.locator(".tg-saved[data-saved]:not([data-saved=saving])")).to_be_attached(timeout=PATIENCE_MS)
    expect(reader.page.locator(".tg-saved")).to_contain_text("works with no signal.", timeout=PATIENCE_MS)
