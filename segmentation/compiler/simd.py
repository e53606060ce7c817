"""SIMD vectors of eight floats for kernels, and two hints to the processor.

LLVM vectorises only innermost loops. In clustering those run over a few coordinates or centres,
and it is the loop around them, over points, that is long. With a `Vector`, a kernel is written for
one point and works on eight.

`+`, `-`, `*`, `/` and `abs` work lane by lane, and a plain number is broadcast. A comparison gives
a mask: an integer with a bit for each lane. float64 vectors keep to IEEE arithmetic. float32 ones
are twice as fast, and a product that is added to something is fused with that sum.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

WIDTH = 8

Vector = Any
"""Exists only inside kernels."""

_Emit = Callable[..., ir.Value]


class _VectorType(types.Type):
    def __init__(self, number: types.Float, element: ir.Type, flags: tuple[str, ...] = ()) -> None:
        """`flags` are LLVM's licences to depart from IEEE arithmetic."""
        super().__init__(f"Vector({number})")
        self.number, self.llvm, self.flags = number, ir.VectorType(element, WIDTH), flags


register_model(_VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.llvm))
_F64 = _VectorType(types.float64, ir.DoubleType())
_F32 = _VectorType(types.float32, ir.FloatType(), flags=("contract",))


def _vector_among(*kinds: Any) -> Any:
    return next((kind for kind in kinds if isinstance(kind, _VectorType)), None)


def _shuffle(builder: Any, vector: ir.Value, order: list[int]) -> ir.Value:
    return builder.shuffle_vector(vector, vector, ir.VectorType(cgutils.int32_t, WIDTH)(order))


def _as_vector(context: Any, builder: Any, wanted: _VectorType, value: Any, kind: Any) -> ir.Value:
    if kind == wanted:
        return value
    number = context.cast(builder, value, kind, wanted.number)
    first = builder.insert_element(wanted.llvm(None), number, cgutils.int32_t(0))
    return _shuffle(builder, first, [0] * WIDTH)


def _lanewise(emit: _Emit) -> _Emit:
    """Code that hands `emit` the builder, the vector type, and each argument as such a vector."""

    def lower(context: Any, builder: Any, signature: Any, arguments: list[ir.Value]) -> ir.Value:
        kind = _vector_among(signature.return_type, *signature.args)
        pairs = zip(arguments, signature.args, strict=True)
        return emit(builder, kind, *(_as_vector(context, builder, kind, *pair) for pair in pairs))

    return lower


def _llvm_function(name: str) -> _Emit:
    def emit(builder: Any, kind: _VectorType, *vectors: ir.Value) -> ir.Value:
        shape = ir.FunctionType(kind.llvm, [kind.llvm] * len(vectors))
        symbol = f"llvm.{name}.v{WIDTH}f{kind.number.bitwidth}"
        return builder.call(cgutils.get_or_insert_function(builder.module, shape, symbol), vectors)

    return _lanewise(emit)


def _define(operation: Callable[..., Any], emit: _Emit, answer: Any = None) -> None:
    type_callable(operation)(
        lambda _: lambda a, b: _vector_among(a, b) and (answer or _vector_among(a, b))
    )
    vector, number = _VectorType, types.Number
    for kinds in ((vector, vector), (vector, number), (number, vector)):
        lower_builtin(operation, *kinds)(_lanewise(emit))


def _arithmetic(instruction: _Emit) -> _Emit:
    return lambda builder, kind, a, b: instruction(builder, a, b, flags=kind.flags)


def _comparison(sign: str) -> _Emit:
    def emit(builder: Any, _: _VectorType, a: ir.Value, b: ir.Value) -> ir.Value:
        bits = builder.bitcast(builder.fcmp_ordered(sign, a, b), ir.IntType(WIDTH))
        return builder.zext(bits, ir.IntType(64))

    return emit


_define(operator.add, _arithmetic(ir.IRBuilder.fadd))
_define(operator.iadd, _arithmetic(ir.IRBuilder.fadd))
_define(operator.sub, _arithmetic(ir.IRBuilder.fsub))
_define(operator.mul, _arithmetic(ir.IRBuilder.fmul))
_define(operator.truediv, _arithmetic(ir.IRBuilder.fdiv))
_define(operator.lt, _comparison("<"), types.int64)
_define(operator.le, _comparison("<="), types.int64)
_define(operator.ne, _comparison("!="), types.int64)
type_callable(abs)(lambda _: lambda a: _vector_among(a))
lower_builtin(abs, _VectorType)(_llvm_function("fabs"))


