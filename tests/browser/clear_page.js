// Lets one page serve many tests. `clearPage()` leaves it as Python first found it, with nothing stored.
{
  const { addEventListener: add } = EventTarget.prototype;
  const listening = [];
  EventTarget.prototype.addEventListener = function (...given) {
    listening.push([this, given]);
    add.apply(this, given);
  };
  // What a test may tamper with.
  const classes = [IDBDatabase, IDBObjectStore, OscillatorNode].map(({ prototype }) => prototype);
  const untouched = [navigator, visualViewport, ...classes]
    .map((each) => [each, Object.getOwnPropertyDescriptors(each)]);
  let lastTimer = 0;

  window.clearPage = async () => {
    for (const [target, given] of listening.splice(0)) {
      if (!(given[1] instanceof python.ffi.PyProxy)) continue;
      target.removeEventListener(...given);
      if (target !== window) target.close?.(); // a database, a relay or the channel to other tabs
    }
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done))); // a throw's second frame
    python.runPython("import asyncio\nfor task in asyncio.all_tasks(): task.cancel()");
    for (const latest = setTimeout(() => {}); lastTimer < latest; ) clearTimeout(++lastTimer);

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
