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


class _Checked(NamedTuple):
    """The code of an exercise or its answer, taken apart at the call of `labs.check`."""

    name: str
    before: str
    given: ast.expr
    code: str
    statements: list[ast.stmt]


def source_of(cell: Cell) -> str:
    return "".join(cell["source"])


def is_exercise(cell: Cell) -> bool:
    return bool(cell["metadata"].get("nbgrader", {}).get("solution"))


def add_marking(cells: list[Cell]) -> list[Cell]:
    """The cells, with nbgrader's metadata on each exercise and a mark cell after it. Points that were set are kept."""
    answered = _answers(cells)
    old_marks = {cell["id"]: cell for cell in cells if _has_tag(cell, MARK)}
    marked = []
    for cell in cells:
        if _has_tag(cell, MARK):
            continue
        asked = None if _has_tag(cell, "answer") or _has_tag(cell, "remove-cell") else _checked(cell)
        if not asked or asked.name not in answered:
            marked.append(cell)
            continue
        grade_id = re.sub("[^a-z0-9]+", "-", asked.name.lower())
        solution = _nbgrader(grade_id, grade=False, locked=False, solution=True)
        marked.append({**cell, "metadata": {**cell["metadata"], "deletable": False, "nbgrader": solution}})
        marked.append(_mark_cell(asked, f"{grade_id}-mark", old_marks.get(f"{grade_id}-mark", {})))
    return marked


def solutions(cells: list[Cell]) -> dict[str, str]:
    """The lecturer's code for each exercise, by the cell's id: the model answer, in the scaffold."""
    answers = _answers(cells)
    answers_code = "\n".join(source_of(cell) for cell in cells if _has_tag(cell, "answer"))
    asked = {cell["id"]: _checked(cell) for cell in cells if is_exercise(cell)}
    return {key: _solved(each, answers[each.name], answers_code) for key, each in asked.items() if each}


def _mark_cell(asked: _Checked, grade_id: str, old: Cell) -> Cell:
    # Later exercises may need these, even if a syntax error keeps this one from running.
    imports = [ast.unparse(each) for each in asked.statements if isinstance(each, ast.Import | ast.ImportFrom)]
    call = f"labs.mark({json.dumps(asked.name, ensure_ascii=False)})"
    points = old["metadata"]["nbgrader"]["points"] if old else 1
    grade = _nbgrader(grade_id, grade=True, locked=True, solution=False, points=points)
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


def _solved(asked: _Checked, answer: _Checked, answers_code: str) -> str:
    name = asked.given.id if isinstance(asked.given, ast.Name) else "answer"
    check = f"labs.check({json.dumps(asked.name, ensure_ascii=False)}, {name})"
    blank, model = _last_function(asked), _last_function(answer)
    if (
        blank
        and model
        and answer.before.startswith("def ")
        and len(answer.statements) == 1
        and ast.dump(blank.args) == ast.dump(model.args)
        and len(re.findall(rf"\b{model.name}\b", answers_code)) == 2  # defined and checked, so its name can go
    ):
        head = asked.before.splitlines()[: blank.body[-1].lineno - 1]
        body = textwrap.dedent("\n".join(answer.before.splitlines()[model.body[0].lineno - 1 :]))
        return "\n".join([*head, textwrap.indent(_region(body), "    "), "", "", check])
    given = ast.get_source_segment(answer.code, answer.given)
    work = answer.before if given == name else f"{answer.before}{name} = {given}"
    hint = "" if isinstance(asked.given, ast.Name) else "# Set `answer` to your answer.\n"
    return f"{asked.before}{hint}{_region(work)}\n{check}"


def _region(code: str) -> str:
    return f"### BEGIN SOLUTION\n{code.strip()}\n### END SOLUTION"


def _last_function(checked: _Checked) -> ast.FunctionDef | None:
    """The function that is checked, if it is the last thing before the check."""
    last = checked.statements[-1] if checked.statements else None
    return last if isinstance(last, ast.FunctionDef) and last.name == ast.unparse(checked.given) else None


def _answers(cells: list[Cell]) -> dict[str, _Checked]:
    """Each answer, with any cells of working that lead up to it."""
    answers, working = {}, ""
    for cell in cells:
        if cell["cell_type"] == "code" and _has_tag(cell, "answer"):
            working += source_of(cell)
            if answer := _checked({**cell, "source": working}):
                answers[answer.name] = answer
            working = "" if answer else working + "\n"
    return answers


def _checked(cell: Cell) -> _Checked | None:
    code = source_of(cell)
    if cell["cell_type"] != "code" or "labs.check(" not in code:
        return None
    try:
        statements = ast.parse(code).body
    except SyntaxError as error:
        raise PublishError(f"An exercise is not plain Python ({error.msg}):\n{code}") from None
    match statements[-1:]:
        case [ast.Expr(ast.Call(func, [ast.Constant(str(name)), given])) as last] if ast.unparse(func) == "labs.check":
            before = "".join(code.splitlines(keepends=True)[: last.lineno - 1])
            return _Checked(name, before, given, code, statements[:-1])
    return None


def _has_tag(cell: Cell, tag: str) -> bool:
    return tag in cell["metadata"].get("tags", [])
