// The self-hosted Pyodide, started on the compiled library.
import { boot } from "./boot.js";
import { build, urlOf } from "./downloads.js";
import { savedMemory, startAfresh } from "./snapshot.js";

export const version = build.lock.python;
let starting;

async function start() {
  const pyodide = await boot(build, urlOf, await savedMemory()).catch(startAfresh);
  performance.mark("pyodide"); // for the benchmark's timeline
  // PyScript would write out its own sources, whose bytecode is in the library already.
  const run = pyodide.runPythonAsync;
  pyodide.runPythonAsync = async (code, options) =>
    code.includes('_Path("./pyscript")') ? undefined : run(code, options);
  return pyodide;
}

// The loader calls this first, so that Pyodide need not wait for PyScript to ask.
export function loadPyodide() {
  return (starting ??= start());
}
