import numba
import numpy as np
import pytest

from segmentation.compiler.lanes import WIDTH, lane, load, multiply_add, spread, store, where


@numba.njit(boundscheck=True)
def mix(values, first):
    out = np.empty((4, WIDTH))
    x = load(values, (first,))
    store(out, (0, 0), (x + 1) * x - 3 / (abs(x) + 1))
    store(out, (1, 0), multiply_add(x, 2, spread(5)))
    store(out, (2, 0), where(x < 0, 7, x))
    store(out, (3, 0), where(x != 1, x, -1))
    return out, x <= 0, lane(x, 3)


@pytest.mark.parametrize("dtype", [np.float32, np.float64, np.int32])
def test_lanes_work_as_numpy_does(dtype):
    values = np.arange(-5, 9).astype(dtype)
    x = values[3:11].astype(float)
    out, bits, fourth = mix(values, 3)
    arithmetic = [(x + 1) * x - 3 / (abs(x) + 1), 2 * x + 5]
    np.testing.assert_array_equal(
        out, [*arithmetic, np.where(x < 0, 7, x), np.where(x != 1, x, -1)]
    )
    assert (bits, fourth) == (0b111, 1)


def test_bounds_checks_cover_the_last_lane():
    mix(np.zeros(WIDTH + 1), 1)
    with pytest.raises(IndexError):
        mix(np.zeros(WIDTH + 1), 2)
