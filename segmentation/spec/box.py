"""A parameter that frames part of an image."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np

from segmentation.spec.errors import InputError
from segmentation.spec.parameters import Parameter, Shape

Bounds = tuple[int, int, int, int]
"""(top, left, bottom, right): the pixels of `image[top:bottom, left:right]`."""


@dataclass(frozen=True, kw_only=True)
class Box(Parameter):
    """The method calls `check_box_inside` once it knows the shape."""

    def check(self, name: str, value: Any) -> Bounds:
        sides = value.tolist() if isinstance(value, np.ndarray) else value
        if not (
            isinstance(sides, list | tuple)
            and len(sides) == 4
            and all(isinstance(side, Integral) and not isinstance(side, bool) for side in sides)
        ):
            wanted = "four whole numbers: [top, left, bottom, right]"
            raise InputError(f"{name} must be {wanted}; got {value!r:.60}")
        top, left, bottom, right = map(int, sides)
        if not (0 <= top < bottom and 0 <= left < right):
            wanted = "[top, left, bottom, right], with 0 ≤ top < bottom and 0 ≤ left < right"
            raise InputError(f"{name} must be {wanted}; got {value!r:.60}")
        return top, left, bottom, right

    def schema(self) -> dict[str, Any]:
        side = {"type": "integer", "minimum": 0}
        return super().schema() | {"type": "array", "items": side, "minItems": 4, "maxItems": 4}

    def moved(self, name: str, value: Bounds, before: Shape, after: Shape) -> Bounds:
        """Rounds outwards, so that the box keeps all that it held."""
        check_box_inside(name, value, before)
        top, left, bottom, right = value
        return (
            top * after[0] // before[0],
            left * after[1] // before[1],
            -(-bottom * after[0] // before[0]),
            -(-right * after[1] // before[1]),
        )


def check_box_inside(name: str, box: Bounds, shape: tuple[int, ...]) -> None:
    if box[2] > shape[0] or box[3] > shape[1]:
        raise InputError(
            f"{name}: {list(box)!r:.60} reaches outside the image, whose own "
            f"[top, left, bottom, right] is [0, 0, {shape[0]}, {shape[1]}]"
        )
