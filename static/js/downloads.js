// Starts the large downloads, shows their progress, and hands each to its user.
export const build = JSON.parse(document.querySelector("meta[name=dicecall-build]").content);
export const urlOf = (name) => new URL(build.urls[name], location.href).href;

const WASM = "pyodide.asm.wasm";
const APP = "app.pack";
const DOWNLOAD_SHARE = 0.9;
const STEPS = 25;
const LEAD_BYTES = 400_000; // the app is asked for this early, so that the line is never idle
const expected = Object.values(build.sizes).reduce((sum, size) => sum + size);
const ordinary = { fetch: fetch.bind(globalThis), instantiate: globalThis.WebAssembly?.instantiateStreaming };
let received = 0;
let releaseApp;
const interpreterNearlyHere = new Promise((done) => (releaseApp = done));

function isCached() {
  try {
    return Boolean(navigator.serviceWorker?.controller);
  } catch {
    return false; // site data is blocked
  }
}

function advance(bytes) {
  received += bytes;
  // In steps, since painting it for every chunk slows the download.
  const share = Math.ceil((STEPS * received) / expected) / STEPS;
  const bar = document.getElementById("progress");
  if (bar.value !== DOWNLOAD_SHARE * share) bar.value = DOWNLOAD_SHARE * share;
  dicecallProgress(received < expected);
  if (received >= expected - build.sizes[APP] - LEAD_BYTES) releaseApp();
  if (received >= expected) document.getElementById("stage").textContent = "Warming up the dice…";
}

async function measure(response, size) {
  const reader = response.body.getReader();
  let bytes = 0;
  for (let chunk; !(chunk = await reader.read()).done; bytes += chunk.value.length) {
    advance(chunk.value.length);
  }
  if (bytes !== size) throw new Error(`${response.url} is not whole`);
}

// Pyodide only logs a failed download, so each one is watched here. It never hears of a failure.
function failure(cause) {
  return (error) => {
    console.error(error);
    dicecallFailed(cause);
    return new Promise(() => {});
  };
}

export function unpack(response) {
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

// Browsers compile a stream of this type only, which older hosts do not know.
function typedAsWasm(response) {
  const type = "application/wasm";
  if (response.headers.get("Content-Type") === type) return response;
  return new Response(response.body, { headers: { "Content-Type": type } });
}

async function download(name) {
  // Python takes about as long to start as the app does to arrive, so the interpreter goes first.
  if (name === APP && !isCached()) await interpreterNearlyHere;
  const response = await ordinary.fetch(urlOf(name));
  if (!response.ok) throw new Error(`${response.url} gave ${response.status}`);
  // A copy is measured, since the browser reuses compiled code only for an untouched response.
  // What the service worker holds is whole already, and arrives too fast to need a progress bar.
  const size = build.sizes[name];
  const whole = isCached() ? advance(size) : measure(response.clone(), size).catch(failure("download"));
  if (name !== WASM) {
    const content = name === "python.pack" ? unpack(response) : response.arrayBuffer();
    return new Response((await Promise.all([content, whole]))[0]);
  }
  return WebAssembly.compileStreaming(typedAsWasm(response)).catch(async (error) => {
    await whole;
    return failure(error instanceof WebAssembly.CompileError && !isCached() ? "old" : "start")(error);
  });
}

export function startDownloads() {
  advance(0);
  const started = new Map(
    Object.keys(build.sizes).map((name) => [urlOf(name), download(name).catch(failure("download"))]),
  );
  // Neither PyScript nor Pyodide takes a download in progress, so they are answered with one.
  globalThis.fetch = (url, options) =>
    started.get(new URL(url, location.href).href) ?? ordinary.fetch(url, options);
  WebAssembly.instantiateStreaming = async (compiled, imports) => {
    const module = await compiled;
    return { module, instance: await WebAssembly.instantiate(module, imports).catch(failure("start")) };
  };
}

export function endDownloads() {
  globalThis.fetch = ordinary.fetch;
  WebAssembly.instantiateStreaming = ordinary.instantiate;
}
