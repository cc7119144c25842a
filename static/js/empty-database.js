// PyScript opens IndexedDB for a package cache that Dicecall never uses, and waits for ever
// where site data is blocked. Until Python starts, it gets this instead.
function answer(result) {
  const request = {};
  queueMicrotask(() => request.onsuccess({ target: { result } }));
  return request;
}

const store = { getAllKeys: () => answer([]) };
const database = { transaction: () => ({ objectStore: () => store }), close() {} };

export function standInForIndexedDB() {
  const real = Object.getOwnPropertyDescriptor(globalThis, "indexedDB");
  const value = { open: () => answer(database) };
  Object.defineProperty(globalThis, "indexedDB", { value, configurable: true });
  return () => (real ? Object.defineProperty(globalThis, "indexedDB", real) : delete globalThis.indexedDB);
}
