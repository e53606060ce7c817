"""Kinds of parameter that a reader sets by dragging, clicking and painting."""

from dataclasses import dataclass
from typing import Annotated, Any

from segmentation.spec.errors import InputError
from segmentation.spec.parameters import Integer, Number, Parameter, Shape
from segmentation.spec.strokes import Stroke

_BRUSH_WIDTH = 0.02  # As a share of the image's longer side.


@dataclass(frozen=True, kw_only=True)
class Numbers(Parameter):
    """Nested lists of numbers. None in `shape` allows from `least` to `most` entries."""

    shape: tuple[int | None, ...]
    minimum: float
    maximum: float
    whole: bool = False
    least: int = 0
    most: int = 64

    @property
    def _entry(self) -> Number:
        kind = Integer if self.whole else Number
        return kind(label=self.label, help=self.help, minimum=self.minimum, maximum=self.maximum)

    def _lengths(self, length: int | None) -> tuple[int, int]:
        return (self.least, self.most) if length is None else (length, length)

    def check(self, name: str, value: Any, depth: int = 0) -> Any:
        if depth == len(self.shape):
            return self._entry.check(f"each entry of {name}", value)
        least, most = self._lengths(self.shape[depth])
        if not (isinstance(value, list | tuple) and least <= len(value) <= most):
            wanted = least if least == most else f"{least} to {most}"
            raise InputError(f"{name} needs a list of {wanted} entries; got {value!r:.60}")
        return [self.check(name, entry, depth + 1) for entry in value]

    def schema(self) -> dict[str, Any]:
        schema = {key: self._entry.schema()[key] for key in ("type", "minimum", "maximum")}
        for least, most in map(self._lengths, reversed(self.shape)):
            schema = {"type": "array", "items": schema, "minItems": least, "maxItems": most}
        return super().schema() | schema

    def placed(self, value: Any, shape: Shape) -> Any:
        """A checked value as the figure's function gets it, for an image of that shape."""
        return value


@dataclass(frozen=True, kw_only=True)
class Spots(Numbers):
    """Places as (x, y) shares of an image's width and height, so they suit any image.

    The function gets them as (row, column) pixels.
    """

    shape: tuple[int | None, ...] = (None, 2)
    minimum: float = 0
    maximum: float = 1
    least: int = 1

    def placed(self, value: list[list[float]], shape: Shape) -> list[tuple[int, int]]:
        return [_pixel(x, y, shape) for x, y in value]


def strokes_of(paths: list[list[list[float]]], shape: Shape) -> list[Stroke]:
    """A `BrushPaths` setting as the library's strokes, on an image of that shape."""
    radius = _BRUSH_WIDTH * max(shape) / 2
    return [
        Stroke(
            points=[_pixel(x, y, shape) for x, y, _ in path], label=int(path[0][2]), radius=radius
        )
        for path in paths
        if path
    ]


def _pixel(x: float, y: float, shape: Shape) -> tuple[int, int]:
    height, width = shape
    return min(int(y * height), height - 1), min(int(x * width), width - 1)


Spot = Annotated[Any, Spots(label="Place", help="A place in the picture.", most=1)]
Attempt = Annotated[int, Integer(label="Attempt", help="Asks afresh.", minimum=0, maximum=10**6)]
BrushPaths = Annotated[
    Any,
    Numbers(
        label="Strokes",
        help="Each a list of (x, y, label): shares of the image's width and height, and a label.",
        shape=(None, None, 3),
        minimum=0,
        maximum=255,
    ),
]
