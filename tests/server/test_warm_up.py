import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from numba.core import event

from segmentation import FelzenszwalbStream
from segmentation.catalog import METHODS
from server.export.reply import segment
from server.images.decoded import DecodedImage
from server.run_method import Call
from server.warm_up import WARM_UPS
from tests.pictures import sample


@pytest.mark.parametrize("name", METHODS)
def test_a_warm_up_leaves_nothing_to_compile_for_a_camera_frame(name):
    WARM_UPS[name].call(deadline=None)
    frame = DecodedImage(sample("astronaut", (640, 480)), 640, 480)
    with event.install_recorder("numba:compiler_lock") as recorder:
        segment(Call(name, max_pixels=METHODS[name].pixel_budget), "json", frame, deadline=None)
    assert not recorder.buffer


def test_a_warm_up_leaves_nothing_to_compile_for_a_steady_stream():
    WARM_UPS["steady"].call(deadline=None)
    stream, scene = FelzenszwalbStream(steady=True), sample("astronaut", (200, 120))
    with event.install_recorder("numba:compiler_lock") as recorder:
        for left in range(0, 42, 3):
            stream.segment(scene[:, left : left + 160])
    assert not recorder.buffer


def test_a_worker_finds_every_warmed_kernel_in_the_cache():
    script = """
from numba.core import event
from server.warm_up import WARM_UPS
with event.install_recorder("numba:compile") as recorder:
    for job in WARM_UPS.values():
        job.call(deadline=None)
print(*{each.data["dispatcher"].__name__ for _, each in recorder.buffer})
"""
    run = partial(subprocess.check_output, cwd=Path(__file__).parents[2], text=True)
    first = run([sys.executable, "-c", script]).split()
    assert not first or not run([sys.executable, "-c", script]).split()
