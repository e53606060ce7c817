from collections import Counter
from itertools import combinations
from math import log2

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.ndimage import distance_transform_edt
from sklearn.metrics import f1_score, jaccard_score

import segmentation as seg
from segmentation import metrics


def obvious_covering(ours, theirs):
    total = 0
    for region in (theirs == label for label in np.unique(theirs)):
        mine = [ours == label for label in np.unique(ours)]
        total += region.sum() * max((region & m).sum() / (region | m).sum() for m in mine)
    return total / ours.size


def obvious_rand_index(ours, theirs):
    pairs = combinations(zip(ours.flat, theirs.flat, strict=True), 2)
    return np.mean([(p[0] == q[0]) == (p[1] == q[1]) for p, q in pairs])


def obvious_variation(ours, theirs):
    def entropy(values):
        return -sum(n / ours.size * log2(n / ours.size) for n in Counter(values).values())

    joint = entropy(zip(ours.flat, theirs.flat, strict=True))
    return 2 * joint - entropy(ours.flat) - entropy(theirs.flat)


@pytest.mark.parametrize(
    ("measure", "obvious"),
    [
        (metrics.covering, obvious_covering),
        (metrics.probabilistic_rand_index, obvious_rand_index),
        (metrics.variation_of_information, obvious_variation),
    ],
)
@given(maps=arrays(np.int64, (4, 4, 5), elements=st.sampled_from([-7, 0, 1, 2, 2**62])))
def test_each_measure_follows_its_definition(measure, obvious, maps):
    ours, *truths = maps
    assert measure(ours, truths) == pytest.approx(np.mean([obvious(ours, t) for t in truths]))


def test_a_case_small_enough_to_check_by_hand():
    assert metrics.score([[0, 0, 0, 0]], [[1, 1, 2, 2]]) == pytest.approx((1 / 2, 1 / 3, 1, 4))


@pytest.mark.parametrize("labels", [[[3]], [[True, False]], np.arange(90_000).reshape(300, 300)])
def test_full_agreement_is_perfect(labels):
    assert metrics.score(labels, labels)[:3] == (1, 1, 0)


def test_truths_may_be_one_map_a_list_a_stack_or_an_iterator():
    ours, truth = np.random.default_rng(0).integers(0, 3, (2, 6, 7))
    forms = [truth, truth.tolist(), [truth], truth[None], iter([truth]), np.asfortranarray(truth)]
    assert len({metrics.score(ours, form) for form in forms}) == 1


def test_pooling_weighs_covering_by_people_and_the_others_by_picture():
    pictures = [metrics.Scores(1, 1, 0, 300), metrics.Scores(0.2, 0.5, 2, 100)]
    assert metrics.pooled(pictures) == pytest.approx((0.8, 0.75, 1, 400))
    with pytest.raises(seg.InputError, match="at least one"):
        metrics.pooled([])


@pytest.mark.parametrize(
    ("labels", "truths", "cause"),
    [
        ([[0, 1]], [[0], [1]], "shape"),
        ([[0.5, 1]], [[0, 1]], "labels must hold integers"),
        ([[0, 1]], [[0.5, 1]], "truths must hold integers"),
        ([[0, 1]], [], "at least one segmentation"),
        ([[]], [[]], "at least one pixel"),
    ],
)
def test_bad_input_is_refused_with_the_cause(labels, truths, cause):
    with pytest.raises(seg.InputError, match=cause):
        metrics.score(labels, truths)


def test_best_matches_are_what_covering_averages():
    labels, truth = [0, 0, 1, 1, 2, 2], [5, 5, 5, 5, 9, 9]
    assert metrics.best_matches(labels, truth).tolist() == [0.5, 1]
    assert metrics.covering(labels, truth) == pytest.approx((4 * 0.5 + 2 * 1) / 6)


def greys(*levels):
    """Flat frames, or paints: each argument is one level, or one for each of four columns."""
    return [np.full((2, 4), level, np.uint8) for level in levels]


def test_flicker_counts_repainted_pixels_only_where_the_video_is_still():
    frames = greys(100, 105, 105, 111)
    found = metrics.flicker(frames, greys(0, (13, 12, 0, 0), (0, 25, 13, 0), 255))
    assert found.share == pytest.approx((1 / 4 + 3 / 4) / 2)
    assert found.counts.tolist() == [[2, 1, 1, 0]] * 2


def test_a_video_that_is_never_still_has_no_flicker():
    assert metrics.flicker(greys(0, 100), greys(0, 100)).share == 0


def test_flicker_refuses_what_is_not_a_video_and_its_paints():
    with pytest.raises(seg.InputError, match="two frames"):
        metrics.flicker(greys(0), greys(0))
    with pytest.raises(seg.InputError, match="one size"):
        metrics.flicker(greys(0, 0), [paint[:1] for paint in greys(0, 0)])
    with pytest.raises(seg.InputError, match="equally many"):
        metrics.flicker(greys(0, 0, 0), greys(0, 0))


MAPS = arrays(np.uint8, (5, 7), elements=st.integers(0, 2))


@given(MAPS, MAPS)
def test_iou_and_dice_equal_scikit_learns(mask, truth):
    flat = (truth > 0).ravel(), (mask > 0).ravel()
    assert metrics.iou(mask, truth) == pytest.approx(jaccard_score(*flat, zero_division=1))
    assert metrics.dice(mask, truth) == pytest.approx(f1_score(*flat, zero_division=1))


@given(MAPS, st.lists(MAPS, min_size=1, max_size=3), st.sampled_from([0, 1, 1.5, 2]))
def test_boundary_f_equals_a_count_on_distance_transforms(labels, truths, tolerance):
    ours, *theirs = (seg.Result.from_labels(each).boundaries() for each in (labels, *truths))
    anyones = np.any(theirs, axis=0)
    expected = float(ours.any() == anyones.any())
    if ours.any() and anyones.any():
        precision = (distance_transform_edt(~anyones)[ours] <= tolerance).mean()
        near = distance_transform_edt(~ours) <= tolerance
        recall = np.concatenate([near[each] for each in theirs]).mean()
        expected = 2 * precision * recall / (precision + recall) if precision else 0
    assert metrics.boundary_f(labels, truths, tolerance) == pytest.approx(expected)


def test_a_boundary_counts_only_within_the_tolerance():
    halves = [np.indices((300, 400))[1] >= column for column in (200, 203, 204)]
    assert [metrics.boundary_f(halves[0], other) for other in halves] == [1, 1, 0]
