"""Put the book's sources into the wheel, as tiengow/_book."""

from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BookSources(BuildHookInterface):
    def initialize(self, version, build_data):
        if version == "editable":  # a copy in site-packages would only go stale
            return
        root = Path(self.root)
        for path in [root / "_config.yml", root / "_toc.yml", *root.glob("book/**/*"), *root.glob("notebooks/**/*")]:
            name = path.relative_to(root)
            if path.is_file() and not any(part.startswith((".", "__")) for part in name.parts):
                build_data["force_include"][str(path)] = f"tiengow/_book/{name.as_posix()}"
