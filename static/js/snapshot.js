// Keeps Python's memory as it is once the app is imported, so that a later visit can skip that.
// It uses Pyodide's private snapshot options, so any failure leads to an ordinary start.
import { build, urlOf } from "./downloads.js";
import { withZeros } from "./sparse.js";

const CACHE = `dicecall-snapshot ${new URL(".", location.href)}`;
const TRYING = `${CACHE} trying`;
const PATIENCE_MS = 1000;
// Every file is named for its content, so this changes with any that shapes the memory.
const KEY = `${urlOf("app.pack")}?${new URLSearchParams(build.urls)}`;
let restoring = false;
let settled = false; // there is a snapshot for this build, or one has failed
let endAttempt = () => {};

// Making or restoring a snapshot may crash the tab. The mark outlasts a crash, but the lock does not.
function beginAttempt() {
  localStorage.setItem(TRYING, KEY);
  const over = new Promise((done) => {
    endAttempt = () => {
      endAttempt = () => {};
      localStorage.removeItem(TRYING);
      done();
    };
  });
  navigator.locks.request(TRYING, { mode: "shared" }, () => over);
}

async function hasCrashed() {
  if (localStorage.getItem(TRYING) !== KEY) return false;
  return !(await navigator.locks.query()).held.some(({ name }) => name === TRYING);
}

// Leaving the page is no crash, and a phone may discard a hidden one without a word.
addEventListener("pagehide", () => endAttempt());
addEventListener("visibilitychange", () => document.hidden && endAttempt());

async function keep(response) {
  // Only older builds' are deleted, so that a reload at any moment leaves this one's answer.
  const cache = await caches.open(CACHE);
  for (const older of await cache.keys()) if (older.url !== KEY) await cache.delete(older);
  await cache.put(KEY, response);
  localStorage.removeItem(TRYING);
}

// An empty answer stays in its place, so that this build makes no other.
const giveUp = () => keep(new Response(null, { status: 204 })).catch(() => {});

async function read() {
  if (await hasCrashed()) await giveUp();
  const response = await caches.match(KEY, { cacheName: CACHE });
  settled = Boolean(response);
  return response?.status === 200 ? response : undefined;
}

export async function savedMemory() {
  const patience = new Promise((done) => setTimeout(done, PATIENCE_MS));
  try {
    const response = await Promise.race([read(), patience]);
    if (!response) return undefined;
    beginAttempt();
    restoring = true;
    const fail = dicecallFailed;
    globalThis.dicecallFailed = (cause) => (restoring ? startAfresh() : fail(cause));
    return { _loadSnapshot: response.arrayBuffer().then(withZeros) };
  } catch {
    return undefined; // plain http has no caches, and site data may be blocked
  }
}

export async function startAfresh(error) {
  if (!restoring) throw error;
  await giveUp();
  location.reload();
  return new Promise(() => {});
}

function make() {
  const rules = { createScriptURL: () => urlOf("snapshot-worker.js") };
  const policy = globalThis.trustedTypes?.createPolicy("dicecall-snapshot", rules) ?? rules;
  const worker = new Worker(policy.createScriptURL(""), { type: "module" });
  worker.onmessage = worker.onerror = ({ data }) => {
    worker.terminate();
    (data ? keep(new Response(data)).catch(giveUp) : giveUp()).then(() => endAttempt());
  };
  beginAttempt();
  const { platform, maxTouchPoints } = navigator;
  worker.postMessage({ build, base: location.href, device: { platform, maxTouchPoints } });
}

// Only once the offline copy is whole, so that the worker downloads nothing.
new MutationObserver(() => {
  const { state, offline } = document.body.dataset;
  if (state === "ready" && restoring) {
    restoring = false;
    endAttempt();
  }
  if (offline === "whole" && !settled) {
    settled = true;
    make();
  }
}).observe(document.body, { attributeFilter: ["data-state", "data-offline"] });
