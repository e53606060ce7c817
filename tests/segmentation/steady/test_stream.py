import numpy as np
import pytest

import segmentation as seg
from segmentation.core.image import as_pixels
from segmentation.spec.clock import Stopwatch
from segmentation.steady.frames import as_rgb, denoise
from segmentation.steady.motion import camera_shift
from segmentation.steady.stream import REFRESH, SteadyStream
from tests.pictures import sample

SCENE = sample("astronaut", (160, 140))


def noisy(image, seed, deviation=2):
    noise = np.random.default_rng(seed).normal(0, deviation, image.shape)
    return (image + noise).round().clip(0, 255).astype(np.uint8)


def run(frames, steady=True, **parameters):
    stream = seg.FelzenszwalbStream(steady)
    return [stream.segment(frame, **parameters) for frame in frames]


def panned(count, step=(0, 3)):
    wide = sample("coffee", (400, 240))
    return [noisy(wide[step[0] * at :, step[1] * at :][:200, :300], at) for at in range(count)]


def square_at(left, ground=110):
    frame = np.full((60, 120, 3), ground, np.uint8)
    frame[20:40, left : left + 20] = 190, 130, 60
    return frame


def test_regions_hold_still_under_noise():
    frames = [noisy(SCENE, seed) for seed in range(REFRESH + 4)]
    plain, steady = (
        seg.metrics.flicker(frames, map(seg.Result.mean_colours, run(frames, steady), frames))
        for steady in (False, True)
    )
    assert steady.share < plain.share / 10


def test_a_paused_video_keeps_exactly_the_methods_labels():
    for result in run([SCENE] * (REFRESH + 2)):
        np.testing.assert_array_equal(result.labels, seg.felzenszwalb(SCENE).labels)


@pytest.mark.parametrize(
    ("frame", "parameters", "keeps_ids"),
    [
        (sample("coffee", (160, 140)), {}, False),
        (SCENE[:100], {}, False),
        (SCENE[..., 0], {}, True),
        (SCENE, {"k": 301}, True),
        (SCENE, {"sigma": 0.9}, True),
        (SCENE, {"min_size": 51}, True),
    ],
    ids=["cut", "size", "grey", "k", "sigma", "min_size"],
)
def test_after_a_cut_or_any_change_the_frame_is_plain(frame, parameters, keeps_ids):
    stream = seg.FelzenszwalbStream(steady=True)
    *_, before = [stream.segment(noisy(SCENE, seed)) for seed in range(4)]
    after = stream.segment(frame, **parameters)
    np.testing.assert_array_equal(after.labels, seg.felzenszwalb(frame, **parameters).labels)
    assert bool(set(before.details["ids"]) & set(after.details["ids"])) == keeps_ids


@pytest.mark.parametrize("deviation", [0, 1])
@pytest.mark.parametrize("speed", [1, 7])
def test_a_moving_object_keeps_its_identity_and_leaves_no_trail(speed, deviation):
    lefts = [*range(95, 4, -speed), 120]
    *results, last = run(noisy(square_at(left), left, deviation) for left in lefts)
    followed = set()
    for left, result in zip(lefts, results, strict=False):
        label = result.labels[30, left + 10]
        followed.add(result.details["ids"][label])
        assert (result.labels[22:38, left + 2 : left + 18] == label).all()
        assert (result.labels[:, left + 24 :] == result.labels[0, 0]).all()
    assert len(followed) == 1
    assert last.count == 1


def test_only_the_surroundings_of_a_change_are_segmented_again():
    areas, stream = [], SteadyStream()

    def propose(pixels):
        areas.append(pixels[..., 0].size)
        return seg.felzenszwalb(pixels)

    touched = SCENE.copy()
    touched[70:78, 70:78] = 0, 255, 0
    for frame in (SCENE, noisy(SCENE, 0), touched):
        result = stream.segment(as_pixels(frame), propose, None, Stopwatch(), 50, context=8)
    assert areas == [160 * 140, 32 * 32]
    assert result.mean_colours(touched)[74, 74, 1] > 200


