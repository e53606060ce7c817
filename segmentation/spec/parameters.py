"""The kinds of parameter. Each checks a value and describes itself as JSON Schema."""

import math
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np

from segmentation.spec.errors import InputError

Shape = tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class Parameter:
    """Goes in a method's signature as `Annotated[type, Parameter]`; the default stays there."""

    label: str
    help: str
    unit: str = ""

    def check(self, name: str, value: Any) -> Any:
        """The value as a plain Python one, or `InputError` naming the parameter."""
        raise NotImplementedError

    def schema(self) -> dict[str, Any]:
        return {"title": self.label, "description": self.help, "x-unit": self.unit}

    def moved(self, name: str, value: Any, before: Shape, after: Shape) -> Any:
        """A checked value for an image of shape `before`, once that is resized to `after`."""
        return value

    def scaled(self, name: str, value: Any, scale: float) -> Any:
        """The value that finds about the same regions once the sides are `scale` as long."""
        return value


@dataclass(frozen=True, kw_only=True)
class Number(Parameter):
    minimum: float
    maximum: float
    slider: tuple[float, float] | None = None
    """The part of the range that is worth a slider, if not all of it."""
    step: float | None = None
    logarithmic: bool = False
    scale_power: int = 0
    """Shrinking an image's sides by s calls for this value times s to this power."""

    def check(self, name: str, value: Any) -> float:
        if not self._in_range(value):
            raise InputError(f"{name} must be a number {self._range()}; got {value!r:.60}")
        return float(value)

    def scaled(self, name: str, value: float, scale: float) -> float:
        if scale == 1 or not self.scale_power:
            return value
        rounded = round(value * scale**self.scale_power, 0 if isinstance(self, Integer) else 2)
        return self.check(name, min(max(rounded, self.minimum), self.maximum))

    def _in_range(self, value: Any) -> bool:
        is_number = isinstance(value, Real) and not isinstance(value, bool)
        return is_number and self.minimum <= value <= self.maximum

    def _range(self) -> str:
        return f"from {self.minimum:,.12g} to {self.maximum:,.12g}"

    def schema(self) -> dict[str, Any]:
        return super().schema() | {
            "type": "number",
            "minimum": self.minimum,
            "maximum": self.maximum,
            "x-slider": list(self.slider or (self.minimum, self.maximum)),
            "x-step": self.step,
            "x-logarithmic": self.logarithmic,
            "x-scale-power": self.scale_power,
        }


@dataclass(frozen=True, kw_only=True)
class Integer(Number):
    step: float | None = 1

    def check(self, name: str, value: Any) -> int:
        if not self._in_range(value) or value != math.floor(value):
            raise InputError(f"{name} must be a whole number {self._range()}; got {value!r:.60}")
        return int(value)

    def schema(self) -> dict[str, Any]:
        return super().schema() | {"type": "integer"}


@dataclass(frozen=True, kw_only=True)
class Choice(Parameter):
    options: tuple[str, ...] | tuple[int, ...]

    def check(self, name: str, value: Any) -> Any:
        if not isinstance(value, str | Integral) or value not in self.options:
            wanted = ", ".join(map(repr, self.options))
            raise InputError(f"{name} must be one of {wanted}; got {value!r:.60}")
        return value if isinstance(value, str) else int(value)

    def schema(self) -> dict[str, Any]:
        kind = "string" if isinstance(self.options[0], str) else "integer"
        return super().schema() | {"type": kind, "enum": list(self.options)}


@dataclass(frozen=True, kw_only=True)
class Flag(Parameter):
    def check(self, name: str, value: Any) -> bool:
        if not isinstance(value, bool | np.bool_):
            raise InputError(f"{name} must be true or false; got {value!r:.60}")
        return bool(value)

    def schema(self) -> dict[str, Any]:
        return super().schema() | {"type": "boolean"}
