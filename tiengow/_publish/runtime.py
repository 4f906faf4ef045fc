"""What the reader's browser runs: Pyodide, and this package as a zip."""

import hashlib
import io
import json
import re
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path

from tiengow._publish.files import write_whole
from tiengow._publish.npm import Package, cache_folder

PYODIDE = Package(
    "pyodide", "314.0.8", "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
PACKAGE = Path(__file__).parents[1]
_STDLIB, _LOCK = "python_stdlib.zip", "pyodide-lock.json"
_NOT_FOR_BROWSERS = (
    "__main__.py",
    "_book",
    "_classroom/handouts",
    "_commands",
    "_publish",
    "_web",
    "cli.py",
    "plots",
    "widgets.py",
)
# Servers, mail, debuggers and the terminal: a tenth of the download, and no use in a page.
_UNUSED_STDLIB = re.compile(
    r"(bdb|doctest|ftplib|imaplib|mailbox|optparse|pdb|pickletools|plistlib|poplib|smtplib)\.py"
    r"|(unittest|wsgiref|xml|xmlrpc)/|_pyrepl/(?!__init__|pager)"
)
_PACKAGES_KEPT = 8


def digest(*contents: bytes) -> str:
    """A short name for some content, so that a changed file never has an old address."""
    return hashlib.sha256(b"".join(hashlib.sha256(content).digest() for content in contents)).hexdigest()[:12]


def package_sources() -> list[Path]:
    """The package's files that run in a browser."""
    paths = {path.relative_to(PACKAGE) for path in PACKAGE.rglob("*") if path.is_file()}
    return sorted(
        PACKAGE / path
        for path in paths
        if not (any(map(path.is_relative_to, _NOT_FOR_BROWSERS)) or "__pycache__" in path.parts)
    )


def chardet() -> bytes:
    """The library that makes a file into text, zipped without its compiled speed-ups."""
    kept = (path for path in metadata.files("chardet") or () if path.parts[0] == "chardet")
    return _zip({path.as_posix(): path.read_binary() for path in sorted(kept) if path.suffix in (".py", ".bin")})


class Runtime:
    """The runtime's files. With node at hand their Python is precompiled, which halves a page's start."""

    def __init__(self) -> None:
        self._pyodide = PYODIDE.files("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", _STDLIB, _LOCK)
        stdlib = _unzip(self._pyodide[_STDLIB])
        used = {name: content for name, content in stdlib.items() if not _UNUSED_STDLIB.match(name)}
        self._pyodide[_STDLIB] = self._archive("stdlib", used)

    def pyodide(self) -> dict[str, bytes]:
        """Pyodide's files. Modules are renamed `.js`, which every server knows the type of."""
        files = {name.replace(".mjs", ".js"): content for name, content in self._pyodide.items()}
        no_wheels = {**json.loads(files[_LOCK]), "packages": {}}
        return {**files, _LOCK: json.dumps(no_wheels).encode()}

    def package(self, *, precompile: bool = True) -> bytes:
        """The package, zipped."""
        files = {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in package_sources()}
        return self._archive("package", files) if precompile else _zip(files)

    def _archive(self, kind: str, files: Mapping[str, bytes]) -> bytes:
        script = Path(__file__).with_name("precompile.mjs")
        key = digest(PYODIDE.sha512.encode(), script.read_bytes(), " ".join(files).encode(), *files.values())
        cached = cache_folder() / f"{kind}-{key}.zip"
        if cached.is_file() and zipfile.is_zipfile(cached):
            return cached.read_bytes()
        archive, node = _zip(files), shutil.which("node")
        if node is None:
            return archive
        with tempfile.TemporaryDirectory() as folder:
            for name, content in {**self._pyodide, "in.zip": archive}.items():
                Path(folder, name).write_bytes(content)
            run = subprocess.run([node, script, folder, "in.zip", "out.zip"], cwd=folder, capture_output=True)
            if run.returncode:
                print(f"This node cannot run Pyodide, so the {kind} is not precompiled and pages will start slowly.")
                return archive
            archive = _zip(_unzip(Path(folder, "out.zip").read_bytes()))
        write_whole(cached, archive)
        by_age = sorted(cache_folder().glob(f"{kind}-*.zip"), key=lambda path: path.stat().st_mtime)
        for old in by_age[:-_PACKAGES_KEPT]:
            old.unlink(missing_ok=True)
        return archive


def _zip(files: Mapping[str, bytes]) -> bytes:
    """A zip with no dates in it, so that the same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
    return buffer.getvalue()


def _unzip(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
