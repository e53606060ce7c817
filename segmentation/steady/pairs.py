"""A table that kernels fill, with a row for each pair of labels that they meet."""

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import inline
from segmentation.core.image import Labels

Table = NDArray[np.int64]
"""Rows begin with two labels and a link. Few rows share a first label, so those form a list."""

FIRST, SECOND, _NEXT = range(3)


@inline
def row_of(table: Table, heads: Labels, first: int, second: int) -> np.int64:
    """The pair's row, which is added if it is new. `heads` starts as -1; its last counts rows."""
    row = np.int64(heads[first])
    while row >= 0 and table[row, SECOND] != second:
        row = table[row, _NEXT]
    if row < 0:
        heads[-1] += 1
        row = np.int64(heads[-1])
        for column in range(table.shape[1]):
            table[row, column] = 0
        table[row, FIRST], table[row, SECOND], table[row, _NEXT] = first, second, heads[first]
        heads[first] = row
    return row
