"""Teaching numba a type that holds eight floats in vector registers.

`+`, `-`, `*` and `/` work lane by lane, and a plain number stands for eight copies of itself. A
comparison gives an integer with a bit for each lane.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

WIDTH = 8

Emit = Callable[..., ir.Value]


class LanesType(types.Type):
    def __init__(self, number: types.Float, flags: tuple[str, ...] = ()) -> None:
        """`flags` are LLVM's licences to depart from IEEE arithmetic."""
        super().__init__(f"Lanes({number})")
        self.number, self.flags = number, flags

    @property
    def vector(self) -> ir.VectorType:
        return ir.VectorType(
            ir.FloatType() if self.number.bitwidth == 32 else ir.DoubleType(), WIDTH
        )


register_model(LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.vector))


def shuffled(builder: Any, vector: ir.Value, order: list[int]) -> ir.Value:
    return builder.shuffle_vector(vector, vector, ir.VectorType(ir.IntType(32), WIDTH)(order))


def as_vector(context: Any, builder: Any, lanes: LanesType, value: ir.Value, kind: Any) -> ir.Value:
    if kind == lanes:
        return value
    number = context.cast(builder, value, kind, lanes.number)
    first = builder.insert_element(lanes.vector(None), number, ir.IntType(32)(0))
    return shuffled(builder, first, [0] * WIDTH)


def lowering(emit: Emit) -> Emit:
    """Code that hands `emit` the builder, and each argument as a vector."""

    def lower(context: Any, builder: Any, signature: Any, arguments: list[ir.Value]) -> ir.Value:
        lanes = _lanes_among(signature.return_type, *signature.args)
        pairs = zip(arguments, signature.args, strict=True)
        return emit(builder, *(as_vector(context, builder, lanes, *pair) for pair in pairs))

    return lower


def _lanes_among(*kinds: Any) -> Any:
    return next((kind for kind in kinds if isinstance(kind, LanesType)), None)


def _define(operation: Callable[..., Any], lower: Emit, answer: Any = None) -> None:
    type_callable(operation)(
        lambda _: lambda a, b: _lanes_among(a, b) and (answer or _lanes_among(a, b))
    )
    for kinds in ((LanesType, LanesType), (LanesType, types.Number), (types.Number, LanesType)):
        lower_builtin(operation, *kinds)(lower)


def _arithmetic(instruction: Emit) -> Emit:
    def lower(context: Any, builder: Any, signature: Any, arguments: list[ir.Value]) -> ir.Value:
        emit = lowering(lambda *operands: instruction(*operands, flags=signature.return_type.flags))
        return emit(context, builder, signature, arguments)

    return lower


def _comparison(sign: str) -> Emit:
    def emit(builder: Any, a: ir.Value, b: ir.Value) -> ir.Value:
        bits = builder.bitcast(builder.fcmp_ordered(sign, a, b), ir.IntType(WIDTH))
        return builder.zext(bits, ir.IntType(64))

    return lowering(emit)


_define(operator.add, _arithmetic(ir.IRBuilder.fadd))
_define(operator.iadd, _arithmetic(ir.IRBuilder.fadd))
_define(operator.sub, _arithmetic(ir.IRBuilder.fsub))
_define(operator.mul, _arithmetic(ir.IRBuilder.fmul))
_define(operator.truediv, _arithmetic(ir.IRBuilder.fdiv))
_define(operator.lt, _comparison("<"), types.int64)
_define(operator.le, _comparison("<="), types.int64)
_define(operator.ne, _comparison("!="), types.int64)
