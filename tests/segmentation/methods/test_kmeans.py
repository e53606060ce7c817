import numpy as np
import pytest

import segmentation as seg
from segmentation.clustering.cloud import pixel_cloud
from segmentation.clustering.seeding import SEEDINGS
from segmentation.core.image import as_pixels
from segmentation.reference.kmeans import kmeans as reference
from tests.pictures import sample

PHOTO = sample("astronaut", (64, 48))


@pytest.mark.parametrize("distance", ["euclidean", "manhattan"])
@pytest.mark.parametrize(("space", "position"), [("rgb", 0), ("lab", 0), ("lab", 80)])
@pytest.mark.parametrize("picture", [PHOTO, PHOTO[..., 1]], ids=["colour", "grey"])
def test_equals_plain_lloyd_from_the_same_start(picture, space, position, distance):
    how = {"space": space, "position": position, "distance": distance}
    start = np.array(seg.kmeans(picture, 6, 0, **how).details["centres"])
    result = seg.kmeans(picture, start=start, **how)
    cloud = pixel_cloud(as_pixels(picture), space, position)
    x = cloud.points.T[cloud.point_of.reshape(-1)].astype(float)
    labels, centres = reference(x, start, manhattan=distance == "manhattan")

    ours = np.array(result.details["centres"])[result.labels.reshape(-1)]
    np.testing.assert_allclose(ours, centres[labels], atol=1e-9)
    power = 1 if distance == "manhattan" else 2
    assert result.details["objective"] == pytest.approx((np.abs(x - ours) ** power).sum())
    assert result.details["sizes"] == np.bincount(result.labels.reshape(-1)).tolist()


@pytest.mark.parametrize("distance", ["euclidean", "manhattan"])
@pytest.mark.parametrize("seeding", SEEDINGS)
def test_fewer_colours_than_clusters_gives_as_many_as_exist(seeding, distance):
    picture = np.repeat(np.array([[9, 10, 250]], np.uint8), [50, 1, 30], axis=1)
    result = seg.kmeans(picture, 8, seeding=seeding, distance=distance)
    assert (result.count, result.details["clusters"], result.stopped) == (3, 3, "converged")
    assert result.details["centres"] == [[9], [10], [250]]


@pytest.mark.parametrize("seeding", SEEDINGS)
def test_every_start_finds_k_clusters_and_depends_on_the_seed(seeding):
    results = [seg.kmeans(PHOTO, 12, seed=seed, seeding=seeding) for seed in range(3)]
    assert [result.count for result in results] == [12] * 3
    assert len({result.details["objective"] for result in results}) > 1


def test_manhattan_takes_the_median():
    picture = np.array([[0, 1, 3, 200]], np.uint8)
    assert seg.kmeans(picture, 1).details["centres"] == [[51]]
    assert seg.kmeans(picture, 1, distance="manhattan").details["centres"] == [[2]]


def test_position_parts_equal_colours():
    picture = np.zeros((4, 30), np.uint8)
    picture[:, 10:20] = 255
    assert seg.kmeans(picture, 3).count == 2
    assert seg.kmeans(picture, 3, position=100).labels[0].tolist() == [0] * 10 + [1] * 10 + [2] * 10


def test_it_says_why_it_stopped():
    assert seg.kmeans(PHOTO).stopped == "converged"
    limited = seg.kmeans(PHOTO, max_iterations=2)
    assert (limited.stopped, limited.details["iterations"]) == ("iteration limit", 2)
    late = seg.kmeans(PHOTO, deadline=iter([False, False, True]).__next__)
    assert late.stopped == "deadline"
    np.testing.assert_array_equal(late.labels, limited.labels)


@pytest.mark.parametrize(
    "start", [[], 3, "abc", [1, 2, 3], [[1, 2]], [[1, 2, np.nan]], [[1], [2, 3]], np.ones((257, 3))]
)
def test_a_bad_start_is_refused_by_name(start):
    with pytest.raises(seg.InputError, match="start must"):
        seg.kmeans(PHOTO, start=start)


def test_a_grey_start_may_be_a_plain_list():
    result = seg.kmeans(np.array([[0, 2, 10, 12]], np.uint8), start=[0, 2])
    assert result.details["centres"] == [[1], [11]]


@pytest.mark.parametrize("distance", ["euclidean", "manhattan"])
def test_the_trace_plays_from_the_start_to_the_result(distance):
    result = seg.kmeans(sample("coffee", (300, 200)), distance=distance, trace=True)
    trace, stride = result.trace, result.trace["stride"]
    assert trace["iterations"][[0, -1]].tolist() == [0, result.details["iterations"]]
    np.testing.assert_array_equal(trace["labels"][-1], result.labels[::stride, ::stride])
    np.testing.assert_allclose(trace["centres"][-1], result.details["centres"], rtol=1e-6)
    assert (np.diff(trace["objective"]) <= 0).all()
    assert trace["objective"][-1] == pytest.approx(result.details["objective"])
    gaps = np.abs(trace["points"][:, :, None] - trace["centres"][0])
    costs = (gaps ** (1 if distance == "manhattan" else 2)).sum(axis=3)
    chosen = np.take_along_axis(costs, trace["labels"][0][..., None].astype(int), axis=2)
    np.testing.assert_array_equal(chosen[..., 0], costs.min(axis=2))
    assert sum(np.asarray(part).nbytes for part in trace.values()) < 800_000
