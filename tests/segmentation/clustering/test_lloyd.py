import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import segmentation as seg
from segmentation.clustering.lloyd import lloyd
from segmentation.clustering.seeding import SEEDINGS, choose_start
from segmentation.reference.kmeans import kmeans as reference


def features(*rows):
    return np.array(rows, np.float32)


@given(
    seed=st.integers(0, 10_000),
    dimensions=st.integers(1, 5),
    count=st.integers(1, 300),
    clusters=st.integers(1, 20),
    levels=st.sampled_from([2, 5, 256]),
    manhattan=st.booleans(),
)
def test_equals_plain_lloyd_through_ties_and_empty_clusters(
    seed, dimensions, count, clusters, levels, manhattan
):
    random = np.random.default_rng(seed)
    x = random.integers(0, levels, (count, dimensions)).astype(float)
    x = x[np.lexsort(x.T)]  # Sorted points make small boxes, so that centres are ruled out.
    weights = random.integers(1, 4, count)
    start = random.integers(0, levels, (clusters, dimensions)).astype(float)
    found = lloyd(features(*x.T), start, weights=weights.astype(float), manhattan=manhattan)
    labels, centres = reference(np.repeat(x, weights, axis=0), start, manhattan=manhattan)
    np.testing.assert_array_equal(np.repeat(found.labels, weights), labels)
    np.testing.assert_array_equal(found.centres, centres)
    np.testing.assert_array_equal(found.sizes, np.bincount(labels, minlength=clusters))


def test_points_in_several_pieces():
    x = np.random.default_rng(0).normal(size=(140_001, 2)).astype(np.float32)
    found = lloyd(features(*x.T), x[:3], 3)
    labels, centres = reference(x.astype(float), x[:3].astype(float), 3)
    np.testing.assert_array_equal(found.labels, labels)
    np.testing.assert_allclose(found.centres, centres, atol=1e-12)


def test_a_case_to_check_by_hand():
    found = lloyd(features([0, 2, 10, 12]), [[0], [2]])
    assert [centres[:, 0].tolist() for centres in found.path] == [[0, 2], [0, 8], [1, 11]]
    assert found.stopped == "converged"


def test_a_start_of_the_wrong_shape_is_refused():
    with pytest.raises(seg.InputError, match="start"):
        lloyd(features([0, 1]), [[0, 1]])


@pytest.mark.parametrize("seeding", SEEDINGS[:2])
def test_drawn_centres_are_distinct_points(seeding):
    x = features(np.repeat([1, 2, 200], [2000, 1, 1]))
    assert sorted(choose_start(x, 8, seeding)[:, 0]) == [1, 2, 200]


@pytest.mark.parametrize(
    ("seeding", "manhattan", "odds"),
    [("forgy", False, 1 / 2), ("k-means++", True, 3 / 2), ("k-means++", False, 9 / 2)],
)
def test_the_second_centre_is_drawn_by_weight_and_distance(seeding, manhattan, odds):
    x, weights = features([0, 1, 3]), np.array([1e9, 2, 1])
    starts = [
        choose_start(x, 2, seeding, seed, weights=weights, manhattan=manhattan)
        for seed in range(1000)
    ]
    first, second = np.array(starts)[..., 0].T
    assert not first.any()
    assert np.mean(second == 3) == pytest.approx(odds / (1 + odds), abs=0.05)


def test_a_random_partition_starts_near_the_mean_of_all():
    start = choose_start(features([0, 100]), 4, "random partition", weights=np.array([3e4, 1e4]))
    assert start.mean() == pytest.approx(25)
    assert 0 < np.ptp(start) < 3
