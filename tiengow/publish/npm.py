"""Fetch a pinned npm package with the standard library, and keep it in the user's cache."""

import base64
import hashlib
import http.client
import io
import os
import re
import sys
import tarfile
import urllib.request
from dataclasses import dataclass
from pathlib import Path

from tiengow.publish import PublishError

_DEFAULT_REGISTRY = "https://registry.npmjs.org"
_LIMIT = 50_000_000


def cache_folder() -> Path:
    """Where downloads are kept: `TIENGOW_CACHE`, or the system's usual place."""
    if chosen := os.environ.get("TIENGOW_CACHE"):
        return Path(chosen).absolute()
    usual = {"win32": "AppData/Local", "darwin": "Library/Caches"}.get(sys.platform, ".cache")
    return Path(os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / usual) / "tiengow"


def write_whole(path: Path, content: bytes) -> None:
    """Write a file so that nobody ever finds half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def registry() -> str:
    """The registry that npm itself would use."""
    if chosen := os.environ.get("npm_config_registry") or os.environ.get("NPM_CONFIG_REGISTRY"):  # noqa: SIM112
        return chosen.rstrip("/")
    for settings in (Path(".npmrc"), Path.home() / ".npmrc"):
        text = settings.read_text(encoding="utf-8-sig", errors="replace") if settings.is_file() else ""
        if found := re.findall(r"""^\s*registry\s*=\s*["']?([^\s"']+)""", text, re.MULTILINE):
            return str(found[-1]).rstrip("/")
    return _DEFAULT_REGISTRY


@dataclass(frozen=True)
class Package:
    """One version of an npm package, and the SHA-512 of its tarball in base64."""

    name: str
    version: str
    sha512: str

    def files(self, *names: str) -> dict[str, bytes]:
        """The named files, downloaded only if the cache has no sound copy."""
        path = cache_folder() / f"{self.name}-{self.version}.tgz"
        tarball = path.read_bytes() if path.is_file() else b""
        if not self._matches(tarball):
            tarball = self._download(path)
        wanted = {f"package/{name}": name for name in names}
        with tarfile.open(fileobj=io.BytesIO(tarball)) as archive:
            members = (member for member in archive if member.name in wanted)
            return {wanted[member.name]: file.read() for member in members if (file := archive.extractfile(member))}

    def _matches(self, tarball: bytes) -> bool:
        return base64.b64encode(hashlib.sha512(tarball).digest()).decode() == self.sha512

    def _download(self, path: Path) -> bytes:
        address = f"{registry()}/{self.name}/-/{path.name}"
        advice = (
            "Check the connection and try again, set npm_config_registry to a registry that you can reach, "
            f"or fetch the file some other way and save it as {path}."
        )
        try:
            with urllib.request.urlopen(address, timeout=60) as response:
                tarball: bytes = response.read(_LIMIT)
        except (OSError, ValueError, http.client.HTTPException) as error:
            raise PublishError(f"Could not download {address} ({error}). {advice}") from error
        if not self._matches(tarball):
            raise PublishError(f"{address} arrived cut short or altered: its checksum is wrong. {advice}")
        write_whole(path, tarball)
        return tarball
