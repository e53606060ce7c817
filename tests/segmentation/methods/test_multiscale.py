from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, is_monotonic, is_valid_linkage
from scipy.ndimage import gaussian_filter, sobel

import segmentation as seg
from segmentation.clustering.tree import node_totals
from segmentation.core.labels import connected_regions
from segmentation.methods.multiscale.cues import halve, read_cues
from segmentation.methods.multiscale.fitted import FITTED
from segmentation.methods.multiscale.graph import RegionGraph, region_graph
from segmentation.methods.multiscale.merge import Constants, merge_regions
from segmentation.methods.multiscale.multiscale import MOST_LEAVES, as_rgb
from segmentation.reference import multiscale as reference
from tests.pictures import sample

PHOTO = sample("coffee", (240, 160))


def same_partition(a, b):
    return seg.metrics.variation_of_information(a, b) == 0


def enlarged(plane, factor, shape):
    return plane.repeat(factor, axis=-2).repeat(factor, axis=-1)[..., : shape[0], : shape[1]]


def random_leaves(generator, shape, count):
    """The cells round some random points."""
    points = generator.random((count, 2, 1, 1)) * np.reshape(shape, (2, 1, 1))
    nearest = ((np.indices(shape) - points) ** 2).sum(axis=1).argmin(axis=0)
    leaves, sources = connected_regions(nearest.astype(np.int32))
    return leaves, len(sources)


@given(st.integers(0, 2**32 - 1), st.integers(1, 14), st.integers(1, 14))
def test_merges_and_levels_match_the_reference(seed, height, width):
    generator = np.random.default_rng(seed)
    cues = read_cues(as_rgb(generator.integers(0, 256, (height, width, 3), np.uint8)))
    leaves, count = random_leaves(generator, (height, width), 9)
    tree = merge_regions(region_graph(leaves, count, cues)[0], FITTED).tree
    texture = enlarged(cues.texture, 2, leaves.shape)
    expected = reference.multiscale(leaves, cues.lab, texture, cues.edges, *FITTED)
    members = node_totals(tree, np.eye(count))[count:] > 0
    np.testing.assert_array_equal([row[leaves] for row in members], [mask for mask, _ in expected])
    np.testing.assert_allclose(tree[:, 2], [level for _, level in expected], rtol=2e-3)


def test_a_large_picture_reads_its_cues_from_a_higher_level():
    cues = read_cues(as_rgb(sample("cat", (801, 601))))
    assert (cues.halvings, cues.edges.shape) == (1, (301, 401))
    leaves, count = random_leaves(np.random.default_rng(0), (601, 801), 3)
    graph, _ = region_graph(leaves, count, cues)
    edges = enlarged(cues.edges, 2, leaves.shape)
    sides = [reference.border(edges, leaves == r, leaves == s) for r, s in graph.borders]
    np.testing.assert_allclose(graph.strengths, [side.sum() for side in sides], rtol=1e-4)
    texture = enlarged(cues.texture, 4, leaves.shape)[leaves == 0]
    expected = reference.soft_bins(texture / (texture + 3), 8).sum(axis=0)
    np.testing.assert_allclose(graph.textures[0], expected, rtol=1e-3)
    lightness = reference.soft_bins(enlarged(cues.lab[0], 2, leaves.shape)[leaves == 0] / 100, 6)
    found = graph.colours[0].reshape(6, -1).sum(axis=1)
    np.testing.assert_allclose(found, lightness.sum(axis=0), rtol=1e-3)


@pytest.mark.parametrize("shape", [(1, 1), (1, 6), (5, 1), (4, 6), (7, 9)])
def test_halving_averages_blocks(shape):
    planes = np.random.default_rng(0).random((2, *shape), np.float32)
    even = np.pad(planes, [(0, 0), *((0, side % 2) for side in shape)], "edge")
    expected = even.reshape(2, even.shape[1] // 2, 2, -1, 2).mean(axis=(2, 4))
    np.testing.assert_allclose(halve(planes), expected, rtol=1e-6)


def test_the_edge_map_is_the_gradient_over_the_root_of_its_surroundings():
    cues = read_cues(as_rgb(sample("pagoda", (481, 321))))
    weighted = cues.lab * np.array([1, 2, 2])[:, None, None]
    slopes = [sobel(plane, axis, mode="nearest") / 8 for plane in weighted for axis in (0, 1)]
    gradient = np.linalg.norm(slopes, axis=0)
    quarter = halve(halve(gradient[None].astype(np.float32)))[0]
    surroundings = enlarged(gaussian_filter(quarter, 2, mode="nearest"), 4, gradient.shape)
    expected = np.minimum(gradient / np.sqrt(surroundings + 0.5), 5)
    np.testing.assert_allclose(cues.edges, expected, atol=1e-3)


def chain(**changes):
    """Three regions in a row, of which the first two share half of their colours."""
    colours = np.array([[4, 0, 0], [2, 2, 0], [0, 0, 8]])
    graph = RegionGraph([4, 4, 8], colours, colours, np.array([[0, 1], [1, 2]]), [2, 2], [6, 2])
    return merge_regions(graph._replace(**changes), Constants(1, 2, 0.5, 0.1))


def test_a_graph_small_enough_to_check_by_hand():
    hierarchy = chain()
    # The faint border goes first: 1 · 1² · (8/3 / 2 / 4) = 1/3, against 0.29 · 3² · (2 / 2 / 4).
    assert hierarchy.terms[0] == pytest.approx([10 / 3, 1, 1, 1 / 3])
    assert hierarchy.tree[:, :2].tolist() == [[1, 2], [0, 3]]
    assert hierarchy.border_levels.tolist() == hierarchy.tree[::-1, 2].tolist()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"borders": np.array([[0, 1], [1, 3]])}, "0..2"),
        ({"borders": np.array([[0, 1], [-1, 2]])}, "0..2"),
        ({"borders": np.array([[0, 1], [1, 1]])}, "different"),
        ({"borders": np.array([[0, 1], [1, 0]])}, "once"),
        ({"lengths": [2]}, "one length"),
        ({"areas": [4, 4, 8, 1]}, "one area"),
        ({"borders": np.array([[0, 1]]), "lengths": [2], "strengths": [6]}, "connect"),
    ],
)
def test_a_bad_graph_is_refused(changes, cause):
    with pytest.raises(ValueError, match=cause):
        chain(**changes)


