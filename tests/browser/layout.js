// What is wrong with the layout of the screen as it stands, in words.
() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const label = (element) => (element.ariaLabel || element.textContent).slice(0, 40);
  const box = (element) => element.getBoundingClientRect();
  const faults = [];

  for (const each of all("#app, .top, .dock, .destinations, .scroller, .words"))
    if (each.scrollWidth > each.clientWidth) faults.push(`too wide: ${each.className}`);

  for (const each of all("a:is(.button, .item), nav a, button, input:not(.unseen), select, textarea")) {
    const { width, height } = box(each);
    if (width > 0 && Math.min(width, height) < 27.9) faults.push(`too small: ${label(each)}`);
  }

  const texts = document.createTreeWalker(document.getElementById("app"), NodeFilter.SHOW_TEXT);
  const range = new Range();
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (text.parentElement.closest(".unseen, .tray")) continue;
    for (const { 0: word, index } of text.data.matchAll(/\b[a-z]{2,14}\b/gi)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const lines = new Set([...range.getClientRects()].map(({ top }) => Math.round(top)));
      if (lines.size > 1) faults.push(`broken word: ${word}`);
    }
  }

  // A long line may end in an ellipsis, but not so soon that nothing can be read.
  for (const each of all("#app :is(bdi, b, h1, h2, .what)")) {
    if (each.closest(".unseen, .tray") || !each.checkVisibility({ visibilityProperty: true })) continue;
    const { overflow, fontSize, position } = getComputedStyle(each);
    if (overflow !== "hidden" || position === "absolute") continue;
    const isStub = each.scrollWidth > each.clientWidth && each.clientWidth < 2.4 * parseFloat(fontSize);
    if (isStub || each.scrollHeight > each.clientHeight + 4) faults.push(`cut short: ${label(each)}`);
  }

  const inView = (element) => {
    const { left, right, top, bottom } = box(element);
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const edges = [[x, top + 3], [x, bottom - 3], [left + 3, y], [right - 3, y]];
    const owner = element.closest("button") ?? element.closest(".verdict") ?? element;
    return edges.every((point) => owner.contains(document.elementFromPoint(...point)));
  };
  if (!document.querySelector("dialog[open]"))
    for (const each of all(".dock .main, .stage .verdict:first-child .outcome"))
      if (!inView(each)) faults.push(`out of view: ${label(each)}`);

  // Wherever it is scrolled to, something else would take a tap on its middle.
  const takesATap = (element) => {
    const { left, right, top, bottom } = box(element);
    return element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
  };
  const isCovered = (element) =>
    !takesATap(element) &&
    !["center", "start", "end"].some((block) => {
      element.scrollIntoView({ block, inline: "center", behavior: "instant" });
      return takesATap(element);
    });
  const topLayer = document.querySelector("dialog[open]") ?? document;
  const places = all("#app *").map((each) => [each, each.scrollLeft, each.scrollTop]);
  for (const each of topLayer.querySelectorAll("button, a:is(.button, .item), nav a, input, select"))
    if (each.checkVisibility({ visibilityProperty: true }) && !each.closest(".unseen") && isCovered(each))
      faults.push(`covered: ${label(each)}`);
  for (const [each, left, top] of places)
    if (each.scrollLeft !== left || each.scrollTop !== top) each.scroll({ left, top, behavior: "instant" });

  return [...new Set(faults)];
}
