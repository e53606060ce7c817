import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist

import segmentation as seg
from segmentation.methods.hierarchical import agglomerate, cut, divide
from segmentation.methods.hierarchical.cells import pool
from segmentation.reference import hierarchical as reference
from tests.pictures import sample, small_pictures

PHOTO = sample("coffee", (120, 90))
LINKAGES = [("ward", 2), ("average", 1), ("average", 2), ("average", 3.5)]
VARIANTS = pytest.mark.parametrize(
    "how", [{}, {"linkage": "average", "r": 1}, {"direction": "divisive"}], ids=str
)


def groups(labels):
    return {frozenset(np.flatnonzero(labels == label)) for label in np.unique(labels)}


@pytest.mark.parametrize(("linkage", "r"), LINKAGES)
def test_the_tree_is_scipys_when_every_pixel_differs(linkage, r):
    picture = np.random.default_rng(0).integers(0, 65536, (15, 20, 3), np.uint16)
    x = np.divide(picture.reshape(-1, 3), 257, dtype=np.float32).astype(float)
    expected = hierarchy.linkage(pdist(x, "minkowski", p=r), linkage)
    result = seg.hierarchical(picture, 7, linkage=linkage, r=r)
    np.testing.assert_allclose(result.arrays["tree"], expected, rtol=1e-10)
    assert groups(result.labels) == groups(hierarchy.fcluster(expected, 7, "maxclust"))
    assert not result.details["pooled"]


def test_ties_break_as_in_scipy():
    colours = np.random.default_rng(0).permutation(np.indices((4, 4, 4)).reshape(3, -1).T)
    result = seg.hierarchical(colours[None].astype(np.uint8), linkage="average", r=1)
    expected = hierarchy.linkage(colours, "average", "cityblock")
    np.testing.assert_allclose(result.arrays["tree"], expected)


@pytest.mark.parametrize(("linkage", "r"), LINKAGES)
def test_a_weight_counts_as_that_many_points(linkage, r):
    random = np.random.default_rng(1)
    x, sizes = random.random((14, 3)), random.integers(1, 4, 14)
    tree, repeated = agglomerate(x, sizes, linkage, r), np.repeat(x, sizes, axis=0)
    expected = hierarchy.linkage(pdist(repeated, "minkowski", p=r), linkage)
    np.testing.assert_allclose(tree[:, 2], expected[-13:, 2])
    for count in (2, 5):
        clusters = reference.agglomerative(repeated, count, linkage, r)
        assert groups(np.repeat(cut(tree, count), sizes)) == set(map(frozenset, clusters))


@given(st.integers(0, 10_000), st.integers(1, 5), st.integers(1, 60))
def test_divisive_equals_the_reference(seed, dimensions, count):
    random = np.random.default_rng(seed)
    x, sizes = random.random((count, dimensions)), random.integers(1, 4, count)
    clusters = int(random.integers(1, count + 1))
    expected = reference.divisive(np.repeat(x, sizes, axis=0), clusters)
    labels = np.repeat(cut(divide(x, sizes), clusters), sizes)
    assert groups(labels) == set(map(frozenset, expected))


def test_cases_to_check_by_hand():
    x, ones = np.array([[0.0, 0], [3, 4], [30, 40]]), np.ones(3)
    assert agglomerate(x, ones, "average", 1).tolist() == [[0, 1, 7, 2], [2, 3, 66.5, 3]]
    assert agglomerate(x, ones, "average", 2).tolist() == [[0, 1, 5, 2], [2, 3, 47.5, 3]]
    width = np.sqrt(2 * reference.squared_error(x))
    np.testing.assert_allclose(divide(x, ones), [[0, 1, 5, 2], [2, 3, width, 3]])


@pytest.mark.parametrize("build", [agglomerate, divide])
def test_toy_points_may_be_equal_but_not_nan(build):
    assert hierarchy.is_valid_linkage(build(np.full((5, 2), 0.1), np.ones(5)))
    with pytest.raises(seg.InputError, match="finite"):
        build(np.full((5, 2), np.nan), np.ones(5))


@VARIANTS
@given(picture=small_pictures(), clusters=st.integers(1, 12))
def test_there_are_as_many_clusters_as_asked_for_or_exist(how, picture, clusters):
    colours = np.unique(picture.reshape(picture.shape[0] * picture.shape[1], -1), axis=0)
    result = seg.hierarchical(picture, clusters, **how)
    assert result.count == result.details["clusters"] == min(clusters, len(colours))


@VARIANTS
@pytest.mark.parametrize("position", [0, 100])
def test_cutting_the_trace_gives_what_another_call_would(how, position):
    result = seg.hierarchical(PHOTO, position=position, trace=True, **how)
    trace = result.trace
    assert hierarchy.is_valid_linkage(trace["tree"])
    assert hierarchy.is_monotonic(trace["tree"])
    assert result.details["pooled"]
    for clusters in (1, 3, 20):
        other = seg.hierarchical(PHOTO, clusters, position=position, **how)
        nodes = np.array(other.details["nodes"])
        cut_here = cut(trace["tree"], clusters)[trace["leaves"]]
        np.testing.assert_array_equal(cut_here, nodes[other.labels])
        means = np.array([PHOTO[other.labels == label].mean(axis=0) for label in range(clusters)])
        np.testing.assert_allclose(np.array(other.details["centres"])[:, :3], means)
        np.testing.assert_allclose(trace["centres"][nodes], other.details["centres"], rtol=1e-6)
        np.testing.assert_allclose(trace["mean_colours"][nodes], means, atol=0.501)
        assert trace["sizes"][nodes].tolist() == other.details["sizes"]


def test_cells_are_the_finest_grid_that_fits():
    points = np.indices((16, 4, 1), np.float32).reshape(3, -1)
    cell_of, count = pool(points, 31)
    assert count == 16
    assert groups(cell_of) == groups(points[0] // 2 * 2 + points[1] // 2)


def test_pooling_costs_little_accuracy():
    picture = sample("coffee", (48, 36))

    def error(result):
        return ((picture - np.array(result.details["centres"])[result.labels]) ** 2).sum()

    exact, pooled = (seg.hierarchical(picture, max_leaves=most) for most in (2048, 512))
    assert (exact.details["pooled"], pooled.details["pooled"]) == (False, True)
    assert error(pooled) < 1.15 * error(exact)
