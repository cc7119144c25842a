// Starts Pyodide on the compiled library, for the page and for the snapshot's worker alike.
export async function boot(build, urlOf, options) {
  // Pyodide switches stacks where it can. Dicecall never needs to, and it crashes Chromium's tabs.
  delete WebAssembly.Suspending;
  const stock = await import(urlOf("pyodide.js"));
  return stock.loadPyodide({
    indexURL: new URL(".", urlOf("pyodide.js")).href,
    // Left to itself, it would ask for this module by its .mjs name.
    async createPyodideModule(settings) {
      const module = await (await import(urlOf("pyodide.asm.js"))).default(settings);
      // Pyodide asks for a snapshot's size in vain, and could not restore one that had grown.
      while (module.HEAP8.length < settings.INITIAL_MEMORY && module._malloc(2 ** 20));
      return module;
    },
    stdLibURL: urlOf("python.pack"),
    lockFileContents: { info: build.lock, packages: {} },
    ...options,
  });
}
