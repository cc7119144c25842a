// Starts a second Python away from the page, imports the app, and hands back its memory.
import { boot } from "./boot.js";
import { withoutZeros } from "./sparse.js";

// What touches the browser holds references that cannot be saved.
const IMPORT_APP = `
import app_pack
app_pack.mount()
for name in app_pack.MODULES:
    if not name.startswith(("ui.browser", "ui.shell.start")):
        __import__(name)
del name, app_pack`;

const ordinaryFetch = fetch;

async function unpacked(url) {
  const { body } = await ordinaryFetch(url);
  return new Response(body.pipeThrough(new DecompressionStream("gzip")));
}

async function make({ build, base, device }) {
  // Pyodide tells an iPad from a Mac by its touch points, which a worker is not given.
  for (const [name, value] of Object.entries(device)) Object.defineProperty(navigator, name, { value });
  const urlOf = (name) => new URL(build.urls[name], base).href;
  globalThis.fetch = (url, options) =>
    String(url).endsWith(".pack") ? unpacked(url) : ordinaryFetch(url, options);
  const pyodide = await boot(build, urlOf, { _makeSnapshot: true });
  const app = await (await ordinaryFetch(urlOf("app.pack"))).arrayBuffer();
  pyodide.FS.writeFile("/lib/app.pack", new Uint8Array(app));
  pyodide.runPython(IMPORT_APP);
  return withoutZeros(pyodide.makeMemorySnapshot());
}

onmessage = async ({ data }) => postMessage(await make(data).catch(() => null));
