"""Reads from the rendered geometry which numeral each die turns to the viewer."""

FACING = """[...document.querySelectorAll("[data-sides][data-face]")].map((die) => {
  const matrix = (element) => new DOMMatrix(getComputedStyle(element).transform);
  // A face's box is larger than its paint, and only paint can hide another face.
  const paintOnly = new CSSStyleSheet();
  paintOnly.replaceSync(".solid > i { pointer-events: none } i::before { pointer-events: auto }");
  document.adoptedStyleSheets = [paintOnly];
  const solid = die.querySelector(".solid");
  const outer = [die.querySelector(".flight"), solid.parentElement, solid]
    .reduce((sum, element) => sum.multiply(matrix(element)), new DOMMatrix());
  const faces = [...solid.children].map((face) => {
    const turned = outer.multiply(matrix(face));
    const { x, y, width, height } = face.getBoundingClientRect();
    const onTop = document.elementFromPoint(x + width / 2, y + height / 2) === face;
    return { numeral: +face.textContent, towards: turned.m33, upright: turned.m22, onTop };
  }).sort((a, b) => b.towards - a.towards);
  return {
    sides: +die.dataset.sides, face: +die.dataset.face, front: faces[0],
    lead: faces[0].towards - faces[1].towards,
    numerals: faces.map((face) => face.numeral).sort((a, b) => a - b),
  };
})"""


def assert_each_die_shows_its_face(dice):
    assert dice
    for die in dice:
        assert die["numerals"] == list(range(1, die["sides"] + 1))
        assert die["front"]["numeral"] == die["face"]
        assert die["front"]["onTop"]
        assert die["front"]["towards"] > 0.8 and die["front"]["upright"] > 0.9 and die["lead"] > 0.1
