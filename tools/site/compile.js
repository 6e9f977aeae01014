// node compile.js PYODIDE FOLDER OPTIMIZE: puts bytecode in the place of each Python file in the folder.

import { pathToFileURL } from "node:url";

const [runtime, folder, optimize] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`).href);
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/parts", folder);
pyodide.runPython(`
import py_compile
from pathlib import Path

for source in sorted(Path("/parts").rglob("*.py")):
    py_compile.compile(
        source,
        source.with_suffix(".pyc"),
        str(source.relative_to("/parts")),
        doraise=True,
        optimize=${optimize},
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
    source.unlink()
`);
