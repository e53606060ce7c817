"""`result.enlarged` on a 12 MP photo, from each method's result at the page's working size."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from benchmarks.pictures import photos
from benchmarks.report import Row, run_as_command
from benchmarks.timing import race
from segmentation.catalog import METHODS
from server.images.decoded import DecodedImage
from server.run_method import Call, run_method
from server.settings import Settings


def measure(data: Path | None) -> Iterable[Row]:
    large = photos(data, 2, (4000, 3000))
    for name, method in METHODS.items():
        call, seconds = (
            Call(name, max_pixels=min(method.pixel_budget, Settings().working_pixels)),
            [],
        )
        for photo in large:
            result = run_method(call, DecodedImage(photo, 4000, 3000)).result
            seconds += race(partial(result.enlarged, photo), repeats=2)
        yield Row(f"Enlarging {method.title} to 12 MP", max(seconds), "s", at_most=0.5)


if __name__ == "__main__":
    run_as_command(measure)