def test_cuts_are_nested_connected_and_as_many_as_asked():
    cuts = [seg.multiscale(PHOTO, regions=count) for count in (200, 40, 7, 2, 1)]
    assert [cut.count for cut in cuts] == [cut.connected().count for cut in cuts]
    assert [cut.count for cut in cuts] == [200, 40, 7, 2, 1]
    for fine, coarse in pairwise(cuts):
        assert len(np.unique(fine.labels * coarse.count + coarse.labels)) == fine.count


def test_the_finest_cut_is_the_leaves():
    for result in seg.multiscale(PHOTO, level=0), seg.multiscale(PHOTO, regions=MOST_LEAVES):
        np.testing.assert_array_equal(result.labels, result.arrays["leaves"])
        assert result.details["level"] == 0


@pytest.mark.parametrize("level", [0.05, 0.3, 1, 3])
def test_the_tree_and_the_boundaries_give_every_other_cut(level):
    arrays, labels = seg.multiscale(PHOTO).arrays, seg.multiscale(PHOTO, level).labels
    assert is_valid_linkage(arrays["tree"])
    assert is_monotonic(arrays["tree"])
    assert same_partition(fcluster(arrays["tree"], level, "distance")[arrays["leaves"]], labels)
    padded = np.pad(labels, (0, 1), "edge")
    on_boundary = (labels != padded[1:, :-1]) | (labels != padded[:-1, 1:])
    np.testing.assert_array_equal(arrays["boundaries"] > level, on_boundary)


def test_the_trace_describes_every_node_and_border():
    result = seg.multiscale(PHOTO, trace=True)
    trace, nodes = result.trace, result.details["nodes"]
    assert trace["sizes"][nodes].tolist() == np.bincount(result.labels.ravel()).tolist()
    np.testing.assert_allclose(
        trace["colours"][nodes[0]], PHOTO[result.labels == 0].mean(0), atol=1
    )
    cost, d, b, m = trace["terms"].T
    np.testing.assert_allclose(cost, d * b**FITTED.beta * m**FITTED.alpha / FITTED.unit, rtol=1e-4)
    np.testing.assert_array_equal(trace["levels"], np.maximum.accumulate(cost))
    label_of_leaf = np.empty(result.details["leaves"], int)
    label_of_leaf[trace["leaves"]] = result.labels
    left, right = label_of_leaf[trace["borders"].T]
    np.testing.assert_array_equal(trace["border_levels"] > 1, left != right)


def test_texture_parts_regions_of_equal_mean_colour():
    image = np.full((160, 240), 128, np.uint8)
    image[:, 120:] = np.random.default_rng(0).integers(108, 149, (160, 120))
    halves = np.indices(image.shape)[1] // 120
    assert seg.metrics.covering(seg.multiscale(image, regions=2).labels, halves) > 0.95


def test_plain_shapes_are_found():
    y, x = np.indices((240, 320))
    shapes = (np.hypot(y - 80, x - 80) < 50) + 2 * ((abs(y - 150) < 40) & (abs(x - 230) < 60))
    image = np.array([[250, 250, 250], [200, 30, 30], [30, 60, 180]], np.uint8)[shapes]
    result = seg.multiscale(image)
    assert result.count == 3
    assert seg.metrics.covering(result.labels, shapes) > 0.97


def test_grey_gives_one_answer_however_it_is_stored():
    grey = PHOTO[..., 1]
    np.testing.assert_array_equal(
        seg.multiscale(grey).labels, seg.multiscale(np.dstack([grey] * 3)).labels
    )
