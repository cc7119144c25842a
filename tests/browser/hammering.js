// Taps each control of a screen ten times on one spot, and says where the screen did not hold still.
// The taps are made here and carry their own times, so a busy machine cannot draw them apart.
async ({ fragment, openers, done }) => {
  const CONTROLS = "button, a[href^='#']";
  const app = document.getElementById("app");
  const pause = () => new Promise((resume) => setTimeout(resume));
  const controls = () => [
    ...(app.querySelector("dialog") ?? app).querySelectorAll(`:is(${CONTROLS}):not(.toast *)`),
  ];
  const label = (control) => control?.ariaLabel || control?.textContent;
  // Controls of one style in one group, or with one verb, behave alike. The last stands for them.
  const sort = (control) => {
    const group = control.closest("[role=group]")?.ariaLabel;
    return `${control.className} ${group ?? label(control).split(/[ :]/)[0].replace(/\d+/, "")}`;
  };

  async function arrive() {
    for (const offer of app.querySelectorAll(".toast button"))
      if (offer.textContent === "Undo") offer.click();
    await pause();
    history.replaceState(null, "", `#${fragment}`);
    dispatchEvent(new HashChangeEvent("hashchange"));
    for (const opener of openers) {
      let found;
      for (let tries = 0; tries < 2000 && !found; tries++) {
        await pause();
        found = controls().find((each) => opener[0] === "." ? each.matches(opener) : label(each).startsWith(opener));
      }
      if (!found) throw new Error(`No ${opener} on #${fragment}`);
      found.click();
    }
    await pause();
    for (let tries = 0; tries < 2000 && app.textContent.includes("Opening…"); tries++) await pause();
    // A toast covers the header. It is closed last, since an earlier tap's may come late.
    app.querySelector(".toast .square")?.click();
  }

  function tap(x, y, gap) {
    const event = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX: x, clientY: y });
    Object.defineProperty(event, "timeStamp", { value: (window.tapTime = (window.tapTime ?? 0) + gap) });
    document.elementFromPoint(x, y).dispatchEvent(event);
  }

  function hammer(control) {
    control.scrollIntoView({ block: "center", inline: "center" });
    const { left, top, width, height } = control.getBoundingClientRect();
    const [x, y, name] = [left + width / 2, top + height / 2, label(control)];
    const under = () => document.elementFromPoint(x, y).closest(CONTROLS);
    const state = () => location.hash + app.innerHTML;
    if (under() !== control) return `${name} is covered`;
    const repeats = "repeatable" in control.dataset;
    tap(x, y, 1000);
    const afterOne = state();
    for (let count = 2; count <= 10; count++) {
      if (repeats && under() !== control) return `${name} gave way to ${label(under())} at tap ${count}`;
      tap(x, y, 150);
      if (!repeats && state() !== afterOne) return `${name} acted again at tap ${count}`;
    }
  }

  // One guard stops a second tap on every screen. Only what repeats depends on the layout around it.
  const isDone = (control) => done.includes(sort(control)) && !("repeatable" in control.dataset);
  const tapped = new Set(), faults = [], { style } = document.documentElement;
  style.opacity = 0; // it is laid out and tapped the same, but costs no painting
  for (;;) {
    await arrive();
    const next = controls().findLast((control) => {
      const isFrame = control.closest(".top, .destinations") && fragment !== "log";
      return !isFrame && control.offsetWidth && !tapped.has(sort(control)) && !isDone(control);
    });
    if (!next) break;
    tapped.add(sort(next));
    faults.push(hammer(next));
  }
  style.opacity = "";
  return { controls: controls().length, tapped: [...tapped], faults: faults.filter(Boolean) };
}
