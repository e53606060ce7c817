"""Parameters that point at pixels."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np

from segmentation.spec.errors import InputError
from segmentation.spec.parameters import Parameter, Shape

Point = tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class Points(Parameter):
    """A list of (row, column) pairs. The method calls `check_inside` once it knows the shape."""

    most: int = 1000

    def check(self, name: str, value: Any) -> list[Point]:
        pairs = value.tolist() if isinstance(value, np.ndarray) else value
        if not (isinstance(pairs, list | tuple) and 1 <= len(pairs) <= self.most):
            wanted = f"a list of 1 to {self.most} (row, column) pairs"
            raise InputError(f"{name} must be {wanted}; got {value!r:.60}")
        for pair in pairs:
            if not _is_point(pair):
                wanted = "(row, column) pairs of whole numbers"
                raise InputError(f"{name} must hold {wanted}; got {pair!r:.60}")
        return [(int(row), int(column)) for row, column in pairs]

    def schema(self) -> dict[str, Any]:
        index = {"type": "integer", "minimum": 0}
        pair = {"type": "array", "items": index, "minItems": 2, "maxItems": 2}
        pairs = {"type": "array", "items": pair, "minItems": 1, "maxItems": self.most}
        return super().schema() | pairs

    def moved(self, name: str, value: list[Point], before: Shape, after: Shape) -> list[Point]:
        check_inside(name, value, before)
        return [
            (int((row + 0.5) * after[0] / before[0]), int((column + 0.5) * after[1] / before[1]))
            for row, column in value
        ]


def _is_point(pair: Any) -> bool:
    pair = pair.tolist() if isinstance(pair, np.ndarray) else pair
    return (
        isinstance(pair, list | tuple)
        and len(pair) == 2
        and all(isinstance(index, Integral) and not isinstance(index, bool) for index in pair)
    )


def check_inside(name: str, points: list[Point], shape: tuple[int, ...]) -> None:
    for row, column in points:
        if not (0 <= row < shape[0] and 0 <= column < shape[1]):
            raise InputError(
                f"{name}: ({row}, {column}) lies outside the image, whose rows are "
                f"0..{shape[0] - 1} and columns 0..{shape[1] - 1}"
            )
