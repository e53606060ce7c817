"""What a worker does for REST: run the method, and encode the reply away from the event loop."""

from collections.abc import Mapping
from typing import Any, Literal

from segmentation.compiler.compile_clock import compile_clock
from segmentation.spec.clock import Deadline

from ..images.arrays import as_png
from ..images.decoded import DecodedImage
from ..images.label_maps import as_npy, for_rest
from ..run_method import Call, run_method

Format = Literal["json", "png", "npy", "trace"]


def segment(
    call: Call, form: Format, image: DecodedImage, *, deadline: Deadline
) -> tuple[dict[str, Any], bytes]:
    """A few facts about the result, and the reply's body."""
    started = compile_clock.cpu_time()
    image, _, result = run_method(call, image, deadline)
    timings = own_timings(result.timings, compile_clock.cpu_time() - started)
    facts = image.facts | {
        "count": result.count,
        "seconds": sum(timings.values()),
        "stopped": result.stopped,
    }
    if form == "png":
        return facts, as_png(result.mean_colours(image.pixels))
    if form == "npy":
        return facts, as_npy(result.labels)
    fields: dict[str, Any] = {
        "method": call.name,
        **facts,
        "timings": timings,
        "details": result.details,
    }
    if form == "trace":
        fields |= {"trace": result.trace, "arrays": result.arrays}
    return facts, for_rest(fields, result.labels)


def own_timings(timings: Mapping[str, float], cpu_seconds: float) -> dict[str, float]:
    """Workers give way to the live view. Time spent waiting for a core is not the method's."""
    elapsed = sum(timings.values())
    share = cpu_seconds / elapsed if 0 < cpu_seconds < elapsed else 1
    return {stage: seconds * share for stage, seconds in timings.items()}
