"""Markers: parts of an image that the caller has labelled beforehand."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import inline, kernel
from segmentation.core.image import Labels
from segmentation.spec.errors import InputError
from segmentation.spec.parameters import Integer, Number, Parameter, Shape
from segmentation.spec.points import Point, Points, check_inside

_MOST_STROKES = 1000
_MOST_POINTS = 5000
_LONGEST = 1_000_000  # Pixels of path in all, which bounds the time spent painting.
_POINTS = Points(label="Points", help="The path of the brush's centre.", most=_MOST_POINTS)
_LABEL = Integer(
    label="Label", help="Strokes with one label mark one region.", minimum=1, maximum=2**31 - 1
)
_RADIUS = Number(label="Radius", unit="px", help="Half the brush's width.", minimum=0, maximum=1000)


class Stroke(TypedDict):
    points: list[Point]
    label: int
    radius: float


Marks = list[Stroke] | NDArray[np.integer]


@dataclass(frozen=True, kw_only=True)
class Strokes(Parameter):
    """A list of brush strokes or, from Python, an (H, W) array of labels with 0 for none."""

    names: tuple[str, ...] = ()
    """What labels 1, 2 and so on mean, if the method takes no others."""

    def check(self, name: str, value: Any) -> Marks:
        if isinstance(value, np.ndarray):
            return _checked_array(name, value)
        if not (isinstance(value, list | tuple) and len(value) <= _MOST_STROKES):
            wanted = f"a list of up to {_MOST_STROKES:,} strokes, or an integer array"
            raise InputError(f"{name} must be {wanted}; got {value!r:.60}")
        strokes = [_checked_stroke(f"{name}[{i}]", stroke) for i, stroke in enumerate(value)]
        points = sum(len(stroke["points"]) for stroke in strokes)
        if points > _MOST_POINTS:
            raise InputError(f"{name} may hold {_MOST_POINTS:,} points in all; got {points:,}")
        steps = (step for stroke in strokes for step in pairwise(stroke["points"]))
        if sum(max(abs(y1 - y0), abs(x1 - x0)) for (y0, x0), (y1, x1) in steps) > _LONGEST:
            raise InputError(f"{name} may run for {_LONGEST:,} pixels in all; these are longer")
        return strokes

    def schema(self) -> dict[str, Any]:
        stroke = {
            "type": "object",
            "properties": {
                "points": _POINTS.schema(),
                "label": _LABEL.schema(),
                "radius": _RADIUS.schema() | {"default": 0},
            },
            "required": ["points", "label"],
            "additionalProperties": False,
        }
        strokes = {"type": "array", "items": stroke, "maxItems": _MOST_STROKES}
        return super().schema() | strokes | {"x-labels": list(self.names)}

    def moved(self, name: str, value: Marks, before: Shape, after: Shape) -> Marks:
        if isinstance(value, np.ndarray):
            raise InputError(f"{name} must be strokes, not an array, to follow a resized image")
        scale = (after[0] * after[1] / (before[0] * before[1])) ** 0.5
        return [
            Stroke(
                points=_POINTS.moved(name, stroke["points"], before, after),
                label=stroke["label"],
                radius=min(stroke["radius"] * scale, _RADIUS.maximum),
            )
            for stroke in value
        ]


def _checked_array(name: str, array: NDArray[Any]) -> NDArray[np.integer]:
    if array.dtype.kind not in "iu" or array.ndim != 2 or array.size == 0:
        got = f"{array.dtype} of shape {array.shape}"
        raise InputError(f"{name} must be an (H, W) array of integers, 0 for none; got {got}")
    low, high = int(array.min()), int(array.max())
    if low < 0 or high > _LABEL.maximum:
        raise InputError(f"{name} must lie in 0..{_LABEL.maximum:,}; got {low:,}..{high:,}")
    if high == 0:
        raise InputError(f"{name} is 0 everywhere; label at least one pixel, or pass None")
    return array


def _checked_stroke(name: str, stroke: Any) -> Stroke:
    if not (isinstance(stroke, Mapping) and set(stroke) - {"radius"} == {"points", "label"}):
        wanted = '{"points": [[row, column], ...], "label": 1, "radius": 3}'
        raise InputError(f"{name} must be a stroke such as {wanted}; got {stroke!r:.60}")
    return Stroke(
        points=_POINTS.check(f"{name}.points", stroke["points"]),
        label=_LABEL.check(f"{name}.label", stroke["label"]),
        radius=_RADIUS.check(f"{name}.radius", stroke.get("radius", 0)),
    )


def paint(name: str, marks: Marks, shape: tuple[int, ...]) -> Labels:
    """Checked marks as a new label array, 0 for none. Later strokes cover earlier ones."""
    if isinstance(marks, np.ndarray):
        if marks.shape != shape:
            raise InputError(f"{name} has shape {marks.shape}, but the image {shape}")
        return np.array(marks, np.int32, order="C")
    canvas = np.zeros(shape, np.int32)
    for stroke in marks:
        check_inside(name, stroke["points"], shape)
        # Half a pixel is the least that leaves a slanting line unbroken.
        radius = max(stroke["radius"], 0.5)
        _paint_path(canvas, np.array(stroke["points"], np.int64), radius, stroke["label"])
    return canvas


@kernel
def _paint_path(canvas: Labels, points: NDArray[np.int64], radius: float, label: int) -> None:
    """A segment covers one unbroken span of each row, so bisection finds the span's ends."""
    height, width = canvas.shape
    for i in range(len(points)):
        (y0, x0), (y1, x1) = points[max(i - 1, 0)], points[i]
        segment = (y1 - y0, x1 - x0, radius)
        top, bottom = min(y0, y1) - int(radius), max(y0, y1) + int(radius)
        for y in range(max(top, 0), min(bottom + 1, height)):
            along = min(max((y - y0) / (y1 - y0), 0), 1) if y1 != y0 else 0
            nearest = round(along * (x1 - x0))
            if _covers(segment, y - y0, nearest):
                left = x0 + _last_covered(segment, y - y0, nearest, -1 - x0)
                right = x0 + _last_covered(segment, y - y0, nearest, width - x0)
                span = canvas[y, left : right + 1]
                for x in range(len(span)):
                    span[x] = label


@inline
def _covers(segment: tuple[int, int, float], y: int, x: int) -> bool:
    """Whether (y, x) is within the radius of a segment that starts at the origin."""
    down, across, radius = segment
    along, length = y * down + x * across, down * down + across * across
    if along <= 0:
        return y * y + x * x <= radius * radius
    if along >= length:
        return (y - down) ** 2 + (x - across) ** 2 <= radius * radius
    return float(y * across - x * down) ** 2 <= radius * radius * length


@inline
def _last_covered(segment: tuple[int, int, float], y: int, inside: int, outside: int) -> int:
    while abs(outside - inside) > 1:
        middle = (inside + outside) // 2
        if _covers(segment, y, middle):
            inside = middle
        else:
            outside = middle
    return inside
