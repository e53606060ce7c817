import numpy as np
import pytest

import segmentation as seg
from tests.pictures import sample

SCENE = sample("astronaut", (160, 140))


def noisy(picture, seed, deviation=2):
    noise = np.random.default_rng(seed).normal(0, deviation, picture.shape)
    return (picture + noise).round().clip(0, 255).astype(np.uint8)


def assert_plain(result, frame, **parameters):
    np.testing.assert_array_equal(result.labels, seg.felzenszwalb(frame, **parameters).labels)


def test_a_plain_stream_gives_the_plain_result_and_keeps_none_of_it():
    stream = seg.FelzenszwalbStream()
    frames = [SCENE, SCENE[:50, :70, 0], sample("cat", (200, 150)), SCENE[:1], SCENE / 255]
    for frame, result in [(frame, stream.segment(frame, k=200)) for frame in frames]:
        assert_plain(result, frame, k=200)


def test_a_still_reuses_its_sorted_edges_until_sigma_changes():
    picture = SCENE.copy()
    still = seg.FelzenszwalbStill(picture)
    picture[:] = 0
    for parameters, sorts in [
        ({}, True),
        ({"k": 40}, False),
        ({"k": 0, "min_size": 3}, False),
        ({"sigma": 2}, True),
        ({"sigma": 2, "k": 900}, False),
    ]:
        result = still.segment(**parameters)
        seg.FelzenszwalbStream().segment(picture)  # Overwrites the thread's scratch.
        assert_plain(result, SCENE, **parameters)
        assert ("sort" in result.timings) == sorts


def test_parameters_are_checked():
    with pytest.raises(seg.InputError, match="sigma"):
        seg.FelzenszwalbStream().segment(SCENE, sigma=-1)
    with pytest.raises(seg.InputError, match="min_size"):
        seg.FelzenszwalbStill(SCENE).segment(min_size=0.5)


def test_steady_regions_hold_still_under_noise():
    def restlessness(stream):
        results = [stream.segment(noisy(SCENE, seed)) for seed in range(12)]
        return 1 - seg.metrics.covering(results[-1].labels, [results[-2].labels])

    plain = restlessness(seg.FelzenszwalbStream())
    assert restlessness(seg.FelzenszwalbStream(steady=True)) < plain / 5


@pytest.mark.parametrize(
    ("frame", "parameters"),
    [
        (sample("coffee", (160, 140)), {}),
        (SCENE[:100], {}),
        (SCENE[..., 0], {}),
        (SCENE, {"k": 301}),
        (SCENE, {"sigma": 0.9}),
        (SCENE, {"min_size": 51}),
    ],
    ids=["cut", "size", "grey", "k", "sigma", "min_size"],
)
def test_after_a_cut_or_any_change_a_steady_frame_is_plain(frame, parameters):
    stream = seg.FelzenszwalbStream(steady=True)
    for seed in range(4):
        stream.segment(noisy(SCENE, seed))
    assert_plain(stream.segment(frame, **parameters), frame, **parameters)


def square_at(left):
    frame = np.full((60, 120, 3), 110, np.uint8)
    frame[20:40, left : left + 20] = 170, 130, 90
    return frame


@pytest.mark.parametrize("deviation", [0, 1])
def test_a_moving_region_keeps_its_identity_and_leaves_no_ghost(deviation):
    stream, followed = seg.FelzenszwalbStream(steady=True), set()
    for left in range(100, -1, -2):
        result = stream.segment(noisy(square_at(left), left, deviation))
        ids = result.details["ids"]
        assert len(set(ids)) == len(ids) == result.count
        followed.add(ids[result.labels[30, left + 10]])
    assert len(followed) == 1
    for seed in range(3):
        result = stream.segment(noisy(square_at(120), seed, deviation))
    assert result.count == 1


def test_the_region_count_does_not_creep():
    wide, stream = sample("coffee", (120, 64)), seg.FelzenszwalbStream(steady=True)
    lefts = (12 + 12 * np.sin(np.arange(2000) * np.pi / 100)).astype(int)
    frames = (noisy(wide[:, left : left + 96], seed) for seed, left in enumerate(lefts))
    counts = [stream.segment(frame, k=150, min_size=20).count for frame in frames]
    assert np.mean(counts[-200:]) == pytest.approx(np.mean(counts[:200]), rel=0.1)


def test_the_callers_labels_are_not_the_streams_memory():
    streams = [seg.FelzenszwalbStream(steady=True) for _ in range(2)]
    streams[0].segment(SCENE).labels[:] = 0
    streams[1].segment(SCENE)
    first, second = (stream.segment(noisy(SCENE, 0)) for stream in streams)
    np.testing.assert_array_equal(first.labels, second.labels)
