"""A lab's exercises, in the form that nbgrader assigns and marks.

An exercise is a cell that ends with `labs.check("name", …)`, as does its answer, which is tagged `answer`.
"""

import ast
import json
import re
import textwrap
from typing import Any, NamedTuple

from tiengow.site.publish import PublishError

Cell = dict[str, Any]
MARK = "mark"
"""The tag of the test cell that follows each exercise."""


class _CheckedCode(NamedTuple):
    """The code of an exercise or of its answer, taken apart at its closing call of `labs.check`."""

    name: str
    """The exercise's name, which is the call's first argument."""
    value: str
    """The code of its second argument."""
    work: str
    """The code above the call."""
    statements: list[ast.stmt]
    """The statements of `work`."""


def source_of(cell: Cell) -> str:
    """A cell's text, which a file may hold as a list of lines."""
    return "".join(cell["source"])


def tags_of(cell: Cell) -> list[str]:
    """A copy of a cell's tags."""
    return list(cell["metadata"].get("tags", []))


def code_cells(cells: list[Cell]) -> list[Cell]:
    """Those of some cells that hold code."""
    return [cell for cell in cells if cell["cell_type"] == "code"]


def text_of(output: dict[str, Any], kind: str = "text/html") -> str:
    """An output's text of one kind, which a file may hold as a list of lines. It is empty if there is none."""
    return "".join(output.get("data", {}).get(kind, ""))


def is_exercise(cell: Cell) -> bool:
    """Whether nbgrader takes a cell for a student's answer."""
    return bool(cell["metadata"].get("nbgrader", {}).get("solution"))


def add_marking(cells: list[Cell]) -> list[Cell]:
    """The cells, with nbgrader's metadata on each exercise and a mark cell after it. Points that were set are kept."""
    answers = _answers(cells)
    old_marks = {cell["id"]: cell for cell in cells if MARK in tags_of(cell)}
    marked = []
    for cell in cells:
        tags = tags_of(cell)
        if MARK in tags:
            continue
        marked.append(cell)
        if cell["cell_type"] != "code" or "answer" in tags or "remove-cell" in tags:
            continue
        exercise = _find_check(source_of(cell))
        if exercise and exercise.name in answers:
            grade_id = re.sub("[^a-z0-9]+", "-", exercise.name.lower())
            solution = _nbgrader(grade_id, grade=False, locked=False, solution=True)
            marked[-1] = cell | {"metadata": cell["metadata"] | {"deletable": False, "nbgrader": solution}}
            marked.append(_mark_cell(exercise, f"{grade_id}-mark", old_marks))
    return marked


def solutions(cells: list[Cell]) -> dict[str, str]:
    """The lecturer's code for each exercise, by the cell's id: the model answer, in the scaffold."""
    answers = _answers(cells)
    all_answers = "\n".join(source_of(cell) for cell in cells if "answer" in tags_of(cell))
    solved = {}
    for cell in filter(is_exercise, cells):
        if exercise := _find_check(source_of(cell)):
            solved[cell["id"]] = _solution(exercise, answers[exercise.name], all_answers)
    return solved


def _mark_cell(exercise: _CheckedCode, grade_id: str, old_marks: dict[str, Cell]) -> Cell:
    """The locked test cell for an exercise, with the points and outputs of the one that it replaces."""
    old = old_marks.get(grade_id, {})
    points = old["metadata"]["nbgrader"]["points"] if old else 1
    grade = _nbgrader(grade_id, grade=True, locked=True, solution=False, points=points)
    # Later exercises may need these, even if a syntax error keeps this one from running.
    imports = [ast.unparse(line) for line in exercise.statements if isinstance(line, ast.Import | ast.ImportFrom)]
    call = f"labs.mark({json.dumps(exercise.name, ensure_ascii=False)})"
    return {
        "cell_type": "code",
        "execution_count": old.get("execution_count"),
        "id": grade_id,
        "metadata": {"deletable": False, "editable": False, "nbgrader": grade, "tags": [MARK, "remove-cell"]},
        "outputs": old.get("outputs", []),
        "source": "\n".join([*imports, "", call]).lstrip(),
    }


def _nbgrader(grade_id: str, **fields: object) -> dict[str, object]:
    return {"grade_id": grade_id, "schema_version": 3, "task": False, **fields}


def _solution(exercise: _CheckedCode, answer: _CheckedCode, all_answers: str) -> str:
    """An exercise's code with its answer in it, between the lines by which nbgrader finds what to take out.

    If both are a function with the same arguments, the answer's body goes inside the exercise's function.
    """
    name = exercise.value if exercise.value.isidentifier() else "answer"
    check = f"labs.check({json.dumps(exercise.name, ensure_ascii=False)}, {name})"
    match exercise.statements, answer.statements:
        case [*_, ast.FunctionDef() as blank], [ast.FunctionDef() as model] if (
            (blank.name, model.name) == (exercise.value, answer.value)
            and answer.work.startswith("def ")
            and ast.dump(blank.args) == ast.dump(model.args)
            and len(re.findall(rf"\b{model.name}\b", all_answers)) == 2  # defined and checked, so its name can go
        ):
            head = exercise.work.splitlines()[: blank.body[-1].lineno - 1]
            body = textwrap.dedent("\n".join(answer.work.splitlines()[model.body[0].lineno - 1 :]))
            return "\n".join([*head, textwrap.indent(_solution_region(body), "    "), "", "", check])
    work = answer.work if answer.value == name else f"{answer.work}{name} = {answer.value}"
    hint = "" if name == exercise.value else "# Set `answer` to your answer.\n"
    return f"{exercise.work}{hint}{_solution_region(work)}\n{check}"


def _solution_region(code: str) -> str:
    return f"### BEGIN SOLUTION\n{code.strip()}\n### END SOLUTION"


def _answers(cells: list[Cell]) -> dict[str, _CheckedCode]:
    """Each answer by its exercise's name, with any cells of working that lead up to it."""
    answers = {}
    working = []
    for cell in code_cells(cells):
        if "answer" in tags_of(cell):
            working.append(source_of(cell))
            if answer := _find_check("\n".join(working)):
                answers[answer.name] = answer
                working.clear()
    return answers


def _find_check(code: str) -> _CheckedCode | None:
    """Take some code apart, if it ends with a call of `labs.check`."""
    if "labs.check(" not in code:
        return None
    try:
        statements = ast.parse(code).body
    except SyntaxError as error:
        raise PublishError(f"An exercise is not plain Python ({error.msg}):\n{code}") from None
    match statements:
        case [*above, ast.Expr(ast.Call(ast.Attribute(ast.Name("labs"), "check"), [ast.Constant(str(name)), value]))]:
            work = "".join(code.splitlines(keepends=True)[: statements[-1].lineno - 1])
            return _CheckedCode(name, ast.get_source_segment(code, value) or "", work, above)
    return None
