"""What the reader's browser runs: Pyodide, its standard library in parts, and this package."""

import io
import json
import lzma
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Mapping
from functools import cached_property
from importlib import metadata
from pathlib import Path

from tiengow import translations
from tiengow.draw import styles
from tiengow.site.publish.cache import cached, digest
from tiengow.site.publish.npm import Package

# 314.0.8 no longer keeps iPhones away from wasm-gc, which crashes iOS 18.3.1. A test looks for that guard.
PYODIDE = Package(
    "pyodide", "314.0.7", "0YvXxEhfEdpLfb/XkM2BFAeMROq0iMUX2bzzH9pOttyMcWkwq+HbE5uyuGD82LN7y2q+SNvi/6V5JEsOlD2R1A=="
)
PACKAGE = Path(__file__).parents[2]
_STDLIB, _LOCK = "python_stdlib.zip", "pyodide-lock.json"
_NOT_FOR_BROWSERS = (
    "__main__.py",
    "_book",
    "cli",
    "site/css",
    "site/publish",
    "site/scripts",
    "bots/league_runner",
    "draw/css",
    "draw/output.py",
    "draw/pruning.py",
    "env",
    "marking.py",
    "plots",
    "widgets.py",
)
_CATALOGUES = (".po", ".pot", ".mo")  # an editor may leave the last two
# Servers, mail, debuggers and the terminal: no use in a page.
_UNUSED_STDLIB = re.compile(
    r"(bdb|doctest|ftplib|imaplib|mailbox|optparse|pdb|pickletools|plistlib|poplib|smtplib)\.py"
    r"|(unittest|wsgiref|xml|xmlrpc)/|_pyrepl/(?!__init__|pager)"
)
_FOR_LABS = ("tiengow/labs/", "tiengow/site/worker/cells.py")
_UNNAMED = (
    *("encodings.cp437", "lzma", "zipfile"),  # the worker unpacks with these
    *("importlib.readers", "importlib.resources._adapters"),  # imported only as a package's data is read
)

Files = Mapping[str, bytes]


def package_sources() -> list[Path]:
    """The package's files that run in a browser."""
    paths = {path.relative_to(PACKAGE) for path in PACKAGE.rglob("*") if path.is_file()}
    sent = [
        PACKAGE / path
        for path in paths
        if not (
            any(map(path.is_relative_to, _NOT_FOR_BROWSERS))
            or "__pycache__" in path.parts
            or path.suffix in _CATALOGUES
        )
    ]
    return sorted([*sent, *styles.HANDOUT_STYLES])


def package_files() -> dict[str, bytes]:
    """The same, by their names in an archive, and the library that draws a QR code."""
    return _ours(package_sources()) | _installed("qrcodegen")


