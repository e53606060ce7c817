import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

import segmentation as seg
from segmentation.spec.strokes import Strokes, paint

KIND = Strokes(label="Markers", help="")
SHAPE = (17, 23)
points = st.tuples(st.integers(0, SHAPE[0] - 1), st.integers(0, SHAPE[1] - 1))


def painted(marks):
    return paint("markers", KIND.check("markers", marks), SHAPE)


@given(points, points, st.sampled_from([0.6, 1.3, 4.7, 100]))
def test_a_stroke_covers_the_pixels_within_its_radius(start, end, radius):
    offsets, line = np.dstack(np.indices(SHAPE)) - start, np.subtract(end, start)
    along = np.clip(offsets @ line / max(line @ line, 1), 0, 1)
    distance = np.linalg.norm(offsets - along[..., None] * line, axis=2)
    covered = painted([{"points": [start, end], "label": 1, "radius": radius}]) == 1
    assert covered[distance < radius - 1e-9].all()
    assert not covered[distance > radius + 1e-9].any()


@given(st.lists(points, min_size=1, max_size=5))
def test_the_thinnest_stroke_is_unbroken(path):
    canvas = painted([{"points": path, "label": 1}])
    assert all(canvas[point] for point in path)
    assert ndimage.label(canvas, np.ones((3, 3)))[1] == 1


def test_later_strokes_cover_earlier_ones():
    canvas = painted([{"points": [[0, 0], [0, 2]], "label": 1}, {"points": [[0, 1]], "label": 2}])
    assert canvas[0, :4].tolist() == [1, 2, 1, 0]


def test_strokes_follow_a_shrunk_picture():
    strokes = KIND.check("markers", [{"points": [[99, 10]], "label": 3, "radius": 8}])
    moved = KIND.moved("markers", strokes, (100, 200), (25, 50))
    assert moved == [{"points": [(24, 2)], "label": 3, "radius": 2}]


@pytest.mark.parametrize(
    ("marks", "cause"),
    [
        ([[1, 2]], "must be a stroke"),
        ([{"points": [[1, 2]]}], "must be a stroke"),
        ([{"points": [[1, 2]], "label": 1, "size": 3}], "must be a stroke"),
        ([{"points": [], "label": 1}], r"\[0\].points"),
        ([{"points": [[1, 2]], "label": 0}], r"\[0\].label"),
        ([{"points": [[1, 2]], "label": 1, "radius": -1}], r"\[0\].radius"),
        ([{"points": [[-1, 2]], "label": 1}], "outside the image"),
        ([{"points": [[1, 23]], "label": 1}], "outside the image"),
        ([{"points": [[1, 2]] * 3000, "label": 1}] * 2, "points in all"),
        ([{"points": [[0, 0], [999, 0]] * 600, "label": 1}], "pixels in all"),
        (np.ones(SHAPE), "integers"),
        (np.ones((2, 2), int), "shape"),
        (np.full(SHAPE, -1), "must lie in"),
        (np.full(SHAPE, 2**32), "must lie in"),
        (np.zeros(SHAPE, int), "0 everywhere"),
    ],
)
def test_bad_markers_are_refused_with_the_cause(marks, cause):
    with pytest.raises(seg.InputError, match=f"markers.*{cause}"):
        painted(marks)
