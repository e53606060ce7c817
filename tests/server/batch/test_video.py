import csv
import io
import signal
import subprocess
import sys
import time
import tracemalloc
import zipfile
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

import segmentation as seg
from server.cli import commands
from server.images.video import Clip
from tests.pictures import sample

CHECKOUT = Path(__file__).parents[3]
SCENE = sample("coffee", (96, 64))
TICK = Fraction(1, 1000)


@pytest.fixture(autouse=True)
def in_a_folder_with_a_clip(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("a.mkv")


def scenes(count):
    """A blue square that crosses a photo."""
    for number in range(count):
        frame, left = SCENE.copy(), 2 * number % 80
        frame[40:56, left : left + 16] = 30, 60, 240
        yield frame


def write(name, frames=None, times=None, sound=None, prepare=None, codec="ffv1", **options):
    """Lossless by default. `times` are in milliseconds; `sound` names the codec of a tone."""
    frames = list(scenes(8) if frames is None else frames)
    times = times or range(0, 40 * len(frames), 40)
    with av.open(name, "w", options=options) as file:
        video = file.add_stream(codec, 25)
        video.height, video.width, _ = frames[0].shape
        video.pix_fmt = "bgr0" if codec == "ffv1" else "yuv420p"
        video.codec_context.time_base = TICK
        if prepare:
            prepare(video)
        if sound:
            track = file.add_stream(sound, 44_100, layout="mono")
            tone = np.sin(np.arange(44.1 * (times[-1] + 40)) * 2 * np.pi * 440 / 44_100) / 2
            samples = av.AudioFrame.from_ndarray(np.float32([tone]), "flt", "mono")
            samples.rate, samples.pts = 44_100, round(44.1 * times[0])
            file.mux([*track.encode(samples), *track.encode()])
        for pixels, start in zip(frames, times, strict=True):
            frame = av.VideoFrame.from_ndarray(pixels, "rgb24")
            frame.pts, frame.time_base = start, TICK
            file.mux(video.encode(frame))
        file.mux(video.encode())


def read(name):
    """The frames, and their times in milliseconds."""
    with av.open(name) as file:
        frames = list(file.decode(video=0))
        pixels = np.array([frame.to_ndarray(format="rgb24") for frame in frames])
        return pixels, [round(1000 * frame.time) for frame in frames]


def segment(*words, status=0):
    run = CliRunner(env={"COLUMNS": "200"}).invoke(commands, ["segment", *words])
    assert run.exit_code == status, run.output
    return run.output


def files():
    return sorted(path.as_posix() for path in Path().rglob("*") if path.is_file())


def steady_results(count=8):
    stream = seg.FelzenszwalbStream(steady=True)
    return [stream.segment(frame) for frame in scenes(count)]


def test_every_format_holds_what_a_steady_stream_gives():
    forms = ("mean", "distinct", "boundaries", "wipe", "csv", "npy", "png16")
    assert "Wrote 7 files" in segment("a.mkv", "-o", "out", *(f"--format={each}" for each in forms))
    results = steady_results()
    ids = [np.take(result.details["ids"], result.labels) for result in results]
    np.testing.assert_array_equal(np.load("out/a-ids.npy"), ids)
    with zipfile.ZipFile("out/a-ids.zip") as archive:
        maps = [Image.open(io.BytesIO(archive.read(name))) for name in archive.namelist()]
        np.testing.assert_array_equal(maps, ids)

    means = list(map(seg.Result.mean_colours, results, scenes(8)))
    for view, wanted in [("mean", means), ("distinct", [r.distinct_colours() for r in results])]:
        assert np.median(abs(read(f"out/a-{view}.mp4")[0] - np.array(wanted, int))) <= 3

    rows = list(csv.DictReader(Path("out/a-tracks.csv").read_text().splitlines()))
    assert len(rows) == sum(result.count for result in results)
    square = [row for row in rows if int(row["id"]) == ids[0][48, 8]]
    assert [float(row["seconds"]) for row in square] == pytest.approx(np.arange(8) / 25)
    columns = [float(row["centroid_column"]) for row in square]
    assert columns == pytest.approx(7.5 + 2 * np.arange(8), abs=1)


@pytest.mark.parametrize(
    ("flags", "method"), [(["--no-steady"], seg.felzenszwalb), (["-m", "otsu"], seg.otsu)]
)
def test_without_steady_the_regions_are_exactly_the_methods(flags, method):
    segment("a.mkv", "-o", "ids.npy", *flags)
    for ids, frame in zip(np.load("ids.npy"), scenes(8), strict=True):
        assert seg.metrics.covering(ids, method(frame).labels) == 1


def test_another_method_can_be_steadied():
    noise = np.random.default_rng(0).normal(0, 3, (6, *SCENE.shape))
    write("noisy.mkv", (SCENE + noise).clip(0, 255).astype(np.uint8))
    changes = []
    for flag in ("--no-steady", "--steady"):
        segment("noisy.mkv", "-o", "ids.npy", "-m", "watershed", flag, "--force")
        changes.append(np.count_nonzero(np.diff(np.load("ids.npy"), axis=0)))
    assert changes[1] < changes[0] / 2


@pytest.mark.parametrize("suffix", ["mp4", "mov", "mkv", "webm"])
def test_a_variable_rate_and_odd_sides_are_kept(suffix):
    times = [0, 10, 50, 400, 417, 1300]
    write("odd.mkv", [frame[:63, :95].copy() for frame in scenes(6)], times)
    segment("odd.mkv", "-o", f"out.{suffix}")
    frames, found = read(f"out.{suffix}")
    assert (frames.shape, found) == ((6, 64, 96, 3), times)


def test_reordered_frames_in_an_avi_file_keep_an_even_rate():
    write("b.avi", codec="libx264")
    segment("b.avi", "-o", "out.mp4")
    assert set(np.diff(read("out.mp4")[1])) == {40}


@pytest.mark.skipif(not hasattr(av.VideoStream, "set_display_rotation"), reason="an older PyAV")
@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("turns", range(4))
def test_frames_are_upright(turns, mirrored):
    write("phone.mp4", prepare=lambda video: video.set_display_rotation(90 * turns, hflip=mirrored))
    clip = Clip(Path("phone.mp4"), 10**6, with_sound=False)
    first, *_ = clip.read()
    clip.close()
    upright = np.rot90(next(scenes(1)), turns)
    np.testing.assert_array_equal(first.image.pixels, upright[:, ::-1] if mirrored else upright)


def test_wide_pixels_are_made_square_and_frames_may_be_shrunk():
    def widen(video):
        video.codec_context.sample_aspect_ratio = Fraction(2)

    write("wide.mp4", prepare=widen, codec="libx264")
    assert "from 192 × 64 to 96 × 32" in segment("wide.mp4", "-o", "a.npy", "--max-pixels", "3072")
    assert np.load("a.npy").shape == (8, 32, 96)


@pytest.mark.parametrize(
    ("source", "codec", "output"),
    [
        ("b.mp4", "aac", "mp4"),
        ("b.mp4", "aac", "webm"),
        ("b.mov", "pcm_s16le", "mp4"),
        ("b.mts", "aac", "mkv"),
    ],
)
def test_the_sound_is_kept_in_step(source, codec, output):
    late = 5000 * source.endswith("mts")
    write(source, scenes(25), range(late, late + 1000, 40), sound=codec, codec="libx264")
    segment(source, "-o", f"out.{output}")
    with av.open(f"out.{output}") as file:
        frames = list(file.decode(audio=0))
    tone, rate = np.concatenate([frame.to_ndarray()[0] for frame in frames]), frames[0].rate
    assert frames[0].time == pytest.approx(read(f"out.{output}")[1][0] / 1000, abs=0.03)
    assert len(tone) / rate >= 0.98
    assert abs(np.fft.rfft(tone)).argmax() * rate / len(tone) == pytest.approx(440, abs=2)


def test_each_view_has_the_sound_unless_it_is_turned_off():
    write("b.mp4", sound="aac", codec="libx264")
    segment("b.mp4", "-o", ".", "--format", "mean", "--format", "wipe")
    segment("b.mp4", "-o", "silent.mp4", "--no-sound")
    sounds = []
    for name in ("b", "b-mean", "b-wipe", "silent"):
        with av.open(f"{name}.mp4") as file:
            packets = (packet for packet in file.demux() if packet.stream.type == "audio")
            sounds.append([(packet.pts, bytes(packet)) for packet in packets])
    assert sounds[0] == sounds[1] == sounds[2] != sounds[3] == []


def scrambled(data):
    middle = len(data) * 2 // 3
    return data[:middle] + np.random.default_rng(0).bytes(900) + data[middle + 900 :]


@pytest.mark.parametrize(
    ("name", "options", "harm", "words"),
    [
        ("b.mp4", {}, lambda _: b"", "not a video"),
        ("b.mp4", {}, lambda _: b"ffconcat version 1.0\nfile a.mkv\n", "not a video"),
        ("b.mp4", {}, lambda data: data[: len(data) // 2], "damaged or unfinished"),
        ("b.mp4", {"movflags": "faststart"}, lambda data: data[: len(data) * 2 // 3], "damaged"),
        ("b.mkv", {}, lambda data: data[: len(data) * 2 // 3], "cut short"),
        ("b.mp4", {}, scrambled, "damaged, about"),
    ],
)
def test_a_damaged_clip_is_named_and_leaves_nothing(name, options, harm, words):
    write(name, scenes(100), codec="libx264", **options)
    Path(name).write_bytes(harm(Path(name).read_bytes()))
    told = segment(name, "a.mkv", "-o", "out", status=1)
    assert told.startswith(f"{name}: ")
    assert words in told
    assert files() == ["a.mkv", name, "out/a-mean.mp4"]


@pytest.mark.parametrize(
    ("words", "status", "told"),
    [
        ("a.mkv -o a.mkv --force", 1, "never overwritten"),
        ("a.mkv -o old.mp4", 1, "Pass --force"),
        ("gone.mp4 -o out.mp4", 1, "No such file"),
        ("a.mkv -o out.png", 2, "a file ending in .mp4"),
        ("a.mkv -o out.mp4 --format csv", 2, "writes a .csv file"),
        ("a.mkv -o out --format python", 2, "no --format python"),
        ("a.mkv old.mp4 -o out.mp4", 2, "name a folder"),
        ("a.mkv a.png -o out", 2, "a command of its own"),
        ("a.png -o out --steady", 2, "is for videos"),
    ],
)
def test_a_wrong_request_changes_nothing(words, status, told):
    Path("old.mp4").write_bytes(b"mine")
    assert told in segment(*words.split(), status=status)
    assert (files(), Path("old.mp4").read_bytes()) == (["a.mkv", "old.mp4"], b"mine")


def test_memory_does_not_grow_with_the_clip():
    peaks = []
    for count in (30, 30, 300):  # The first run loads the kernels.
        write("b.mkv", scenes(count))
        tracemalloc.start()
        segment("b.mkv", "-o", "out", "--format=mean", "--format=npy", "--format=csv", "--force")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] - peaks[1] < 30 * SCENE.nbytes


@pytest.mark.skipif(sys.platform == "win32", reason="signals")
def test_an_interrupt_leaves_the_old_file_and_no_other():
    write("long.mkv", scenes(600))
    Path("ids.npy").write_bytes(b"mine")
    source, output = (str(Path(name).resolve()) for name in ("long.mkv", "ids.npy"))
    words = [sys.executable, "-m", "server", "segment", source, "-o", output, "--force"]
    with subprocess.Popen(words, cwd=CHECKOUT, stderr=subprocess.PIPE, text=True) as run:
        while not any(path.stat().st_size for path in Path().glob(".segscope-*")):
            assert run.poll() is None
            time.sleep(0.01)
        run.send_signal(signal.SIGTERM)
        assert "Interrupted" in run.communicate()[1]
    assert run.returncode == 130
    assert (files(), Path("ids.npy").read_bytes()) == (["a.mkv", "ids.npy", "long.mkv"], b"mine")
