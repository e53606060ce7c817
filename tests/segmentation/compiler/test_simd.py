import numba
import numpy as np
import pytest

from segmentation.compiler import simd
from segmentation.compiler.simd import WIDTH, extract, horizontal_sum, multiply_add, select, store


def mixer(load, broadcast, dtype):
    @numba.njit(boundscheck=True)
    def mix(values, index):
        out = np.empty((4, WIDTH), dtype)
        x = load(values, index)
        store(out, (0, 0), (x + 1) * x - 3 / (abs(x) + 1))
        store(out, (1, 0), multiply_add(x, 2, broadcast(5)))
        store(out, (2, 0), select(x < 0, 7, x))
        store(out, 3 * WIDTH, select(x != 1, x, -1))
        return out, x <= 0, extract(x, 3), horizontal_sum(x)

    return mix


MIX = {
    np.float64: mixer(simd.load, simd.broadcast, np.float64),
    np.float32: mixer(simd.load_f32, simd.broadcast_f32, np.float32),
}


@pytest.mark.parametrize(
    ("lanes", "stored", "index"),
    [
        (np.float64, np.float64, (1, 3)),
        (np.float64, np.float32, (1, 3)),
        (np.float64, np.int32, (1, 3)),
        (np.float32, np.float32, 17),
    ],
)
def test_vectors_work_as_numpy_does(lanes, stored, index):
    values = np.arange(-19, 9).astype(stored).reshape(2, 14)
    x = values[1, 3:11].astype(lanes)
    out, mask, fourth, total = MIX[lanes](values, index)
    arithmetic = [(x + 1) * x - 3 / (abs(x) + 1), 2 * x + 5]
    np.testing.assert_array_equal(
        out, [*arithmetic, np.where(x < 0, 7, x), np.where(x != 1, x, -1)]
    )
    assert (mask, fourth, total) == (0b111, 1, x.sum())


@pytest.mark.parametrize(
    ("lanes", "inside", "outside"), [(np.float64, (0, 1), (0, 2)), (np.float32, 10, 11)]
)
def test_bounds_checks_cover_the_last_lane(lanes, inside, outside):
    values = np.zeros((2, WIDTH + 1), lanes)
    MIX[lanes](values, inside)
    with pytest.raises(IndexError):
        MIX[lanes](values, outside)


def test_select_chooses_between_plain_numbers():
    lesser = numba.njit(lambda a, b: select(a < b, a, b))
    assert (lesser(2, 3.5), lesser(4, 3.5)) == (2, 3.5)
