"""Each method's peak memory a pixel, beside the `bytes_per_pixel` that it declares. Linux only."""

import math
import multiprocessing
import re
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.pictures import Picture, photos, unusual_pictures
from benchmarks.report import Row, run_as_command
from segmentation.catalog import METHODS

_MOST_PIXELS = 4_000_000


def measure(data: Path | None) -> Iterator[Row]:
    """The worst of several kinds of image, at the method's pixel budget and at half of it."""
    # A process for each run, since a used heap has free room that hides part of the peak.
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as pool:
        for name, method in METHODS.items():
            peaks = {}
            for share in (1, 0.5):
                height = round(math.sqrt(share * min(method.pixel_budget, _MOST_PIXELS) / 1.5))
                size = (3 * height // 2, height)
                images = {"photo": photos(data, 1, size)[0]} | unusual_pictures(size)
                for kind, image in images.items():
                    case = f"{kind} at {size[0]}×{size[1]}"
                    peaks[case] = pool.submit(_peak_bytes_per_pixel, name, image).result()
            worst = max(peaks, key=peaks.__getitem__)
            what = f"{method.title}: peak memory"
            yield Row(what, peaks[worst], "bytes a pixel", worst, at_most=method.bytes_per_pixel)


def _peak_bytes_per_pixel(name: str, image: Picture) -> float:
    run = METHODS[name].function
    run(photos(None, 1, (48, 32))[0])  # Loads the kernels.
    Path("/proc/self/clear_refs").write_text("5")  # Resets the peak to the present size.
    before = _peak_resident_bytes()
    result = run(image)
    return (_peak_resident_bytes() - before) / result.labels.size


def _peak_resident_bytes() -> int:
    [kilobytes] = re.findall(r"VmHWM:\s+(\d+) kB", Path("/proc/self/status").read_text())
    return 1024 * int(kilobytes)


if __name__ == "__main__":
    run_as_command(measure)
