// Brings up PyScript. Python sets body[data-state] to "ready".
import { endDownloads, startDownloads, unpack, urlOf } from "./downloads.js";
import { standInForIndexedDB } from "./empty-database.js";
import { loadPyodide } from "./interpreter.js";

export * from "./interpreter.js"; // PyScript imports this file as its `interpreter`

async function load() {
  startDownloads();
  loadPyodide();
  const restoreIndexedDB = standInForIndexedDB();
  const { hooks } = await import(urlOf("core.js"));
  hooks.worker.onBeforeRunAsync.clear(); // the one hook that would need 'unsafe-eval'
  hooks.main.onReady.add(restoreIndexedDB);
  addEventListener("py:done", () => {
    endDownloads();
    if (!document.body.dataset.python) dicecallFailed("start");
  }, { once: true });
}

globalThis.dicecallLibrary = (name) => fetch(urlOf(`${name}.pack`)).then(unpack);
// A browser remembers that a module failed to load, so each try has an address of its own.
let cryptoTries = 0;
globalThis.dicecallCrypto = () => import(urlOf("crypto.js") + (cryptoTries ? `?${cryptoTries}` : ""))
  .catch((error) => { cryptoTries += 1; throw error; });
if (document.body.dataset.state === "loading") {
  // A module that fails to arrive inside PyScript or Pyodide surfaces only like this.
  addEventListener("unhandledrejection", ({ reason }) => {
    dicecallFailed(reason instanceof TypeError ? "download" : "start");
  });
  load();
}
