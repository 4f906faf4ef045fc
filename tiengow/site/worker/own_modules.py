"""Imports an author's own modules from their source, which the page brings."""

import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

_sources: dict[str, str] = {}


class _Importer:
    """Finds and loads what has been installed."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in _sources else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(compile(_sources[module.__name__], module.__name__, "exec"), vars(module))


_IMPORTER = _Importer()


def install(sources: dict[str, str]) -> None:
    """Make some modules importable by their names. If one has other code than before, all the earlier ones go."""
    if any(_sources.get(name, source) != source for name, source in sources.items()):
        for name in _sources:
            sys.modules.pop(name, None)
        _sources.clear()
    if sources and _IMPORTER not in sys.meta_path:
        sys.meta_path.insert(0, _IMPORTER)
    _sources.update(sources)
