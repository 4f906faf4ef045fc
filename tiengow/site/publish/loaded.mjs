// node loaded.mjs PYODIDE_FOLDER IN.json OUT.json: for each list of modules, the files that have been loaded once
// it is imported too. Only Pyodide knows what its own start needs.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, source, target] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL: folder });
pyodide.globals.set("wanted", readFileSync(source, "utf8"));
const loaded = pyodide.runPython(`
import contextlib, importlib, json, sys

loaded = []
for names in json.loads(wanted):
    for name in names:
        with contextlib.suppress(ImportError):  # some names are functions
            importlib.import_module(name)
    files = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    loaded.append(sorted(file.partition(".zip/")[2] for file in files))
json.dumps(loaded)
`);
writeFileSync(target, loaded);
