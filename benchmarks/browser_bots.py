"""The bots' thinking time in Pyodide, and whether they make the same moves there. It needs node.

python benchmarks/browser_bots.py [HANDS] [RULES]
"""

import inspect
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import bots

from tiengow.bots.master.network import WEIGHTS
from tiengow.site.publish.runtime import PYODIDE, package_files, zipped

FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
SCRIPT = """
import { readFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide({ indexURL: "." });
pyodide.unpackArchive(new Uint8Array(readFileSync("package.zip")), "zip");
pyodide.FS.writeFile("bots.py", readFileSync("bots.py"));
pyodide.globals.set("clock", () => performance.now() / 1e3);
pyodide.runPython(process.argv[2]);
"""


def main(hands="40", rules="hong-kong"):
    package = package_files() | {"tiengow/bots/master/weights.zip": WEIGHTS.read_bytes()}
    files = {**PYODIDE.files(*FILES), "package.zip": zipped(package)}
    files |= {"run.mjs": SCRIPT.encode(), "bots.py": inspect.getsource(bots).encode()}
    code = "import bots, json; bots.contest('counter', 'steady', 40); "
    code += f"print(json.dumps(bots.thinking({int(hands)}, {rules!r}, clock)))"
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        said = subprocess.check_output(["node", "run.mjs", code], cwd=folder, encoding="utf-8")
    *lines, moves = said.splitlines()
    print("Pyodide", *lines, "CPython", sep="\n")
    bots.contest("counter", "steady", 40)
    print("The same moves:", bots.thinking(int(hands), rules) == json.loads(moves))


if __name__ == "__main__":
    main(*sys.argv[1:])