def _address(context: Any, builder: Any, signature: Any, arguments: list[ir.Value]) -> ir.Value:
    """Where an index points, checking the last lane's place too if bounds checks are on."""
    kind, index_kind = signature.args[:2]
    array = context.make_array(kind)(context, builder, arguments[0])
    if isinstance(index_kind, types.Integer):
        parts, shape = [(arguments[1], index_kind)], [array.nitems]
    else:
        parts = list(zip(cgutils.unpack_tuple(builder, arguments[1]), index_kind, strict=True))
        shape = cgutils.unpack_tuple(builder, array.shape)
    index = [context.cast(builder, *part, types.intp) for part in parts]
    last = [*index[:-1], builder.add(index[-1], index[-1].type(WIDTH - 1))]
    for place in (last, index):
        pointer = cgutils.get_item_pointer2(
            context, builder, array.data, shape, (), "C", place, False, context.enable_boundscheck
        )
    vector = ir.VectorType(context.get_data_type(kind.dtype), WIDTH)
    return builder.bitcast(pointer, vector.as_pointer())


def _constructors(kind: _VectorType) -> tuple[Any, Any]:
    @intrinsic
    def broadcast(_: Any, number: Any) -> Any:
        """The number in every lane."""
        return kind(number), _lanewise(lambda _, __, vector: vector)

    @intrinsic
    def load(_: Any, array: Any, index: Any) -> Any:
        """Eight neighbours in a C-contiguous array of signed integers or of floats no wider than
        the vector's. `index` is a tuple, or one number that counts through the whole array."""

        def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> ir.Value:
            vector = builder.load(_address(context, builder, signature, arguments), align=1)
            widen = builder.sitofp if isinstance(array.dtype, types.Integer) else builder.fpext
            return widen(vector, kind.llvm)

        fits = array.layout == "C" and array.dtype.bitwidth <= kind.number.bitwidth
        return (kind(array, index), lower) if fits else None

    return broadcast, load


broadcast, load = _constructors(_F64)
broadcast_f32, load_f32 = _constructors(_F32)


@intrinsic
def store(_: Any, array: Any, index: Any, vector: Any) -> Any:
    """The reverse of `load`, for an array of the vector's own floats."""

    def lower(context: Any, builder: Any, signature: Any, arguments: list[ir.Value]) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=1)

    fits = array.layout == "C" and array.dtype == vector.number
    return (types.void(array, index, vector), lower) if fits else None


@intrinsic
def extract(_: Any, vector: Any, lane: Any) -> Any:
    """The number in one lane."""

    def lower(context: Any, builder: Any, signature: Any, arguments: list[ir.Value]) -> ir.Value:
        return builder.extract_element(*arguments)

    return vector.number(vector, types.int64), lower


@intrinsic
def horizontal_sum(_: Any, vector: Any) -> Any:
    """The sum of the lanes, always in the same order."""

    def emit(builder: Any, _: _VectorType, sums: ir.Value) -> ir.Value:
        for gap in (4, 2, 1):
            partners = _shuffle(builder, sums, [lane ^ gap for lane in range(WIDTH)])
            sums = builder.fadd(sums, partners)
        return builder.extract_element(sums, cgutils.int32_t(0))

    return vector.number(vector), _lanewise(emit)


@intrinsic
def multiply_add(_: Any, a: Any, b: Any, c: Any) -> Any:
    """a × b + c, in one instruction where the processor has it."""
    return _vector_among(a, b, c)(a, b, c), _llvm_function("fmuladd")


@intrinsic
def low_bits_as_exponent(_: Any, vector: Any) -> Any:
    """The float64 numbers whose sign and exponent fields are these numbers' lowest twelve bits."""

    def emit(builder: Any, kind: _VectorType, numbers: ir.Value) -> ir.Value:
        words = ir.VectorType(ir.IntType(64), WIDTH)
        shifted = builder.shl(builder.bitcast(numbers, words), words([52] * WIDTH))
        return builder.bitcast(shifted, kind.llvm)

    return _F64(vector), _lanewise(emit)


@intrinsic
def select(typing: Any, condition: Any, a: Any, b: Any) -> Any:
    """`a if condition else b`, with no branch: for conditions that the processor cannot predict.

    If `a` or `b` is a vector, `condition` is a mask, and each lane chooses for itself.
    """
    kind = _vector_among(a, b)

    def of_numbers(context: Any, builder: Any, signature: Any, arguments: Any) -> ir.Value:
        chosen = builder.select(*arguments)
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    def of_vectors(context: Any, builder: Any, signature: Any, arguments: Any) -> ir.Value:
        mask = builder.trunc(arguments[0], ir.IntType(WIDTH))
        return builder.select(
            builder.bitcast(mask, ir.VectorType(ir.IntType(1), WIDTH)),
            _as_vector(context, builder, kind, arguments[1], a),
            _as_vector(context, builder, kind, arguments[2], b),
        )

    if isinstance(condition, types.Boolean):
        common = typing.unify_types(a, b)
        return common(types.boolean, common, common), of_numbers
    return (kind(types.int64, a, b), of_vectors) if kind else None


@intrinsic
def prefetch_cache_line(_: Any, array: Any, index: Any) -> Any:
    """Start fetching `array[index]` of a flat array into the cache, without waiting for it."""

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        shape = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t] + [cgutils.int32_t] * 3)
        function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        read, keep_close, is_data = map(cgutils.int32_t, (0, 3, 1))
        builder.call(function, [address, read, keep_close, is_data])
        return context.get_dummy_value()

    return types.void(array, types.intp), lower
