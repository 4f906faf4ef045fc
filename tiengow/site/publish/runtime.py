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
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", _STDLIB, "pyodide-lock.json")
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
    "zipfile",
    # These are imported only as a package's data is read.
    "importlib.readers",
    "importlib.resources._adapters",
)

PARTS = {
    "table": ("tiengow/bots/", "tiengow/activities/play/"),
    "course": ("tiengow/course/", "tiengow/activities/learn/"),
    "figures": ("tiengow/figures/", "tiengow/activities/explore/", "tiengow/activities/history/"),
    "classroom": ("tiengow/classroom/", "tiengow/activities/classroom/", "qrcodegen"),
    "labs": _FOR_LABS,
}
"""The parts of the package that Python can start without, in the order in which they follow."""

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


def runtime_files(*, draft: bool) -> Files:
    """Pyodide and the archives that its worker unpacks. A `draft`'s package is not precompiled.

    `stdlib.bin` has only the library that activities need. `chardet.bin` makes a chosen file into text, and
    `library.bin` has the rest of the standard library and what styles the outputs of a downloaded lab.
    `master.zip` is not unpacked, but fetched as the master's own file when Python first reads that.
    """
    loader, glue, wasm, stdlib, _ = PYODIDE.files(*_PYODIDE_FILES).values()
    for_activities, for_chardet, for_labs = _split_stdlib(_unzip(stdlib))
    package = package_files() if draft else _precompiled("package", package_files())
    archives = {}
    for part, folders in (PARTS | {"tiengow": ""}).items():  # the last takes all that is left
        files = {name: package.pop(name) for name in list(package) if name.startswith(folders)}
        archives[f"{part}.bin"] = _solid_archive(files, effort=0) if draft else cached_archive(part, files)
    sheets = [path for path in styles.stylesheets() if path not in styles.HANDOUT_STYLES]
    styling = _read_package([PACKAGE / "draw/output.py", PACKAGE / "draw/pruning.py", *sheets])
    styling |= _installed("tinycss2") | _installed("webencodings")
    # Every server knows the types of `.js` and `.bin`, where many would refuse `.mjs` or `.xz`.
    return archives | {
        "pyodide.js": loader,
        "pyodide-asm.js": glue,
        "wasm.bin": cached("packed-wasm", digest(wasm), lambda: _xz(wasm)),
        "stdlib.bin": cached_archive("stdlib", for_activities),
        "master.zip": (PACKAGE / "bots/master/weights.zip").read_bytes(),
        "chardet.bin": cached_archive("chardet", _installed("chardet") | for_chardet),
        "library.bin": cached_archive("library", for_chardet | for_labs | styling),
    }


def pyodide_lock() -> str:
    """Pyodide's lock file without its packages, which the site does not carry."""
    (lock,) = PYODIDE.files("pyodide-lock.json").values()
    return json.dumps(json.loads(lock) | {"packages": {}})


def parts_for(module: str) -> list[str]:
    """The `PARTS` that importing a module needs. An import inside a function waits for its part when it is reached."""
    needed = {module}
    waiting = [module]
    while waiting:
        new = _imported_by(waiting.pop()) - needed
        needed |= new
        waiting += new
    folders = [f"{name.replace('.', '/')}/" for name in needed]
    return [part for part, starts in PARTS.items() if any(folder.startswith(starts) for folder in folders)]


@cache
def _imported_by(module: str) -> set[str]:
    """The package that a module is in, and whatever it imports from ours at its top. Some are not modules."""
    path = PACKAGE.parent.joinpath(*module.split("."))
    path = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    text = path.read_text(encoding="utf-8") if path.is_file() else ""
    names = {module.rpartition(".")[0] or module}
    for package, imported in re.findall(r"(?m)^from (tiengow[\w.]*) import (\([^)]*|.*)", text):
        names.update(f"{package}.{name}" for name in re.findall(r"\w+", imported))
    return names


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
    """A zip that is compressed as a whole, which makes it a third smaller than file by file."""
    return _xz(zipped(files, ZIP_STORED), effort)


def _xz(content: bytes, effort: int = 6) -> bytes:
    return lzma.compress(content, check=lzma.CHECK_CRC32, preset=effort)


def cached_archive(kind: str, files: Files, pack: Callable[[Files], bytes] = _solid_archive) -> bytes:
    """What `pack` makes of the files, taken from the cache if they have been packed before."""
    key = digest(Path(__file__).read_bytes(), " ".join(files).encode(), *files.values())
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
