// Lets one page serve many tests. `clearPage()` leaves it as Python first found it, with nothing stored.
{
  const { addEventListener: add } = EventTarget.prototype;
  const listening = [];
  EventTarget.prototype.addEventListener = function (...given) {
    listening.push([this, given]);
    add.apply(this, given);
  };
  // What a test may tamper with.
  const classes = [IDBDatabase, IDBObjectStore].map(({ prototype }) => prototype);
  const untouched = [navigator, visualViewport, ...classes]
    .map((each) => [each, Object.getOwnPropertyDescriptors(each)]);
  let lastTimer = 0;

  // What is under way may yet start something else, so it goes on until a frame brings nothing new.
  async function stopPython() {
    const cancel = "import asyncio; len([task.cancel() for task in asyncio.all_tasks()])";
    const targets = [];
    for (let isBusy = true; isBusy; ) {
      await new Promise(requestAnimationFrame);
      await new Promise((done) => setTimeout(done));
      for (const latest = setTimeout(() => {}); lastTimer < latest; ) clearTimeout(++lastTimer);
      const own = listening.splice(0).filter(([, given]) => given[1] instanceof python.ffi.PyProxy);
      for (const [target, given] of own) target.removeEventListener(...given);
      targets.push(...own.map(([target]) => target));
      isBusy = python.runPython(cancel) || own.length;
    }
    // The database, a relay's stream and the channel to other tabs.
    for (const target of targets) if (target !== window) target.close?.();
  }

  window.clearPage = async () => {
    await stopPython();
    for (const [each, members] of untouched) {
      for (const name of Object.keys(each)) delete each[name];
      Object.defineProperties(each, members);
    }
    await new Promise((done) => (indexedDB.deleteDatabase("dicecall").onsuccess = done));
    localStorage.clear();
    history.replaceState(null, "", location.pathname);
    document.documentElement.style.cssText = "";
    const empty = (id) => Object.assign(document.createElement("div"), { id });
    document.body.replaceChildren(empty("splash"), empty("app"));
    document.body.dataset.state = "loading";
    delete document.body.dataset.live;
  };
}
