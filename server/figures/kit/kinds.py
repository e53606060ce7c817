"""Kinds of parameter that a reader sets by dragging, clicking and painting."""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from segmentation.spec.errors import InputError
from segmentation.spec.parameters import Integer, Number, Parameter, Shape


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
        """A checked value as the figure's function gets it, for a picture of that shape."""
        return value


@dataclass(frozen=True, kw_only=True)
class Spots(Numbers):
    """Places as (x, y) shares of a picture's width and height, so they suit any picture.

    The function gets them as (row, column) pixels.
    """

    shape: tuple[int | None, ...] = (None, 2)
    minimum: float = 0
    maximum: float = 1
    least: int = 1

    def placed(self, value: list[list[float]], shape: Shape) -> list[tuple[int, int]]:
        return [_pixel(x, y, shape) for x, y in value]


@dataclass(frozen=True, kw_only=True)
class Strokes(Numbers):
    """Brush strokes, each a list of (x, y, label): shares of the picture, and a label from 1.

    The function gets an int32 map of the labels painted, with 0 where there is no paint.
    """

    shape: tuple[int | None, ...] = (None, None, 3)
    minimum: float = 0
    maximum: float = 255
    brush: float = 0.02
    """The brush's width, as a share of the picture's longer side."""

    def placed(self, value: list[list[list[float]]], shape: Shape) -> NDArray[np.int32]:
        painted = Image.new("L", shape[::-1])
        canvas = ImageDraw.Draw(painted)
        width = max(1, round(self.brush * max(shape)))
        for stroke in filter(None, value):
            label = int(stroke[0][2])
            path = [_pixel(x, y, shape)[::-1] for x, y, _ in stroke]
            canvas.line(path, label, width)
            for point in path:
                canvas.circle(point, width / 2, label)
        return np.array(painted, np.int32)


def _pixel(x: float, y: float, shape: Shape) -> tuple[int, int]:
    height, width = shape
    return min(int(y * height), height - 1), min(int(x * width), width - 1)


Spot = Annotated[Any, Spots(label="Place", help="A place in the picture.", most=1)]
Attempt = Annotated[int, Integer(label="Attempt", help="Asks afresh.", minimum=0, maximum=10**6)]
