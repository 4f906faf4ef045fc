"""What the reader's browser runs: Pyodide, its standard library in parts, and this package."""

import io
import json
import lzma
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping
from importlib import metadata
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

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
_CATALOGUES = (".po", ".pot", ".mo")  # a translator's editor may leave the last two
# Servers, mail, debuggers and the terminal: no use in a page.
_UNUSED_STDLIB = re.compile(
    r"(bdb|doctest|ftplib|imaplib|mailbox|optparse|pdb|pickletools|plistlib|poplib|smtplib)\.py"
    r"|(unittest|wsgiref|xml|xmlrpc)/|_pyrepl/(?!__init__|pager)"
)
_FOR_LABS = ("tiengow/labs/", "tiengow/site/worker/cells.py")
# Modules that are needed, though no import statement of ours names them.
_HIDDEN_IMPORTS = (
    # The worker unpacks with these.
    "encodings.cp437",
    "lzma",
    "zipfile",
    # These are imported only as a package's data is read.
    "importlib.readers",
    "importlib.resources._adapters",
)

Files = Mapping[str, bytes]


def package_sources() -> list[Path]:
    """The package's files that run in a browser."""
    unwanted = {PACKAGE / name for name in _NOT_FOR_BROWSERS}
    files = (path for path in PACKAGE.rglob("*") if path.is_file() and path.suffix not in _CATALOGUES)
    sent = (path for path in files if unwanted.isdisjoint([path, *path.parents]) and path.parent.name != "__pycache__")
    return sorted([*sent, *styles.HANDOUT_STYLES])


def package_files() -> dict[str, bytes]:
    """What a browser is sent of the package, and the library that draws a QR code, by their names in an archive."""
    return _read_package(package_sources()) | _installed("qrcodegen")


class Runtime:
    """The runtime's files. With node at hand their Python is precompiled, and the standard library is split."""

    def __init__(self) -> None:
        self._pyodide = PYODIDE.files("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", _STDLIB, _LOCK)
        self._for_activities: dict[str, bytes] = {}
        self._for_chardet: dict[str, bytes] = {}
        self._for_labs: dict[str, bytes] = {}
        self._split_stdlib()

    def pyodide(self) -> dict[str, bytes]:
        """Pyodide's files, with only the library that activities need. Every server knows the type of a `.js`."""
        files = {name.replace(".mjs", ".js"): content for name, content in self._pyodide.items()}
        no_wheels = json.loads(files[_LOCK]) | {"packages": {}}
        return files | {_LOCK: json.dumps(no_wheels).encode(), _STDLIB: zipped(self._for_activities)}

    def package(self, *, precompile: bool = True) -> bytes:
        """The package's archive, which is quick to make if it is not to be precompiled."""
        if precompile:
            return _cached_archive("package", self._precompiled("package", package_files()))
        return _solid_archive(package_files(), 0)

    def chardet(self) -> bytes:
        """The library that makes a file into text, with the encodings and modules that only it needs."""
        return _cached_archive("chardet", _installed("chardet") | self._for_chardet)

    def library(self) -> bytes:
        """All of the standard library that `pyodide` leaves out, and what styles the outputs of a downloaded lab."""
        sheets = [path for path in styles.stylesheets() if path not in styles.HANDOUT_STYLES]
        styling = _read_package([PACKAGE / "draw/output.py", PACKAGE / "draw/pruning.py", *sheets])
        styling |= _installed("tinycss2") | _installed("webencodings")
        return _cached_archive("library", self._for_chardet | self._for_labs | styling)

    def _split_stdlib(self) -> None:
        """Share out the standard library, by importing in Pyodide what our code names and seeing what that loads."""
        ours = (content for name, content in package_files().items() if not name.startswith(_FOR_LABS))
        imports = [[*_HIDDEN_IMPORTS, *_stdlib_imports(ours)], _stdlib_imports(_installed("chardet").values())]
        loaded = self._run_in_node("loaded.mjs", "modules", json.dumps(imports).encode())
        by_activities, by_chardet = json.loads(loaded or "[[], []]")
        used = {name: file for name, file in _unzip(self._pyodide[_STDLIB]).items() if not _UNUSED_STDLIB.match(name)}
        for name, content in self._precompiled("stdlib", used).items():
            source = name.removesuffix("c")
            if source in by_activities or not loaded:
                self._for_activities[name] = content
            elif source in by_chardet or name.startswith("encodings/"):
                self._for_chardet[name] = content
            else:
                self._for_labs[name] = content

    def _precompiled(self, kind: str, files: Files) -> Files:
        archive = self._run_in_node("precompile.mjs", kind, zipped(files, ZIP_STORED))
        return _unzip(archive) if archive else files

    def _run_in_node(self, name: str, kind: str, given: bytes) -> bytes:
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


def packed_catalogue(tag: str) -> bytes:
    """An archive of a language's compiled catalogue, to unpack beside the package."""
    name = translations.path(tag).with_suffix(".mo").relative_to(PACKAGE.parent).as_posix()
    return _solid_archive({name: translations.compiled(tag)}, 6)


def _read_package(paths: Iterable[Path]) -> dict[str, bytes]:
    """Some of the package's files, by their names in an archive."""
    return {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in paths}


def _installed(library: str) -> dict[str, bytes]:
    """A library's files, without any compiled speed-ups."""
    kept = (path for path in metadata.files(library) or () if path.parts[0].removesuffix(".py") == library)
    return {path.as_posix(): path.read_binary() for path in sorted(kept) if path.suffix in (".py", ".bin")}


def _stdlib_imports(sources: Iterable[bytes]) -> list[str]:
    """The standard modules that these files may import, even inside a function. A page starts no processes."""
    names = set()
    text = b"\n".join(sources).decode(errors="ignore")  # some are data
    for package, imported in re.findall(r"(?m)^ *(?:from ([\w.]+) )?import ([\w., ]+)", text):
        names.add(package)
        # In `from a import b`, b may be a module too.
        names.update(f"{package}.{name}".lstrip(".") for name in re.findall(r"[\w.]+", imported))
    standard = sys.stdlib_module_names - {"multiprocessing"}
    return sorted(name for name in names if name.islower() and name.split(".")[0] in standard)


def _cached_archive(kind: str, files: Files) -> bytes:
    key = digest(" ".join(files).encode(), *files.values())
    return cached(f"packed-{kind}", key, lambda: _solid_archive(files, 6))


def _solid_archive(files: Files, effort: int) -> bytes:
    """A zip whose one member is all the files compressed together, which is a third smaller than one by one."""
    return zipped({"files.zip.xz": lzma.compress(zipped(files, ZIP_STORED), preset=effort)}, ZIP_STORED)


def zipped(files: Files, method: int = ZIP_DEFLATED) -> bytes:
    """A zip with no dates in it, so that the same files give the same bytes."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, method, 9)
    return buffer.getvalue()


def _unzip(content: bytes) -> dict[str, bytes]:
    with ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
