"""Writing files and folders so that nobody ever finds half of one."""

import os
import tempfile
from pathlib import Path

from tiengow.site.publish import PublishError


def folder_path(text: str) -> Path:
    """A folder as typed. No shell expands the `~` in `--out=~/book`, and Windows expands none."""
    return Path(os.path.expanduser(text))


def writable_folder(folder: Path) -> Path:
    """Make a folder if need be, or say why nothing can be written there."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder):
            return folder
    except FileExistsError as error:
        raise PublishError(f"Cannot write in {folder}: {error.filename} is not a folder.") from None
    except OSError as error:
        raise PublishError(f"Cannot write in {folder}: {error.strerror}.") from None


def write_whole(path: Path, content: bytes) -> None:
    """Write a file, or leave it as it was."""
    path = Path(os.path.realpath(path))
    partial = writable_folder(path.parent) / f"{path.name}.{os.getpid()}.part"
    try:
        partial.write_bytes(content)
        partial.replace(path)
    except OSError as error:
        raise PublishError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        partial.unlink(missing_ok=True)


def replace_folder(folder: Path, new: Path) -> None:
    """Put `new` where `folder` is, or leave that as it was. The old one ends up beside where `new` was."""
    old = new.with_name(f"{new.name}.old")
    try:
        if folder.exists():
            folder.rename(old)
        new.rename(folder)
    finally:
        if old.exists() and not folder.exists():
            old.rename(folder)
