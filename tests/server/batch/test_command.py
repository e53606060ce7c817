import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

import segmentation as seg
from segmentation.catalog import METHODS
from server.cli import commands
from server.export.writers import WRITERS
from server.images.decode import decode
from tests.exports import opened, phone_photo, reproduce
from tests.pictures import sample

CHECKOUT = Path(__file__).parents[3]
PHOTO = sample("coffee", (60, 40))


@pytest.fixture(autouse=True)
def in_a_folder_with_a_photo(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save("a.png")


def save(name, pixels=PHOTO):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels).save(name)


def segment(*words, status=0):
    run = CliRunner(env={"COLUMNS": "200"}).invoke(commands, ["segment", *words])
    assert run.exit_code == status, run.output
    return run.output


def files(folder="out"):
    found = (path for path in Path(folder).rglob("*") if path.is_file())
    return sorted(path.relative_to(folder).as_posix() for path in found)


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
def test_every_method_takes_its_defaults_as_flags_and_equals_the_library(method):
    flags = []
    for name, value in method.defaults.items():
        flag = name.replace("_", "-")
        if isinstance(value, bool):
            flags.append(f"--{flag}" if value else f"--no-{flag}")
        elif value is not None:
            flags.append(f"--{flag}={value}")
    segment("a.png", *flags, "-o", "a.npy", "--method", method.name)
    np.testing.assert_array_equal(np.load("a.npy"), method.function(PHOTO).labels)
    assert method.title in segment("-m", method.name.replace("_", "-"), "--help")


def test_every_format_of_a_phone_photo(tmp_path):
    Path("b.jpg").write_bytes(phone_photo(PHOTO))
    formats = [f"--format={form}" for form in WRITERS]
    segment("b.jpg", "-o", "out", "-m", "kmeans", "--clusters", "3", "--connected", *formats)
    assert files() == sorted(f"b{writer.ending}" for writer in WRITERS.values())
    upright = decode(Path("b.jpg").read_bytes()).pixels
    result = seg.kmeans(upright, 3).connected()
    assert upright.shape == PHOTO.shape
    np.testing.assert_array_equal(np.load("out/b-labels.npy"), result.labels)
    mean = opened(Path("out/b-mean.png").read_bytes())
    np.testing.assert_array_equal(mean, result.mean_colours(upright))
    again = reproduce(Path("out/b-python.zip").read_bytes(), tmp_path / "again")["result"]
    assert again.count == result.count


def test_nothing_is_shrunk_unless_asked_and_then_it_is_said():
    save("large.png", np.zeros((1000, 1000), np.uint8))
    segment("large.png", "-o", "large.npy", "-m", "kmeans")
    assert np.load("large.npy").shape == (1000, 1000)
    points = ["-m", "belief_propagation", "--points", "[[0, 0], [39, 59]]"]
    said = segment("a.png", "-o", "a.npy", "--max-pixels", "600", *points)
    assert "a.png: Shrunk from 60 × 40 to 30 × 20." in said
    assert np.load("a.npy").shape == (20, 30)


def test_a_deadline_is_reported_and_gives_no_script():
    formats = ["--format=npy", "--format=python"]
    said = segment("a.png", "-o", "out", "-m", "kmeans", "--deadline=0", *formats, status=1)
    assert "Stopped at the deadline" in said
    assert files() == ["a-labels.npy"]


def test_bad_files_are_named_and_the_rest_are_done():
    save("in/deep/good.JPG")
    save("in/.thumbnails/hidden.png")
    Path("in/._good.JPG").write_bytes(b"a Mac's notes")
    Path("in/notes.txt").write_text("words")
    Path("in/[red]cut.png").write_bytes(Path("a.png").read_bytes()[:300])
    Path("in/empty\n.png").touch()
    Path("bare").mkdir()
    said = segment("in", "bare", "missing.png", "a.png", "-o", "out", status=1)
    assert files() == ["a-mean.png", "deep/good-mean.png"]
    for line in (
        "[red]cut.png: This PNG file is damaged",
        "empty\\n.png': The file is empty",
        "bare: This folder holds no pictures",
        "missing.png: No such file",
        "Wrote 2 files. Skipped 4, named above. Passed over 1 file",
    ):
        assert line in said


def test_nothing_is_overwritten_without_force():
    Path("out").mkdir()
    Path("out/a-mean.png").write_text("mine")
    assert "--force" in segment("a.png", "-o", "out", "--format=mean", "--format=csv", status=1)
    assert Path("out/a-mean.png").read_text() == "mine"
    assert files() == ["a-mean.png", "a-regions.csv"]
    segment("a.png", "-o", "out", "--force")
    assert opened(Path("out/a-mean.png").read_bytes()).shape == PHOTO.shape


def test_an_input_is_never_overwritten():
    before = Path("a.png").read_bytes()
    assert "is an input" in segment(
        "a.png", "-o", "../" + Path.cwd().name + "/a.png", "--force", status=1
    )
    assert Path("a.png").read_bytes() == before


@pytest.mark.parametrize("output", [".", "out"])
def test_a_second_run_does_not_take_results_for_pictures(output):
    segment(".", "-o", output)
    first = files(".")
    segment(".", "-o", output, "--force")
    assert files(".") == first


def test_no_two_inputs_share_an_output():
    names = ["x/p.png", "y/P.png", "x/q.png", "x/q.bmp", "x/q.png.png"]
    for name in names:
        save(name)
    segment("x", "y", "x/p.png", "-o", "out")
    stems = ["q.bmp", "q.png-2", "q.png", "x-p", "y-P"]
    assert files() == [f"{stem}-mean.png" for stem in stems]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("-o out --method sorcery", "not one of"),
        ("-o out --k -1", "k must be a number"),
        ("-o out --clusters 3", "No such option"),
        ("-o out -m belief_propagation --points 1,2", "not JSON"),
        ("-o out.jpg", "must be a folder, or a file ending in"),
        ("-o out.png --format csv", "writes a .csv file"),
        (". -o out.png", "name a folder"),
    ],
)
def test_a_wrong_command_does_nothing(words, cause):
    assert cause in segment("a.png", *words.split(), status=2)
    assert files(".") == ["a.png"]


def test_a_full_disk_leaves_the_old_file_and_no_other(monkeypatch):
    def fill_up(path, content):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    Path("a.npy").write_text("mine")
    monkeypatch.setattr(Path, "write_bytes", fill_up)
    assert "No space left" in segment("a.png", "-o", "a.npy", "--force", status=1)
    assert (files("."), Path("a.npy").read_text()) == (["a.npy", "a.png"], "mine")


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.posix
@pytest.mark.parametrize("interrupt", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_only_whole_files(interrupt):
    save("in/0.bmp", sample("coffee"))
    for number in range(1, 500):
        os.link("in/0.bmp", f"in/{number}.bmp")
    command = [sys.executable, "-m", "server", "segment", "in", "-o", "out", "--format=npy"]
    environment = os.environ | {"PYTHONPATH": str(CHECKOUT)}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None and not list(Path("out").glob("*.npy")):
            time.sleep(0.01)
        process.send_signal(interrupt)
        assert "Interrupted" in process.communicate()[1]
    assert process.returncode == 130
    assert 0 < len(files()) < 500
    assert {np.load(Path("out", name)).shape for name in files()} == {sample("coffee").shape[:2]}
