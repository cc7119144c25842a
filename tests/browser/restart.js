// Lets one page serve many tests. `clearPage()` leaves it as Python first found it, with nothing stored.
{
  const { addEventListener: add } = EventTarget.prototype;
  const listening = [];
  EventTarget.prototype.addEventListener = function (...given) {
    // A connection must still hear that its database is being deleted.
    if (!(this instanceof IDBDatabase)) listening.push([this, given]);
    add.apply(this, given);
  };
  let lastTimer = 0;

  window.clearPage = async () => {
    for (const [target, given] of listening.splice(0))
      if (given[1] instanceof python.ffi.PyProxy) target.removeEventListener(...given);
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done))); // a throw's second frame
    python.runPython("import asyncio\nfor task in asyncio.all_tasks(): task.cancel()");
    for (const latest = setTimeout(() => {}); lastTimer < latest; ) clearTimeout(++lastTimer);

    await new Promise((done) => (indexedDB.deleteDatabase("dicecall").onsuccess = done));
    localStorage.clear();
    history.replaceState(null, "", location.pathname);
    document.documentElement.style.cssText = "";
    const empty = (id) => Object.assign(document.createElement("div"), { id });
    document.body.replaceChildren(empty("splash"), empty("app"));
    document.body.dataset.state = "loading";
  };
}
