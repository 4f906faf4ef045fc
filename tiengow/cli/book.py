"""Build the book, serve it on this computer, and open it."""

import webbrowser
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path
from threading import Thread

from tiengow.cli.build import add_out
from tiengow.core.errors import whole_number
from tiengow.site.publish.build import build
from tiengow.site.publish.serve import LOOPBACK, PortInUse, Server

# A browser keeps progress by address, so the port should be the same each time.
_USUAL_PORTS = range(8629, 8639)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help=f"default: {_USUAL_PORTS[0]}, or the next that is free")
    parser.add_argument("--host", default=LOOPBACK, help="0.0.0.0 lets others on your network read it too")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    add_out(parser)


def run(args: Namespace) -> int:
    # The port comes first, so that nobody waits for a build only to hear that it is taken.
    server = _listen(args.out.absolute() / "_build" / "html", args.host, args.port)
    server.saves = False
    try:
        print("Building the book...", flush=True)
        build(args.out, strict=False)
        print(f"The book is at {server.url}  (Ctrl+C stops it)", flush=True)
        if not args.no_browser:  # a text browser would hold this thread until it quit
            Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.serve_forever()
    finally:
        server.server_close()
    return 0


def _listen(site: Path, host: str, port: int | None) -> Server:
    """A server on the port that was asked for, or else the first free one of the usual ports, or else any."""
    if port is not None:
        return Server(site, host, whole_number("The port", port, 0, 65535))
    for usual in _USUAL_PORTS:
        try:
            return Server(site, host, usual)
        except PortInUse:
            print(f"Port {usual} is in use. Progress saved there will not show on another port.")
    return Server(site, host)