@pytest.mark.parametrize("step", [(0, 0), (0, 3), (2, 1), (11, 14)])
def test_the_cameras_motion_is_found(step):
    before, now = (denoise(as_rgb(frame)) for frame in panned(2, step))
    assert camera_shift(before, now) == (-step[0], -step[1])


def test_a_moving_object_is_not_taken_for_the_camera():
    before, now = SCENE.copy(), SCENE.copy()
    before[40:90, 40:90] = now[40:90, 44:94] = sample("cat", (50, 50))
    assert camera_shift(before, now) == (0, 0)


def test_regions_keep_their_identities_through_a_pan():
    first, *_, last = run(panned(11))
    assert np.isin(first.details["ids"], last.details["ids"]).mean() > 0.7
    before, after = (np.take(each.details["ids"], each.labels) for each in (first, last))
    assert (before[:, 30:] == after[:, :-30]).mean() > 0.9


@pytest.mark.parametrize(
    "parameters", [{}, {"k": 0, "min_size": 0}, {"sigma": 9, "k": 5000, "min_size": 900}]
)
def test_labels_are_connected_large_enough_in_raster_order_and_repeatable(parameters):
    frames = panned(REFRESH + 1, (1, 2))
    for result, again in zip(*(run(frames, **parameters) for _ in range(2)), strict=True):
        np.testing.assert_array_equal(result.labels, again.labels)
        np.testing.assert_array_equal(result.labels, result.connected().labels)
        assert np.bincount(result.labels.flat).min() >= parameters.get("min_size", 50)
        assert result.details == again.details
        assert len(set(result.details["ids"])) == result.count == result.labels.max() + 1


@pytest.mark.parametrize("shape", [(1, 1), (1, 40), (40, 1, 3), (3, 5, 3), (17, 33), (32, 48)])
@pytest.mark.parametrize("scale", [np.uint8(1), np.uint16(257), 1 / 255])
def test_any_size_and_kind_of_frame_serves(shape, scale):
    random = np.random.default_rng(0)
    frames = [(random.random(shape) < 0.2) * np.uint8(255) * scale for _ in range(REFRESH + 2)]
    for result in run(frames, min_size=2):
        assert result.labels.shape == shape[:2]
        assert result.count == result.labels.max() + 1


def test_the_region_count_does_not_creep():
    wide = sample("coffee", (120, 64))
    lefts = (12 + 12 * np.sin(np.arange(1000) * np.pi / 50)).astype(int)
    frames = (noisy(wide[:, left : left + 96], seed) for seed, left in enumerate(lefts))
    counts = [result.count for result in run(frames, k=150, min_size=20)]
    assert np.mean(counts[-200:]) == pytest.approx(np.mean(counts[100:300]), rel=0.15)


def test_a_frame_that_meets_its_deadline_leaves_nothing_unfinished_behind():
    stream, (first, second) = seg.FelzenszwalbStream(steady=True), map(square_at, (10, 60))
    assert stream.segment(first, deadline=0).stopped == "deadline"
    whole = stream.segment(first)
    np.testing.assert_array_equal(whole.labels, seg.felzenszwalb(first).labels)
    late = stream.segment(second, deadline=0)
    assert (late.stopped, late.count) == ("deadline", whole.count)
    assert stream.segment(second).mean_colours(second)[30, 70, 0] > 180


def test_the_callers_arrays_are_not_the_streams_memory():
    streams, frame = [seg.FelzenszwalbStream(steady=True) for _ in range(2)], SCENE.copy()
    streams[0].segment(frame).labels[:] = frame[:] = 0
    streams[1].segment(SCENE)
    first, second = (stream.segment(noisy(SCENE, 0)) for stream in streams)
    np.testing.assert_array_equal(first.labels, second.labels)
    assert streams[0].nbytes == pytest.approx(10 * first.labels.size, rel=0.05)


def test_the_table_of_regions_has_ids_only_for_a_steady_result():
    *_, result = run(frames := panned(6))
    assert result.regions(frames[-1])["id"].tolist() == result.details["ids"]
    assert "id" not in seg.felzenszwalb(SCENE).regions(SCENE).dtype.names
