"""The one list of calls that compile, or load from the cache, every kernel that a reader meets."""

import io
from functools import partial

from PIL import Image

from segmentation.catalog import METHODS
from segmentation.spec.box import Box
from segmentation.spec.clock import Deadline
from segmentation.spec.parameters import Choice, Flag
from segmentation.spec.points import Points
from segmentation.spec.strokes import Strokes

from .export.reply import segment
from .figures.kit.registry import every_figure, run_figure
from .images.decoded import DecodedImage
from .images.samples import SAMPLES, sample_image
from .live.frames import segment_frame
from .live.session_cache import SessionCache
from .live.wire import Frame, Header
from .pool.job import Job
from .run_method import Call
from .settings import COMPARED_BY_DEFAULT

_STRETCHED = (0, 200)  # Any range but the usual one takes the kernels that a deep image does.
_PATHS: dict[type, tuple[object, ...]] = {
    Flag: (False, True),
    Box: ((4, 4, 300, 400),),
    Points: ([(100, 100)], [(100, 100), (200, 300)]),
    Strokes: ([{"points": [(100, 100), (200, 300)], "label": 1}],),
}
"""For each kind of parameter, values that may lead to other kernels."""


def _live(steady: bool, *, deadline: Deadline) -> None:
    cache = SessionCache()
    # A steady stream's second frame, if it differs, and a still each take a path of their own.
    second = Header(steady=steady, still=not steady)
    headers = Header(steady=steady), second, Header(still=True, in_range=_STRETCHED)
    with Image.open(SAMPLES["coffee"].path) as sample:
        for degrees, header in enumerate(headers):
            sample.reduce(2).rotate(degrees).save(file := io.BytesIO(), "JPEG")
            segment_frame(Frame(0, header, file.getvalue()), cache, sample.width * sample.height)


def _method(name: str, *, deadline: Deadline) -> None:
    """Take a method down each of its paths on a small photo. Numbers choose no other kernels."""
    method, colour = METHODS[name], sample_image("coffee", 48 * 32)
    segment(Call(name, trace=True), "trace", colour, deadline=deadline)
    grey = DecodedImage(colour.pixels[..., 1], colour.width, colour.height)
    for image in (colour, grey, colour.read_over(_STRETCHED)):
        segment(Call(name), "png", image, deadline=deadline)
    for key, parameter in method.parameters.items():
        others = _PATHS.get(type(parameter), ())
        for option in parameter.options if isinstance(parameter, Choice) else others:
            if option != method.defaults[key]:
                segment(Call(name, {key: option}), "json", colour, deadline=deadline)


def _figures(*, deadline: Deadline, run: bool = False) -> None:
    """A worker only imports them: running all would take each worker many seconds."""
    for figure in every_figure():
        if run:
            run_figure(figure.function, "coffee" if figure.takes_image else None)


def _decode(*, deadline: Deadline) -> None:
    sample_image("coins", 1)


WARM_UPS = {
    name: Job(call, name, lane="decode" if name == "decode" else "quick")
    for name, call in {
        "live": partial(_live, False),
        "decode": partial(_decode),
        **{name: partial(_method, name) for name in (*COMPARED_BY_DEFAULT, *METHODS)},
        "steady": partial(_live, True),
        "figures": partial(_figures),
    }.items()
}
"""In the order in which readers are likely to need them."""


def compile_everything() -> None:
    from rich.progress import track

    calls = [job.call for job in WARM_UPS.values()] + [partial(_figures, run=True)]
    for call in track(calls, "Compiling"):
        call(deadline=None)
