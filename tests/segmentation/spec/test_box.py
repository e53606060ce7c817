import numpy as np
import pytest

import segmentation as seg
from segmentation.spec.box import Box

BOX = Box(label="Box", help="Around something.")


@pytest.mark.parametrize("box", [[1, 2, 3, 4], (1, 2, 3, 4), np.arange(1, 5)])
def test_any_sequence_becomes_plain_numbers(box):
    assert repr(BOX.check("box", box)) == "(1, 2, 3, 4)"


@pytest.mark.parametrize(
    "box",
    [[], [1, 2, 3], [0, 0, 2.5, 3], [0, 0, True, 3], [-1, 0, 2, 2], [2, 0, 2, 5], [0, 4, 2, 3]],
)
def test_other_values_are_refused_with_the_order_of_the_sides(box):
    with pytest.raises(seg.InputError, match=r"box must be .*top, left, bottom, right"):
        BOX.check("box", box)


@pytest.mark.parametrize(
    ("box", "moved"),
    [
        ((0, 0, 100, 200), (0, 0, 10, 20)),
        ((19, 20, 31, 40), (1, 2, 4, 4)),
        ((55, 55, 56, 56), (5, 5, 6, 6)),
    ],
)
def test_a_box_follows_a_shrinking_image_and_keeps_what_it_held(box, moved):
    assert BOX.moved("box", box, (100, 200), (10, 20)) == moved


def test_a_box_may_not_reach_outside():
    with pytest.raises(seg.InputError, match=r"outside the image.*\[0, 0, 10, 20\]"):
        BOX.moved("box", (0, 0, 11, 20), (10, 20), (5, 10))
    with pytest.raises(seg.InputError, match="outside the image"):
        seg.grabcut(np.zeros((10, 20), np.uint8), (0, 0, 10, 21))
