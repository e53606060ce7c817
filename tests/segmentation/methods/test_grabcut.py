import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import segmentation as seg
from segmentation.core.image import as_pixels
from segmentation.methods.gaussian_mixture.em import kmeans_start
from segmentation.methods.grabcut.graph import GraphCut, contrast_scale
from segmentation.methods.grabcut.guess import geodesic_distance
from segmentation.reference import grabcut as reference
from segmentation.spec.clock import Stopwatch
from segmentation.spec.strokes import paint
from tests.pictures import sample, small_pictures

ROWS, COLUMNS = np.indices((301, 403))
LEFT, RIGHT = (np.hypot(ROWS - 150, COLUMNS - column) < 70 for column in (111, 290))
AROUND_LEFT, AROUND_BOTH = (70, 30, 230, 190), (60, 20, 240, 380)


def scene(objects):
    noise = np.random.default_rng(0).integers(0, 30, (*objects.shape, 3))
    return (np.where(objects[..., None], (200, 60, 40), (40, 110, 90)) + noise).astype(np.uint8)


def dot(row, column, label, radius=4):
    return {"points": [[row, column]], "label": label, "radius": radius}


@given(small_pictures(largest=7), st.integers(0, 2**32 - 1), st.sampled_from([0, 1, 5, 50]))
def test_a_cut_has_the_least_energy(image, seed, gamma):
    random, pixels = np.random.default_rng(seed), as_pixels(image)
    x, shape = pixels.astype(float), image.shape[:2]
    trimap, log_odds = random.choice([0, 0, 0, 1, 2], shape), random.normal(0, 20, shape)
    cut = GraphCut(pixels, trimap == 1, trimap == 0, gamma, contrast_scale(pixels))
    cut.solve(-log_odds[trimap == 0])
    unary = np.where(trimap == 2, np.inf, 0), np.where(trimap == 1, np.inf, log_odds)

    def energy(labels):
        pairs = reference.pairwise_costs(x, gamma).items()
        boundary = sum(cost for (p, q), cost in pairs if labels[p] > labels[q])
        return np.where(labels, *unary).sum() + boundary

    least = energy(reference.graph_cut(x, *unary, gamma))
    assert energy(cut.solve(log_odds[trimap == 0])) == pytest.approx(least, abs=0.01)


def test_a_small_image_gives_the_references_labels():
    image, trimap = sample("flower", (24, 18)), np.full((18, 24), 2)
    trimap[2:16, 3:21] = 0
    result = seg.grabcut(image, (2, 3, 16, 21), gamma=10, components=2, iterations=2, trace=True)
    guess, x = result.trace["cuts"][0] == 1, image.astype(float)
    sides = [x[side].T for side in (guess, ~guess)]
    starts = [
        kmeans_start(side.astype(np.float32, "C"), np.ones(side.shape[1]), 2, 0, Stopwatch())
        for side in sides
    ]
    expected = reference.grabcut(x, trimap, guess, starts, 10, 2)
    assert expected.any()
    assert (expected != guess).any()
    np.testing.assert_array_equal(result.labels, expected)


def test_geodesic_distance_goes_round_a_wall():
    image, sources = np.zeros((3, 3), np.uint8), np.zeros((3, 3), bool)
    image[:2, 1], sources[0, 0] = 100, True
    distance = geodesic_distance(as_pixels(image), sources)
    assert distance.tolist() == [[0, 105, 20], [5, 105, 15], [10, 10, 15]]


@pytest.mark.parametrize(
    ("box", "strokes", "expected"),
    [
        (AROUND_LEFT, None, LEFT),
        (AROUND_BOTH, [], LEFT | RIGHT),
        ((0, 0, 301, 403), None, LEFT | RIGHT),
        (None, None, LEFT | RIGHT),
        (None, [dot(150, 290, 1, radius=0)], RIGHT),
        (None, [dot(150, 290, 1), dot(120, 100, 1)], LEFT | RIGHT),
        (None, [dot(20, 200, 2)], LEFT | RIGHT),
    ],
)
def test_the_object_is_found_to_the_pixel_from_a_coarse_grid(box, strokes, expected):
    result = seg.grabcut(scene(LEFT | RIGHT), box, strokes)
    assert result.details["step"] > 1
    np.testing.assert_array_equal(result.labels, expected)


def test_the_background_is_0_even_if_the_object_comes_first():
    corner = np.hypot(ROWS, COLUMNS) < 120
    np.testing.assert_array_equal(seg.grabcut(scene(corner), (0, 0, 140, 140)).labels, corner)


def test_strokes_hold_however_thin_and_overrule_the_box():
    strokes = [
        {"points": [[101, 91], [199, 133]], "label": 2, "radius": 0},
        {"points": [[102, 92], [3, 401]], "label": 1, "radius": 0},
    ]
    painted = paint("strokes", strokes, LEFT.shape)
    labels = seg.grabcut(scene(LEFT), AROUND_LEFT, strokes).labels
    assert labels[painted == 1].all()
    assert not labels[painted == 2].any()
    np.testing.assert_array_equal(seg.grabcut(scene(LEFT), AROUND_LEFT, painted).labels, labels)


def test_a_dot_removes_a_whole_object_of_another_colour():
    image = scene(LEFT | RIGHT)
    image[RIGHT] = image[RIGHT][:, ::-1]
    assert seg.grabcut(image, AROUND_BOTH).labels[RIGHT].all()
    np.testing.assert_array_equal(seg.grabcut(image, AROUND_BOTH, [dot(150, 290, 2)]).labels, LEFT)


@pytest.mark.parametrize("label", [1, 2])
def test_strokes_may_cover_everything(label):
    result = seg.grabcut(scene(LEFT), strokes=[dot(150, 200, label, radius=1000)])
    assert (result.labels == (label == 1)).all()
    assert result.regions(scene(LEFT))["label"].tolist() == [result.count - 1]


@pytest.mark.parametrize("box", [(5, 5, 6, 6), (0, 0, 1, 403), (300, 402, 301, 403)])
def test_nothing_outside_a_tiny_box_is_object(box):
    labels = seg.grabcut(scene(LEFT), box).labels
    assert labels.sum() == labels[box[0] : box[2], box[1] : box[3]].sum()


def test_a_stroke_of_another_label_is_refused():
    with pytest.raises(seg.InputError, match=r"strokes must have label 1 .* got 3"):
        seg.grabcut(scene(LEFT), strokes=[dot(5, 5, 3)])
