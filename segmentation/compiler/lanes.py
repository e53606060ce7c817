"""Eight float64 numbers that kernels treat as one, kept in vector registers.

LLVM vectorises only innermost loops. In clustering those run over a few coordinates or centres,
and it is the loop around them, over points, that is long. With `Lanes` a kernel is written for one
point and works on eight. Arithmetic is IEEE; `lane_type.py` has the operators.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, type_callable

from segmentation.compiler.lane_type import WIDTH, LanesType, as_vector, lowering

Lanes = Any
"""Exists only inside kernels."""

_LANES = LanesType(types.float64)
_VECTOR = _LANES.vector


def _call(builder: Any, name: str, *vectors: ir.Value) -> ir.Value:
    kind = ir.FunctionType(_VECTOR, [_VECTOR] * len(vectors))
    function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{WIDTH}f64")
    return builder.call(function, vectors)


type_callable(abs)(lambda _: lambda a: _LANES if a == _LANES else None)
lower_builtin(abs, _LANES)(lowering(lambda builder, a: _call(builder, "fabs", a)))


@intrinsic
def spread(_: Any, number: Any) -> Any:
    """The number in every lane."""
    return _LANES(number), lowering(lambda _, vector: vector)


@intrinsic
def multiply_add(_: Any, a: Any, b: Any, c: Any) -> Any:
    """a × b + c, in one instruction where the processor has it."""
    return _LANES(a, b, c), lowering(lambda builder, *terms: _call(builder, "fmuladd", *terms))


@intrinsic
def where(_: Any, bits: Any, a: Any, b: Any) -> Any:
    """`a` in the lanes where a comparison held, and `b` in the rest."""

    def lower(context: Any, builder: Any, signature: Any, arguments: list[ir.Value]) -> ir.Value:
        mask = builder.trunc(arguments[0], ir.IntType(WIDTH))
        return builder.select(
            builder.bitcast(mask, ir.VectorType(ir.IntType(1), WIDTH)),
            as_vector(context, builder, _LANES, arguments[1], a),
            as_vector(context, builder, _LANES, arguments[2], b),
        )

    return _LANES(types.int64, a, b), lower


@intrinsic
def low_bits_as_exponent(_: Any, lanes: Any) -> Any:
    """The numbers whose sign and exponent fields are these numbers' lowest twelve bits."""

    def emit(builder: Any, vector: ir.Value) -> ir.Value:
        words = ir.VectorType(ir.IntType(64), WIDTH)
        shifted = builder.shl(builder.bitcast(vector, words), words([52] * WIDTH))
        return builder.bitcast(shifted, _VECTOR)

    return _LANES(lanes), lowering(emit)


@intrinsic
def lane(_: Any, lanes: Any, index: Any) -> Any:
    """One of the numbers."""
    return types.float64(lanes, types.int64), lambda _, builder, __, pair: builder.extract_element(
        *pair
    )


def _address(context: Any, builder: Any, signature: Any, arguments: list[ir.Value]) -> ir.Value:
    """Where an index points, checking the last lane's place too if bounds checks are on."""
    kind, index_kind = signature.args[:2]
    array = context.make_array(kind)(context, builder, arguments[0])
    parts = zip(cgutils.unpack_tuple(builder, arguments[1]), index_kind, strict=True)
    index = [context.cast(builder, *part, types.intp) for part in parts]
    last = [*index[:-1], builder.add(index[-1], index[-1].type(WIDTH - 1))]
    for place in (last, index):
        pointer = cgutils.get_item_pointer(
            context, builder, kind, array, place, boundscheck=context.enable_boundscheck
        )
    vector = ir.VectorType(context.get_data_type(kind.dtype), WIDTH)
    return builder.bitcast(pointer, vector.as_pointer())


@intrinsic
def load(_: Any, array: Any, index: Any) -> Any:
    """Eight neighbours in a C-contiguous float or signed array, from a tuple index onwards."""

    def lower(context: Any, builder: Any, signature: Any, arguments: list[ir.Value]) -> ir.Value:
        vector = builder.load(_address(context, builder, signature, arguments), align=1)
        widen = builder.sitofp if isinstance(array.dtype, types.Integer) else builder.fpext
        return widen(vector, _VECTOR)

    return (_LANES(array, index), lower) if array.layout == "C" else None


@intrinsic
def store(_: Any, array: Any, index: Any, lanes: Any) -> Any:
    """The reverse of `load`, for float64."""

    def lower(context: Any, builder: Any, signature: Any, arguments: list[ir.Value]) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=1)

    fits = array.layout == "C" and array.dtype == types.float64
    return (types.void(array, index, _LANES), lower) if fits else None
