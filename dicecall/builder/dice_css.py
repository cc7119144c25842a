"""Turns the solids into CSS, lit for the pose they rest in, so that the page does no geometry."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from .solids import Face, Point, Vector, dot, edges, faces, mean, normal_across, silhouette, unit

_LIGHT = unit((-0.42, -0.62, 0.66))
_GLINT = unit(mean([_LIGHT, (0, 0, 1)]))  # the normal that mirrors the light into the eye
_HIGHLIGHT_BOX = 1.2  # in units of --die, as dice.css has it
_OVERLAP = 1.015  # faces are cut a little large, so that no seam shows between them


class _Cut(NamedTuple):
    radius: float  # in units of --die; dice-tray.css leaves room for 0.64
    tilt: float  # in degrees
    numeral: float  # this and the next, in radii
    bevel: float


_CUTS = {
    4: _Cut(0.64, 36, 0.66, 0.085),
    6: _Cut(0.62, 19, 0.86, 0.105),
    8: _Cut(0.62, 10, 0.58, 0.065),
    10: _Cut(0.63, 6, 0.47, 0.055),
    12: _Cut(0.54, 6, 0.68, 0.06),
    20: _Cut(0.55, 5, 0.42, 0.042),
}


# Each die as a sign, in a square of side 2.
_SIGNS: dict[int, list[Point]] = {
    4: [(0, -1.06), (1.1, 0.86), (-1.1, 0.86)],
    6: [(-0.82, -0.82), (0.82, -0.82), (0.82, 0.82), (-0.82, 0.82)],
    8: [(0, -1.05), (1.02, 0), (0, 1.05), (-1.02, 0)],
    10: [(0, -1.04), (0.98, -0.1), (0.98, 0.34), (0, 1), (-0.98, 0.34), (-0.98, -0.1)],
    12: [(0, -1), (1.02, -0.25), (0.63, 0.93), (-0.63, 0.93), (-1.02, -0.25)],
    20: [(0, -1.02), (0.9, -0.51), (0.9, 0.51), (0, 1.02), (-0.9, 0.51), (-0.9, -0.51)],
}


def _length(value: float) -> str:
    return f"calc(var(--die) * {value:.4f})"


def _polygon(points: Iterable[Point], reach: float) -> str:
    """In a square that extends `reach` each way from the origin."""
    pairs = (" ".join(f"{50 + 50 * n / reach:.1f}%" for n in point) for point in points)
    return f"polygon({', '.join(pairs)})"


def _rounded(outline: list[Point], by: float) -> list[Point]:
    """Each corner becomes a curve, which starts `by` before it."""
    points = []
    for index, (corner, after) in enumerate(edges(outline)):
        before = outline[index - 1]
        back, on = (min(0.5, by / math.dist(corner, end)) for end in (before, after))
        for t in (0, 0.2, 0.4, 0.6, 0.8, 1):
            x, y = (
                c + (b - c) * back * (1 - t) ** 2 + (a - c) * on * t**2
                for b, c, a in zip(before, corner, after, strict=True)
            )
            points.append((x, y))
    return points


def _angle(x: float, y: float) -> str:
    return f"{math.degrees(math.atan2(x, -y)):.0f}deg"


def _brightness(normal: Vector, towards: Vector) -> float:
    """Faces out of sight are lit more evenly, since a tumble shows them at any angle."""
    x, y, z = normal
    return dot(normal if z > 0 else unit((x, y, 0.7 - z)), towards)


def _tone(level: float) -> str:
    """The die's own colour at 0, its shine at 1 and its deepest shade at -1."""
    end = "shine" if level > 0 else "deep"
    return f"color-mix(in srgb, var(--{end}) {min(abs(level), 1):.0%}, var(--colour))"


def _bevel(edge: tuple[Point, Point], index: int, reach: float, width: float) -> str:
    """Two faces fade to one tone at the edge between them, which makes it look round."""
    (ax, ay), (bx, by) = edge
    x, y = unit((ay - by, bx - ax))
    distance = ax * x + ay * y
    span = 2 * reach * (abs(x) + abs(y))  # of a gradient across a square, as CSS defines it
    start, hint, end = (0.5 + (distance - width * part) / span for part in (1, 0.36, 0.04))
    stops = f"transparent {start:.1%}, {hint:.1%}, var(--edge-{index}) {end:.1%}"
    return f"linear-gradient({_angle(x, y)}, {stops})"


