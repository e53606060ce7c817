"""GrabCut on an image.

The slow, obvious version is `segmentation/reference/grabcut.py`.
"""

from typing import Annotated

import numpy as np

from segmentation.core.arrays import Mask
from segmentation.core.image import Image, Pixels, as_pixels
from segmentation.core.subsample import subsample
from segmentation.methods.grabcut.colour_models import fit_models
from segmentation.methods.grabcut.constraints import OBJECT, UNKNOWN, Constraints
from segmentation.methods.grabcut.graph import GraphCut, contrast_scale
from segmentation.methods.grabcut.guess import first_guess, joined_to
from segmentation.methods.grabcut.refine import doubled, refine
from segmentation.result import Result, Stopped
from segmentation.spec.box import Bounds, Box
from segmentation.spec.clock import Deadline, Stopwatch
from segmentation.spec.method import method
from segmentation.spec.parameters import Integer, Number
from segmentation.spec.strokes import Marks, Strokes

BOX = Box(
    label="Box",
    help="[top, left, bottom, right] around the object. Everything outside it is background.",
)
STROKES = Strokes(
    label="Strokes",
    help="Label 1 marks the object, and label 2 the background. One point can stand in for a box.",
    names=("Keep", "Remove"),
)
GAMMA = Number(
    label="Smoothness γ",
    help="The cost of a boundary between equal colours. Less keeps finer parts, and more specks.",
    minimum=0,
    maximum=1000,
    slider=(0, 200),
    step=1,
)
COMPONENTS = Integer(
    label="Components K",
    help="How many Gaussians describe the object's colours, and how many the background's.",
    minimum=1,
    maximum=16,
)
ITERATIONS = Integer(
    label="Iterations",
    help="How many times to fit the colours and cut. It stops sooner if the cut stays the same.",
    minimum=1,
    maximum=50,
    slider=(1, 15),
)

_MOST_NODES = 12_000


@method(
    title="GrabCut",
    summary="Cuts one object out, by fitting colour models and finding minimum cuts in turn.",
    labels="classes",
    has_background=True,
    bytes_per_pixel=30,
    pixel_budget=1920 * 1080,
    live=True,
)
def grabcut(
    image: Image,
    box: Annotated[Bounds | None, BOX] = None,
    strokes: Annotated[Marks | None, STROKES] = None,
    gamma: Annotated[float, GAMMA] = 50,
    components: Annotated[int, COMPONENTS] = 5,
    iterations: Annotated[int, ITERATIONS] = 5,
    *,
    deadline: Deadline = None,
    trace: bool = False,
) -> Result:
    """Label the object in an (H, W) or (H, W, 3) image 1, and the background 0.

    The object lies within `image[top:bottom, left:right]` for `box=(top, left, bottom, right)`.
    `strokes` is a list such as `[{"points": [[row, column], ...], "label": 1, "radius": 3}]` or an
    (H, W) integer array, with label 1 for object and 2 for background. With no box, the object is
    the one under the strokes or, with none, whatever differs most from the image's border.

    details: `background` (its label, 0), `iterations`, `beta`, and `step`, the coarse grid's.
    trace: the cuts on that grid: see docs/methods/grabcut.md.

    Rother, Kolmogorov and Blake, "GrabCut: interactive foreground extraction using iterated graph
    cuts", 2004.
    """
    watch = Stopwatch(deadline)

    # 1. The box and the strokes fix some labels. Guess the rest, on a coarse grid if they are many.
    whole = as_pixels(image)
    constraints = Constraints(whole.shape[:2], box, strokes)
    step, unknown = 1, np.count_nonzero(constraints.trimap == UNKNOWN)
    while unknown > _MOST_NODES * step**2:
        step *= 2
    pixels = subsample(whole, constraints.window)
    coarse, trimap = _every(step, pixels), constraints.at(step)
    marked = trimap == OBJECT
    path = [first_guess(coarse, trimap, constraints.outside(step), box is not None)]
    watch.lap("guess")

    # 2. The pairwise costs. A coarse pixel has step² unary costs but a side of only step pixels,
    # so γ counts for 1 / step as much.
    beta = contrast_scale(pixels)
    cut = GraphCut(coarse, marked, trimap == UNKNOWN, gamma / step, beta)
    watch.lap("graph")

    # 3. In turn, fit a mixture to each side, and cut with their unary costs.
    models = None
    stopped: Stopped = "converged"
    while _has_two_sides(path[-1]):
        models = fit_models(coarse, path[-1], components, models)
        watch.lap("models")
        labels = cut.solve(models.log_odds(cut.colours))
        if box is None and marked.any():
            labels = joined_to(labels, marked)
        watch.lap("cuts")
        # The energy favours a short boundary, and none is shortest. An earlier cut is of more use.
        is_no_gain = np.array_equal(labels, path[-1]) or not labels.any()
        if labels.all() or (is_no_gain and len(path) > 1):
            break
        path.append(labels)
        if len(path) > iterations or watch.expired():
            stopped = "finished"
            break

    # 4. Halve the step until it is 1, and each time cut again near the boundary.
    labels, finer = path[-1], step
    while finer := finer // 2:
        trimap = constraints.at(finer)
        labels = doubled(labels, trimap)
        if models and not watch.expired():
            labels = refine(_every(finer, pixels), labels, trimap, models, gamma / finer, beta)
    found = (constraints.trimap == OBJECT).astype(np.int32)
    found[constraints.window] = labels
    watch.lap("refine")
    details = {"background": 0, "iterations": len(path) - 1, "beta": beta, "step": step}
    steps = None
    if trace:
        corner = [side.start for side in constraints.window]
        steps = {"corner": corner, "cuts": np.array(path, np.uint8)}
    stopped = "deadline" if watch.ran_out else stopped
    return Result(found, int(found.max()) + 1, stopped, watch.timings, details, trace=steps)


def _every(step: int, pixels: Pixels) -> Pixels:
    """Every `step`-th row and column. Averages would have colours that neither side has."""
    return subsample(pixels, np.s_[::step, ::step])


def _has_two_sides(labels: Mask) -> bool:
    return bool(labels.any() and not labels.all())
