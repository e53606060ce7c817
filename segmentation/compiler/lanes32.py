"""Eight float32 numbers as one value: `lanes.py` at twice the speed and half the precision.

A product that is added to something is fused with that sum where the processor can.
"""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from segmentation.compiler.lane_type import WIDTH, LanesType, lowering, shuffled

_KIND = LanesType(types.float32, flags=("contract",))
_VECTOR = _KIND.vector


@intrinsic
def load(_: Any, array: Any, start: Any) -> Any:
    """Eight elements of a C-contiguous float32 array, from the flat index `start`."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        memory, first = context.make_array(array)(context, builder, values[0]), values[1]
        if context.enable_boundscheck:
            for index in (first, builder.add(first, first.type(WIDTH - 1))):
                cgutils.do_boundscheck(context, builder, index, memory.nitems)
        address = builder.bitcast(builder.gep(memory.data, [first]), _VECTOR.as_pointer())
        return builder.load(address, align=1)

    fits = array.layout == "C" and array.dtype == types.float32
    return (_KIND(array, types.intp), generate) if fits else None


@intrinsic
def zeros(_: Any) -> Any:
    return _KIND(), lambda *_: _VECTOR(None)


@intrinsic
def where_below(_: Any, lanes: Any, limit: Any, value: Any) -> Any:
    """`value` in the lanes that are below `limit`, and zero in the others."""

    def emit(builder: Any, lanes: Any, limit: Any, value: Any) -> Any:
        return builder.select(builder.fcmp_ordered("<", lanes, limit), value, _VECTOR(None))

    return _KIND(lanes, limit, value), lowering(emit)


@intrinsic
def total(_: Any, lanes: Any) -> Any:
    """The sum of the lanes, always in the same order."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        sums = values[0]
        for gap in (4, 2, 1):
            partners = shuffled(builder, sums, [lane ^ gap for lane in range(WIDTH)])
            sums = builder.fadd(sums, partners)
        return builder.extract_element(sums, cgutils.int32_t(0))

    return types.float32(_KIND), generate