def _lighting(solid: list[Face], face: Face) -> tuple[str, str]:
    """Its tone, and the finer shading that only a die at rest shows."""
    right, down, normal = face.axes
    front = _brightness(solid[0].axes[2], _LIGHT)

    def level(normal: Vector) -> float:
        return 0.85 * (_brightness(normal, _LIGHT) - front)

    shading = [f"--from-light: {_angle(-dot(_LIGHT, right), -dot(_LIGHT, down))};"]
    for index, edge in enumerate(edges(face.outline)):
        beyond = normal_across(solid, face, edge)
        ridge = unit(mean([normal, beyond]))
        glint = 0.2 + 0.7 * max(0, _brightness(ridge, _GLINT)) ** 5
        # An edge darker than the faces beside it would look like a groove.
        base = max(level(ridge), level(normal) - 0.12, level(beyond) - 0.12)
        shading.append(f"--edge-{index}: {_tone(base + glint)};")
    return f"--tone: {_tone(level(normal))};", " ".join(shading)


def _face(solid: list[Face], place: int, radius: float) -> str:
    """Twice: in space for the throw, and as the same picture drawn flat for a die at rest."""
    face, selector = solid[place], f".d{len(solid)} .solid > i:nth-child({place + 1})"
    right, down, normal = face.axes
    x, y, z = (_length(n * radius) for n in face.centre)
    deep = ", ".join(f"{n:.5f}" for axis in face.axes for n in (*axis, 0))
    flat = ", ".join(f"{n:.5f}" for n in (*right[:2], *down[:2]))
    tone, lit = _lighting(solid, face)
    in_space = f"transform: translate3d({x}, {y}, {z}) matrix3d({deep}, 0, 0, 0, 1);"
    at_rest = f"{tone} {lit} transform: translate({x}, {y}) matrix({flat}, 0, 0);"
    if normal[2] <= 0:  # out of sight at rest, where it need not be styled at all
        at_rest, in_space = "display: none;", f"{tone} {in_space} display: grid;"
    return f"{selector} {{ {at_rest} }}\n[data-thrown] {selector} {{ {in_space} }}"


def _glint(front: Face, radius: float) -> str:
    """On the edge of the front face that is most towards the light, in the highlight's box."""
    points = (
        mean([front.in_space(end) for end in (a, a, b)])
        for edge in edges(front.outline)
        for a, b in (edge, edge[::-1])
    )
    x, y, _ = max(points, key=lambda point: dot(point, _LIGHT))
    scale = radius / _HIGHLIGHT_BOX
    return f"{0.5 + x * scale:.0%} {0.5 + y * scale:.0%}"


def _solid(sides: int) -> str:
    radius, tilt, numeral, bevel = _CUTS[sides]
    solid = faces(sides, tilt)
    outline = solid[0].outline
    reach = _OVERLAP * max(math.hypot(*point) for point in outline)
    bevels = (_bevel(edge, index, reach, bevel) for index, edge in enumerate(edges(outline)))
    worn, unworn = (_rounded(silhouette(solid), by) for by in (2.1 * bevel, 0))
    rules = [
        f".flight.d{sides} {{ --radius: {radius}; --glint: {_glint(solid[0], radius)}; }}",
        f".d{sides} .pose {{ --side: {_length(2 * reach * radius)};"
        f" --numeral: {_length(numeral * radius)}; }}",
        f".d{sides} .pose {{ --silhouette: {_polygon(worn, 0.5 / radius)};"
        f" --unworn: {_polygon(unworn, 0.5 / radius)}; }}",
        f".d{sides} .solid > i::before {{ clip-path: {_polygon(outline, reach / _OVERLAP)}; }}",
        f":not([data-thrown]) > .d{sides} .solid > i::before {{ --bevels: {', '.join(bevels)}; }}",
    ]
    return "\n".join([*rules, *(_face(solid, place, radius) for place in range(sides))])


def _sign(sides: int) -> str:
    """Its shape, and its rim: round the outside, and back along a smaller copy."""
    outer = _rounded(_SIGNS[sides], 0.2)
    _, middle = mean(list(_SIGNS[sides]))
    keep = 0.87 if sides == 4 else 0.9
    inner = [(x * keep, middle + (y - middle) * keep) for x, y in reversed(outer)]
    rim = [*outer, outer[0], inner[-1], *inner]
    return f".flat.d{sides} {{ --shape: {_polygon(outer, 1)}; --rim: {_polygon(rim, 1)}; }}"


def dice_css() -> str:
    return "\n".join([*map(_solid, _CUTS), *map(_sign, _SIGNS)]) + "\n"
