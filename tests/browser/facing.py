"""Reads from the rendered geometry which numeral each die turns to the viewer."""

from typing import Any

FACING = """[...document.querySelectorAll("[data-sides][data-face]")].map((die) => {
  const matrix = (element) => new DOMMatrix(getComputedStyle(element).transform);
  // A face's box is larger than its paint, and only paint can hide another face.
  const paintOnly = new CSSStyleSheet();
  paintOnly.replaceSync(".solid > i { pointer-events: none } i::before { pointer-events: auto }");
  document.adoptedStyleSheets = [paintOnly];
  const solids = [...die.querySelectorAll(".solid")].map((solid) => {
    const outer = [solid.closest(".flight"), solid.closest(".bounce"), solid]
      .reduce((sum, element) => sum.multiply(matrix(element)), new DOMMatrix());
    const faces = [...solid.children].map((face) => {
      const { a, b, c, d } = outer.multiply(matrix(face));
      const { x, y, width, height } = face.getBoundingClientRect();
      const onTop = document.elementFromPoint(x + width / 2, y + height / 2) === face;
      // The share of its area that a face shows is how squarely it faces the viewer.
      return { numeral: +face.textContent, towards: width && a * d - b * c, upright: d, onTop };
    }).sort((a, b) => b.towards - a.towards);
    return {
      front: faces[0], lead: faces[0].towards - faces[1].towards,
      numerals: faces.map((face) => face.numeral).sort((a, b) => a - b),
    };
  });
  return { sides: +die.dataset.sides, face: +die.dataset.face, solids };
})"""


def assert_each_die_shows_its_face(dice: list[dict[str, Any]]) -> None:
    assert dice
    for die in dice:
        numerals = [solid["numerals"] for solid in die["solids"]]
        shown = sum(solid["front"]["numeral"] for solid in die["solids"])
        if die["sides"] == 100:
            assert numerals == [list(range(0, 100, 10)), list(range(10))]
            assert (shown or 100) == die["face"]
        else:
            assert numerals == [list(range(1, die["sides"] + 1))]
            assert shown == die["face"]
        for solid in die["solids"]:
            front = solid["front"]
            assert front["onTop"]
            assert front["towards"] > 0.8 and front["upright"] > 0.9 and solid["lead"] > 0.1
