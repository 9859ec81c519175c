// Runs compile.py inside Pyodide, so that the bytecode is that of the readers' Python.
// Usage: node compile.mjs PYODIDE_FOLDER WORK_FOLDER
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { slim } from "./slim.mjs";

const [runtime, work] = process.argv.slice(2);
const read = (name) => readFileSync(join(runtime, name), "utf8");
// The readers get this script, so it is the one that the calculators are tried on.
const script = join(work, "pyodide.asm.mjs");
writeFileSync(script, slim(read("pyodide.asm.mjs"), read("pyodide.mjs")));
const { default: createPyodideModule } = await import(pathToFileURL(script));
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
// Tracebacks keep their lines. Their columns would be a fifth of the download.
const pyodide = await loadPyodide({ createPyodideModule, env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/work", work);
try {
  pyodide.runPython(readFileSync(new URL("compile.py", import.meta.url), "utf8"));
} catch (error) {
  // Left to Node, Python's traceback would drown in a megabyte of Pyodide's source.
  console.error(error.message);
  process.exitCode = 1;
}
