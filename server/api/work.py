"""What workers do for the REST routes. Replies are encoded here too, away from the event loop."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal

import numpy as np
import pydantic_core
from numpy.typing import NDArray
from PIL import Image

from segmentation import Result
from segmentation.catalog import METHODS
from segmentation.compiler.compile_clock import compile_clock
from segmentation.core.labels import run_lengths
from segmentation.spec.method import Method
from segmentation.spec.parameters import Choice, Flag

from ..array_files import as_npy, as_png
from ..picture import Picture
from ..samples import SAMPLES
from ..traces import to_json

Format = Literal["json", "png", "npy", "trace"]


def segment(
    name: str,
    picture: Picture,
    max_pixels: int,
    parameters: Mapping[str, Any],
    form: Format,
    *,
    deadline: Callable[[], bool],
) -> tuple[dict[str, Any], bytes]:
    """A few facts about the result, and the reply's body."""
    method, picture = METHODS[name], picture.shrunk(max_pixels)
    moved = moved_parameters(method, parameters, picture)
    started = _cpu_time()
    result = method.function(picture.pixels, **moved, deadline=deadline, trace=form == "trace")
    timings = own_timings(result.timings, _cpu_time() - started)
    facts = picture.sizes | {
        "count": result.count,
        "seconds": sum(timings.values()),
        "stopped": result.stopped,
    }
    if form == "png":
        return facts, as_png(result.mean_colours(picture.pixels))
    if form == "npy":
        return facts, as_npy(result.labels)
    fields = {"method": name, **facts, "timings": timings, "details": result.details}
    if form == "trace":
        fields |= {"trace": result.trace, "arrays": result.arrays}
    return facts, b"".join(_with_labels(fields, result))


def _cpu_time() -> float:
    return compile_clock.cpu_time()


def own_timings(timings: Mapping[str, float], cpu_seconds: float) -> dict[str, float]:
    """Workers give way to the live view. Time spent waiting for a core is not the method's."""
    elapsed = sum(timings.values())
    share = cpu_seconds / elapsed if 0 < cpu_seconds < elapsed else 1
    return {stage: seconds * share for stage, seconds in timings.items()}


def moved_parameters(
    method: Method, parameters: Mapping[str, Any], picture: Picture
) -> dict[str, Any]:
    """Checked parameters, with seeds and strokes taken from input pixels to the picture's own."""
    shapes = (picture.input_height, picture.input_width), (picture.height, picture.width)
    return {
        name: None if value is None else method.parameters[name].moved(name, value, *shapes)
        for name, value in parameters.items()
    }


def _with_labels(fields: dict[str, Any], result: Result) -> Iterator[bytes]:
    values, lengths = run_lengths(result.labels)
    yield to_json(fields).removesuffix(b"}") + b',"labels":{"values":['
    yield from _numbers(values)
    yield b'],"lengths":['
    yield from _numbers(lengths)
    yield b"]}}"


def _numbers(array: NDArray[np.int32], batch: int = 2**16) -> Iterator[bytes]:
    """In batches, since millions of runs as one Python list would outweigh the method itself."""
    for start in range(0, len(array), batch):
        text = pydantic_core.to_json(array[start : start + batch].tolist())
        yield (b"," if start else b"") + text[1:-1]


def rehearse(name: str, *, deadline: Callable[[], bool] = lambda: False) -> None:
    """Take a method down each of its paths on a small photo, which compiles or loads them all."""
    method = METHODS[name]
    with Image.open(SAMPLES["coffee"].path) as photo:
        colour = Picture(np.asarray(photo), *photo.size).shrunk(48 * 32)
    grey = Picture(colour.pixels[..., 1], colour.input_width, colour.input_height)
    budget = colour.width * colour.height
    segment(name, colour, budget, {}, "trace", deadline=deadline)
    for picture in (colour, grey):
        segment(name, picture, budget, {}, "png", deadline=deadline)
    for key, parameter in method.parameters.items():
        flags = (False, True) if isinstance(parameter, Flag) else ()
        for option in parameter.options if isinstance(parameter, Choice) else flags:
            if option != method.defaults[key]:
                segment(name, colour, budget, {key: option}, "json", deadline=deadline)