class Runtime:
    """The runtime's files. With node at hand their Python is precompiled, and the standard library is split."""

    def __init__(self) -> None:
        self._pyodide = PYODIDE.files("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", _STDLIB, _LOCK)

    def pyodide(self) -> dict[str, bytes]:
        """Pyodide's files, with only the library that activities need. Every server knows the type of a `.js`."""
        files = {name.replace(".mjs", ".js"): content for name, content in self._pyodide.items()}
        no_wheels = {**json.loads(files[_LOCK]), "packages": {}}
        return {**files, _LOCK: json.dumps(no_wheels).encode(), _STDLIB: zipped(self._parts[0])}

    def package(self, *, precompile: bool = True) -> bytes:
        """The package."""
        return (
            _pack("package", self._compiled("package", package_files())) if precompile else _solid(package_files(), 0)
        )

    def chardet(self) -> bytes:
        """The library that makes a file into text, with the encodings and modules that only it needs."""
        return _pack("chardet", {**_installed("chardet"), **self._parts[1]})

    def library(self) -> bytes:
        """All of the standard library that `pyodide` leaves out, and what only a lab needs."""
        return _pack("library", {**self._parts[1], **self._parts[2], **_for_outputs()})

    @cached_property
    def _parts(self) -> list[Files]:
        """The standard library: for activities, for reading files, and the rest."""
        used = {name: file for name, file in _unzip(self._pyodide[_STDLIB]).items() if not _UNUSED_STDLIB.match(name)}
        stdlib = self._compiled("stdlib", used)
        ours = (content for name, content in package_files().items() if not name.startswith(_FOR_LABS))
        wanted = [
            [*_UNNAMED, *_stdlib_imports(ours)],
            _stdlib_imports(_installed("chardet").values()),
        ]
        loaded = self._node("loaded.mjs", "modules", json.dumps(wanted).encode())
        if not loaded:
            return [stdlib, {}, {}]
        for_activities, for_files = map(set, json.loads(loaded))
        parts: list[dict[str, bytes]] = [{}, {}, {}]
        for name, content in stdlib.items():
            source = name.removesuffix("c")
            reads_files = source in for_files or name.startswith("encodings/")
            parts[0 if source in for_activities else 1 if reads_files else 2][name] = content
        return [*parts]

    def _compiled(self, kind: str, files: Files) -> Files:
        archive = self._node("precompile.mjs", kind, zipped(files, zipfile.ZIP_STORED))
        return _unzip(archive) if archive else files

    def _node(self, name: str, kind: str, given: bytes) -> bytes:
        """What one of the scripts here makes of `given`, inside Pyodide; empty if there is no node that can run it."""
        script = Path(__file__).with_name(name)

        def run() -> bytes:
            node = shutil.which("node")
            if node is None:
                return b""
            with tempfile.TemporaryDirectory() as folder:
                for file, content in {**self._pyodide, "in": given}.items():
                    Path(folder, file).write_bytes(content)
                if subprocess.run([node, script, folder, "in", "out"], cwd=folder, capture_output=True).returncode:
                    print(f"This node cannot run Pyodide to prepare the {kind}, so pages will start slowly.")
                    return b""
                return Path(folder, "out").read_bytes()

        return cached(kind, digest(PYODIDE.sha512.encode(), script.read_bytes(), given), run)


def words(tag: str) -> bytes:
    """An edition's catalogue, compiled."""
    name = translations.path(tag).with_suffix(".mo").relative_to(PACKAGE.parent).as_posix()
    return _pack(f"words-{tag}", {name: translations.compiled(tag)})


def _for_outputs() -> dict[str, bytes]:
    """What gives a drawing its own style, for the notebook that a reader downloads."""
    sheets = [path for path in styles.stylesheets() if path not in styles.HANDOUT_STYLES]
    ours = _ours([PACKAGE / "draw/output.py", PACKAGE / "draw/pruning.py", *sheets])
    return ours | _installed("tinycss2") | _installed("webencodings")


def _ours(paths: Iterable[Path]) -> dict[str, bytes]:
    return {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in paths}


def _installed(library: str) -> dict[str, bytes]:
    """A library's files, without any compiled speed-ups."""
    kept = (path for path in metadata.files(library) or () if path.parts[0].removesuffix(".py") == library)
    return {path.as_posix(): path.read_binary() for path in sorted(kept) if path.suffix in (".py", ".bin")}


def _stdlib_imports(sources: Iterable[bytes]) -> list[str]:
    """The standard modules that these files may import, even inside a function. A page starts no processes."""
    names = set()
    for source in sources:
        for package, imported in re.findall(rb"(?m)^ *(?:from ([\w.]+) )?import ([\w., ]+)", source):
            names |= {package, *((package + b"." + name).lstrip(b".") for name in imported.replace(b",", b" ").split())}
    standard = sys.stdlib_module_names - {"multiprocessing"}
    return sorted(name for name in map(bytes.decode, names) if name.islower() and name.split(".")[0] in standard)


def _pack(kind: str, files: Files) -> bytes:
    return cached(f"packed-{kind}", digest(" ".join(files).encode(), *files.values()), lambda: _solid(files, 6))


def _solid(files: Files, effort: int) -> bytes:
    """A zip whose one member is all the files compressed together, which is a third smaller than one by one."""
    return zipped({"files.zip.xz": lzma.compress(zipped(files, zipfile.ZIP_STORED), preset=effort)}, zipfile.ZIP_STORED)


def zipped(files: Files, method: int = zipfile.ZIP_DEFLATED) -> bytes:
    """A zip with no dates in it, so that the same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method, 9)
    return buffer.getvalue()


def _unzip(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
