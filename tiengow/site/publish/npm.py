"""Fetch a pinned npm package, and keep it in the user's cache."""

import base64
import hashlib
import http.client
import io
import os
import re
import shutil
import subprocess
import tarfile
import tempfile
import urllib.request
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote_to_bytes

from tiengow.site.publish import PublishError
from tiengow.site.publish.cache import cache_folder
from tiengow.site.publish.files import write_whole
from tiengow.site.publish.redact import redact

_DEFAULT_REGISTRY = "https://registry.npmjs.org"
_NPM_STACK = r"(?m)^npm \S+(  .*| }|)\n"
_LIMIT = 50_000_000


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
        advice = f"Set npm_config_registry to a registry that you can reach, or fetch the file and save it as {path}."
        try:
            npm = shutil.which("npm")
            tarball = self._pack(npm, path.name) if npm else self._get(path.name)
        except (OSError, ValueError, http.client.HTTPException) as error:
            raise PublishError(f"Could not download {path.name}: {redact(str(error))}\n{advice}") from None
        if not self._matches(tarball):
            raise PublishError(f"{path.name} arrived cut short or altered: its checksum is wrong.\n{advice}")
        write_whole(path, tarball)
        return tarball

    def _pack(self, npm: str, name: str) -> bytes:
        """npm knows the user's registry, login, proxy and certificates."""
        with tempfile.TemporaryDirectory() as folder:
            command = [npm, "pack", f"{self.name}@{self.version}", f"--pack-destination={folder}"]
            command += ["--ignore-scripts", "--no-update-notifier", "--loglevel=error"]
            run = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
            if run.returncode:
                raise OSError("npm failed.\n" + re.sub(_NPM_STACK, "", run.stderr).strip())
            return Path(folder, name).read_bytes()

    def _get(self, name: str) -> bytes:
        chosen = os.environ.get("npm_config_registry") or os.environ.get("NPM_CONFIG_REGISTRY")  # noqa: SIM112
        scheme, _, rest = (chosen or _DEFAULT_REGISTRY).partition("://")
        login, _, place = rest.rstrip("/").rpartition("@")
        request = urllib.request.Request(f"{scheme}://{place}/{self.name}/-/{name}")
        if login:
            basic = base64.b64encode(unquote_to_bytes(login)).decode()
            request.add_unredirected_header("Authorization", f"Basic {basic}")
        with urllib.request.urlopen(request, timeout=60) as response:
            return bytes(response.read(_LIMIT))
