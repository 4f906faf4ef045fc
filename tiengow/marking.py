"""nbgrader's settings for a course, with which a slip in one student's notebook costs nobody a mark.

nbgrader's own `add_missing_cells` will not do: it stops the class if an exercise and its test are both deleted.
"""

import re
from copy import deepcopy
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4.nbbase import random_cell_id
from nbgrader import preprocessors, utils  # type: ignore[import-untyped]
from nbgrader.api import Gradebook  # type: ignore[import-untyped]
from traitlets.log import get_logger

from tiengow.core.errors import TienGowError

__all__ = ["configure"]


def configure(config: Any) -> None:
    """nbgrader's own steps, but for its DeduplicateIds, after which one duplicated cell stops the whole class."""
    config.Autograde.pre_convert_hook = _rename_lone_notebook
    config.Autograde.sanitize_preprocessors = [
        preprocessors.ClearOutput,
        _RestoreCells,
        preprocessors.OverwriteKernelspec,
        preprocessors.OverwriteCells,
    ]
    config.Autograde.autograde_preprocessors = [
        preprocessors.Execute,
        preprocessors.IgnorePattern,
        "nbconvert.preprocessors.ClearMetadataPreprocessor",
        preprocessors.LimitOutput,
        _KeepBestCopies,
        preprocessors.SaveAutoGrades,
        preprocessors.AssignLatePenalties,
        preprocessors.CheckCellMetadata,
    ]


def _rename_lone_notebook(*, notebooks: list[str], **_: str) -> None:
    """A browser saves a second download as `tour (1).ipynb`, which nbgrader would pass over."""
    folder = Path(notebooks[0]).parent
    expected = folder / f"{folder.name}.ipynb"
    if expected.exists() or not Path("source", folder.name, expected.name).exists():
        return
    if len(notebooks) > 1 or folder.name not in re.sub("[ _]", "-", Path(notebooks[0]).stem.lower()):
        get_logger().error("%s has no %s. Give that name to the notebook that is to be marked.", folder, expected.name)
        return
    get_logger().warning("Renaming %s to %s", notebooks[0], expected.name)
    notebooks[0] = str(Path(notebooks[0]).rename(expected))


class _RestoreCells(preprocessors.NbGraderPreprocessor):  # type: ignore[misc]
    """Puts back deleted tests and read-only cells, and gives every copy of a duplicated or moved exercise its tests."""

    def preprocess(self, notebook: Any, resources: Any) -> tuple[Any, Any]:
        assigned = self._assigned(resources["nbgrader"])
        names_by_id = {cell.id: name for name, cell in assigned.items() if "id" in cell}
        for cell in notebook.cells:
            name = _grade_id(cell) or names_by_id.get(cell.get("id"))
            cell.metadata.pop("nbgrader", None)  # if it is damaged, nbgrader gives up on the class
            if name in assigned:
                cell.metadata.nbgrader = deepcopy(assigned[name].metadata.nbgrader)
        if assigned and not any(map(_grade_id, notebook.cells)):
            raise TienGowError(f"This is not a copy of {resources['nbgrader']['notebook']}: it has none of its cells.")

        notebook = nbformat.v4.upgrade(notebook)  # so that every cell may have an id
        self._insert_missing(notebook.cells, assigned)
        return notebook, resources

    def _insert_missing(self, cells: list[Any], assigned: dict[str, Any]) -> None:
        """Insert each assigned cell that was deleted, and a test after each copy of a duplicated or moved exercise."""
        later_names = list(assigned)
        exercise = None
        for name, cell in assigned.items():
            later_names.remove(name)
            if utils.is_solution(cell):
                exercise = name
                continue
            present = list(map(_grade_id, cells))
            places = []
            if name not in present:
                self.log.warning("Cell '%s' was deleted, and has been put back", name)
                # As late as can be, since the student may have answered in a cell of their own, but above the
                # book's answers. A plain copy ends with those, and they must earn nothing.
                limits = (
                    index
                    for index, other in enumerate(cells)
                    if _grade_id(other) in later_names or "answer" in other.metadata.get("tags", [])
                )
                places.append(next(limits, len(cells)))
            copies = [index for index, other in enumerate(present) if other == exercise]
            was_moved = copies and name in present[: copies[0]]
            if utils.is_grade(cell) and (len(copies) > 1 or was_moved):
                self.log.warning("Cell '%s' was duplicated or moved, so '%s' is run after each copy", exercise, name)
                places += [index + 1 for index in copies]
            for place in sorted(places, reverse=True):
                cells.insert(place, nbformat.from_dict(cell | {"id": random_cell_id()}))

    def _assigned(self, job: dict[str, str]) -> dict[str, Any]:
        """The cells of the source that `generate_assignment` recorded, in order, by their grade ids."""
        course = self.parent.parent.coursedir
        folder = Path(course.format_path(course.source_directory, ".", job["assignment"]))
        source = nbformat.read(folder / f"{job['notebook']}.ipynb", as_version=4)
        source, _ = preprocessors.ClearOutput().preprocess(source, {})
        with Gradebook(job["db_url"]) as gradebook:
            recorded = {cell.name for cell in gradebook.find_notebook(job["notebook"], job["assignment"]).source_cells}
        return {_grade_id(cell): cell for cell in source.cells if _grade_id(cell) in recorded}


class _KeepBestCopies(preprocessors.NbGraderPreprocessor):  # type: ignore[misc]
    """Of cells that share a grade id, only the last of those with the most points is left to be marked."""

    def preprocess(self, notebook: Any, resources: Any) -> tuple[Any, Any]:
        graded = sorted(filter(_grade_id, notebook.cells), key=_points)
        best = {_grade_id(cell): cell for cell in graded}
        for cell in graded:
            if cell is not best[_grade_id(cell)]:
                del cell.metadata["nbgrader"]
        return notebook, resources


def _grade_id(cell: Any) -> str:
    return str(cell.metadata.get("nbgrader", {}).get("grade_id", ""))


def _points(cell: Any) -> float:
    if not utils.is_grade(cell):
        return 0
    points, most = utils.determine_grade(cell)
    return float(most if points is None else points)  # None is an answer that the lecturer has still to read
