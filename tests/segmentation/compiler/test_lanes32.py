import numba
import numpy as np
import pytest

from segmentation.compiler.lanes32 import load, total, where_below, zeros

VALUES = np.arange(12, dtype=np.float32)


@numba.njit(boundscheck=True)
def squares_below(values, start, limit):
    lanes = load(values, start)
    sums = zeros()
    sums += where_below(lanes, limit, 2 * lanes * lanes - 1)
    return total(sums)


def test_arithmetic_works_lane_by_lane():
    assert squares_below(VALUES, 3, 9.0) == (2 * VALUES[3:9] ** 2 - 1).sum()


def test_bounds_checks_cover_the_last_lane():
    with pytest.raises(IndexError):
        squares_below(VALUES, 5, 9.0)
