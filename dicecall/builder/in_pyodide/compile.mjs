// Usage: node compile.mjs SOURCE WHEELS OUT
// Writes the bundles with a stock Pyodide, then proves them in one that has nothing else.
// Of the library, only what that one loaded is kept.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";
import pyscript from "../../../node_modules/@pyscript/core/src/stdlib/pyscript.js";

const [source, wheels, out] = process.argv.slice(2);
const steps = fileURLToPath(new URL(".", import.meta.url));

async function start(options) {
  // The same bytes at every build, without the column numbers that only tracebacks use.
  const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
  const pyodide = await loadPyodide({ env, ...options });
  for (const [name, folder] of Object.entries({ source, wheels, out, steps })) {
    pyodide.mountNodeFS(`/${name}`, folder);
  }
  // Enough of a page for `import pyscript` to succeed.
  globalThis.document = {};
  const polyscript = { config: {}, js_modules: {} };
  pyodide.registerJsModule("polyscript", polyscript);
  pyodide.registerJsModule("_pyscript", { PyWorker() {}, js_import() {} });
  // Bytecode is kept in memory, so that a module is compiled once and no folder is written to.
  pyodide.runPython("import sys; sys.dont_write_bytecode = False; sys.pycache_prefix = '/tmp'");
  pyodide.runPython("sys.path.append('/steps')");
  return pyodide;
}

try {
  const stock = await start({});
  stock.FS.mkdirTree("/prelude/pyscript");
  // The package would import all of its parts, which takes a tenth of a start. The app needs one.
  const slim = { "__init__.py": "from pyscript.context import document, window" };
  for (const [name, text] of Object.entries({ ...pyscript.pyscript, ...slim })) {
    stock.FS.writeFile(`/prelude/pyscript/${name}`, text);
  }
  stock.runPython("import bundle; bundle.write_all()");
  const cut = await start({ stdLibURL: join(out, "python.zip") });
  cut.FS.writeFile("/lib/app.pack", cut.FS.readFile("/out/app.zst"));
  const used = cut.runPython("import rehearsal; rehearsal.prove_bundles()").toJs();
  stock.pyimport("bundle").trim_library(used);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
process.exit(0);
