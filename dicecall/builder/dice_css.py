"""Turns the solids into CSS, so that the page does no geometry."""

import math

from .solids import Face, dot, faces, unit

_LIGHT = unit((-0.35, -0.55, 0.75))
# Radius in units of --die, tilt in degrees, and numeral size in radii.
_LOOKS = {
    4: (0.68, 36, 0.56),
    6: (0.58, 24, 0.74),
    8: (0.60, 14, 0.52),
    10: (0.55, 8, 0.48),
    12: (0.53, 8, 0.56),
    20: (0.56, 6, 0.37),
}


def _length(value: float) -> str:
    return f"calc(var(--die) * {value:.4f})"


def _polygon(face: Face, reach: float, scale: float) -> str:
    points = (" ".join(f"{50 + 50 * scale * n / reach:.2f}%" for n in p) for p in face.outline)
    return f"polygon({', '.join(points)})"


def _solid(sides: int) -> str:
    radius, tilt, numeral = _LOOKS[sides]
    all_faces = faces(sides, tilt)
    front = all_faces[0]
    reach = max(math.hypot(*point) for point in front.outline)
    rules = [
        f".solid.d{sides} {{ --side: {_length(2 * reach * radius)};"
        f" --numeral: {_length(numeral * radius)};"
        f" --outline: {_polygon(front, reach, 1.02)}; --inlay: {_polygon(front, reach, 0.93)}; }}"
    ]
    for place, face in enumerate(all_faces, 1):
        shift = ", ".join(_length(n * radius) for n in face.centre)
        matrix = ", ".join(f"{n:.5f}" for axis in face.axes for n in (*axis, 0))
        light = 100 if face is front else 52 + 36 * abs(dot(face.axes[2], _LIGHT))
        rules.append(
            f".solid.d{sides} > :nth-child({place}) {{ --light: {light:.0f}%;"
            f" transform: translate3d({shift}) matrix3d({matrix}, 0, 0, 0, 1); }}"
        )
    return "\n".join(rules)


def dice_css() -> str:
    return "\n".join(map(_solid, _LOOKS)) + "\n"
