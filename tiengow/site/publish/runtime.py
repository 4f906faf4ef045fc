"""What the reader's browser runs: Pyodide, its standard library in parts, and this package."""

import io
import json
import lzma
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from functools import cache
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
_STDLIB = "python_stdlib.zip"
_LOCK = "pyodide-lock.json"
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", _STDLIB, _LOCK)
_NOT_FOR_BROWSERS = (
    "__main__.py",
    "_book",
    "cli",
    "site/css",
    "site/publish",
    "site/scripts",
    "bots/league_runner",
    "bots/master/weights.zip",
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

Files = dict[str, bytes]
"""The contents of some files, by their names."""


@cache
def package_sources() -> list[Path]:
    """The package's files that run in a browser."""
    unwanted = {PACKAGE / name for name in _NOT_FOR_BROWSERS}
    files = (path for path in PACKAGE.rglob("*") if path.is_file() and path.suffix not in _CATALOGUES)
    sent = (path for path in files if unwanted.isdisjoint([path, *path.parents]) and path.parent.name != "__pycache__")
    return sorted([*sent, *styles.HANDOUT_STYLES])


def package_files() -> Files:
    """What a browser is sent of the package, and the library that draws a QR code, by their names in an archive."""
    return _read_package(package_sources()) | _installed("qrcodegen")


def runtime_files(*, draft: bool) -> tuple[Files, Files]:
    """Pyodide's files, and the archives that its worker unpacks. A `draft`'s package is not precompiled.

    Pyodide comes with only the library that activities need. `chardet.zip` makes a chosen file into text, and
    `library.zip` has the rest of the standard library and what styles the outputs of a downloaded lab.
    `master.zip` is not unpacked, but fetched as the master's own file when Python first reads that.
    """
    original = PYODIDE.files(*_PYODIDE_FILES)
    for_activities, for_chardet, for_labs = _split_stdlib(_unzip(original[_STDLIB]))
    # Every server knows the type of a `.js`.
    pyodide = {name.replace(".mjs", ".js"): content for name, content in original.items()}
    pyodide[_LOCK] = json.dumps(json.loads(original[_LOCK]) | {"packages": {}}).encode()
    pyodide[_STDLIB] = cached_archive("stdlib", for_activities, zipped)
    if draft:
        package = _solid_archive(package_files(), effort=0)
    else:
        package = cached_archive("package", _precompiled("package", package_files()))
    sheets = [path for path in styles.stylesheets() if path not in styles.HANDOUT_STYLES]
    styling = _read_package([PACKAGE / "draw/output.py", PACKAGE / "draw/pruning.py", *sheets])
    styling |= _installed("tinycss2") | _installed("webencodings")
    return pyodide, {
        "tiengow.zip": package,
        "master.zip": (PACKAGE / "bots/master/weights.zip").read_bytes(),
        "chardet.zip": cached_archive("chardet", _installed("chardet") | for_chardet),
        "library.zip": cached_archive("library", for_chardet | for_labs | styling),
    }


def packed_catalogue(tag: str) -> bytes:
    """An archive of a language's compiled catalogue, to unpack beside the package."""
    name = translations.path(tag).with_suffix(".mo").relative_to(PACKAGE.parent).as_posix()
    return _solid_archive({name: translations.compiled(tag)})


def _split_stdlib(stdlib: Files) -> tuple[Files, Files, Files]:
    """The standard library in three parts: what activities load, what chardet adds to that, and the rest.

    They are found by importing, in Pyodide, what the code names. Without node, the first part has everything.
    """
    ours = (content for name, content in package_files().items() if not name.startswith(_FOR_LABS))
    imports = [[*_HIDDEN_IMPORTS, *_stdlib_imports(ours)], _stdlib_imports(_installed("chardet").values())]
    loaded = _run_in_node("loaded.mjs", "modules", json.dumps(imports).encode())
    modules = _precompiled("stdlib", {name: file for name, file in stdlib.items() if not _UNUSED_STDLIB.match(name)})
    if not loaded:
        return modules, {}, {}
    by_activities, by_chardet = json.loads(loaded)
    for_activities: Files = {}
    for_chardet: Files = {}
    for_labs: Files = {}
    for name, content in modules.items():
        source = name.removesuffix("c")
        if source in by_activities:
            for_activities[name] = content
        elif source in by_chardet or name.startswith("encodings/"):
            for_chardet[name] = content
        else:
            for_labs[name] = content
    return for_activities, for_chardet, for_labs


def _precompiled(kind: str, files: Files) -> Files:
    """The files with their Python compiled for Pyodide, or as they are if there is no node."""
    archive = _run_in_node("precompile.mjs", kind, zipped(files, ZIP_STORED))
    return _unzip(archive) if archive else files


def _run_in_node(name: str, kind: str, given: bytes) -> bytes:
    """What one of the scripts here makes of `given`, inside Pyodide. It is empty if no node can run the script."""
    script = Path(__file__).with_name(name)

    def run() -> bytes:
        node = shutil.which("node")
        if node is None:
            return b""
        with tempfile.TemporaryDirectory() as folder:
            for file, content in {**PYODIDE.files(*_PYODIDE_FILES), "in": given}.items():
                Path(folder, file).write_bytes(content)
            if subprocess.run([node, script, folder, "in", "out"], cwd=folder, capture_output=True).returncode:
                print(f"This node cannot run Pyodide to prepare the {kind}, so pages will start slowly.")
                return b""
            return Path(folder, "out").read_bytes()

    return cached(kind, digest(PYODIDE.sha512.encode(), script.read_bytes(), given), run)


def _read_package(paths: Iterable[Path]) -> Files:
    """Some of the package's files, by their names in an archive."""
    return {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in paths}


def _installed(library: str) -> Files:
    """A library's files, without any compiled speed-ups."""
    paths = (path for path in metadata.files(library) or () if path.parts[0].removesuffix(".py") == library)
    return {path.as_posix(): path.read_binary() for path in sorted(paths) if path.suffix in (".py", ".bin")}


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


def _solid_archive(files: Files, effort: int = 6) -> bytes:
    """A zip whose one member is all the files compressed together, which is a third smaller than one by one."""
    return zipped({"files.zip.xz": lzma.compress(zipped(files, ZIP_STORED), preset=effort)}, ZIP_STORED)


def cached_archive(kind: str, files: Files, pack: Callable[[Files], bytes] = _solid_archive) -> bytes:
    """What `pack` makes of the files, taken from the cache if they have been packed before."""
    key = digest(" ".join(files).encode(), *files.values())
    return cached(f"packed-{kind}", key, lambda: pack(files))


def zipped(files: Files, method: int = ZIP_DEFLATED) -> bytes:
    """A zip with no dates in it, so that the same files give the same bytes."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, method, 9)
    return buffer.getvalue()


def _unzip(content: bytes) -> Files:
    with ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
