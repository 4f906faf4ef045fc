// node precompile.mjs PYODIDE_FOLDER IN.zip OUT.zip: replace each .py with its .pyc.
// Bytecode belongs to one version of Python, so Pyodide has to make its own.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, source, target] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL: folder, env: { PYTHONNODEBUGRANGES: "1" } }); // no columns: smaller
pyodide.FS.writeFile("/in.zip", readFileSync(source));
pyodide.runPython(`
import marshal, zipfile
from importlib.util import MAGIC_NUMBER, source_hash

UNCHECKED_HASH = (1).to_bytes(4, "little")
with zipfile.ZipFile("/in.zip") as old, zipfile.ZipFile("/out.zip", "w") as new:
    for name in old.namelist():
        content = old.read(name)
        if name.endswith(".py"):
            try:
                keeps_docstrings = name.startswith(("tiengow", "pyodide", "_pyodide"))
                code = compile(content, name, "exec", dont_inherit=True, optimize=0 if keeps_docstrings else 2)
            except SyntaxError:
                pass  # left as source, to be reported by whatever imports it
            else:
                name, content = name + "c", MAGIC_NUMBER + UNCHECKED_HASH + source_hash(content) + marshal.dumps(code)
        new.writestr(name, content)
`);
writeFileSync(target, pyodide.FS.readFile("/out.zip"));
