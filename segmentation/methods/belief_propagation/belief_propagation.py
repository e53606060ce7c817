"""Belief propagation on an image.

The slow, obvious version is `segmentation/reference/belief_propagation.py`.
"""

import math
from typing import Annotated, Any

import numpy as np
from numpy.typing import ArrayLike

from segmentation.clustering.cloud import Seed
from segmentation.core.colour import to_grey
from segmentation.core.image import Image, Labels, Planes, as_pixels
from segmentation.core.labels import renumber
from segmentation.methods.belief_propagation.energy import (
    clustered_prototypes,
    energy,
    features,
    given_costs,
    squared_distances,
)
from segmentation.methods.belief_propagation.messages import Smoothness, iterate
from segmentation.methods.belief_propagation.parameters import (
    CLASSES,
    LEVELS,
    MAX_ITERATIONS,
    PENALTY,
    POINTS,
    SLOPE,
    SMOOTHNESS,
    TOLERANCE,
    WINDOW,
)
from segmentation.methods.belief_propagation.pyramid import starting_messages
from segmentation.methods.belief_propagation.trace import Recorder
from segmentation.result import Result, Stopped
from segmentation.spec.clock import Deadline, Stopwatch
from segmentation.spec.errors import InputError
from segmentation.spec.method import method
from segmentation.spec.points import Point, check_inside


@method(
    title="Belief propagation",
    summary="Lets neighbours pass messages until each pixel's class suits both it and them.",
    labels="classes",
    bytes_per_pixel=90,
    needs={
        "penalty": {"smoothness": ["potts", "truncated"]},
        "slope": {"smoothness": ["linear", "truncated"]},
    },
)
def belief_propagation(
    image: Image,
    classes: Annotated[int, CLASSES] = 6,
    smoothness: Annotated[str, SMOOTHNESS] = "potts",
    *,
    penalty: Annotated[float, PENALTY] = 2000,
    slope: Annotated[float, SLOPE] = 1000,
    window: Annotated[float, WINDOW] = 1.5,
    points: Annotated[list[Point] | None, POINTS] = None,
    levels: Annotated[int, LEVELS] = 6,
    max_iterations: Annotated[int, MAX_ITERATIONS] = 30,
    tolerance: Annotated[float, TOLERANCE] = 1e-3,
    seed: Seed = 0,
    data_costs: ArrayLike | None = None,
    deadline: Deadline = None,
    trace: bool = False,
) -> Result:
    """Lower E = Σ_p E_data(p, ℓ_p) + Σ_{p,q} E_smooth(ℓ_p − ℓ_q) over 4-neighbour pairs.

    `image` is (H, W) or (H, W, 3). E_data is the squared distance from a pixel's [I, μ, σ] to a
    class's prototype, unless `data_costs` gives it as (H, W, K).

    `details` has `classes`, `iterations`, `energy` and its parts `data_energy` and
    `smoothness_energy`; by label, `class_of` and (unless costs were given) `prototypes`.
    `arrays["classes"]` is each pixel's class. For `trace`, see docs/methods/belief_propagation.md.

    Felzenszwalb and Huttenlocher, "Efficient belief propagation for early vision", 2006.
    """
    watch = Stopwatch(deadline)
    pixels = as_pixels(image)

    # 1. What a label costs at each pixel: E_data.
    by_class: dict[str, Any] = {}
    if data_costs is None:
        feature = features(to_grey(pixels), window)
        if points is None:
            prototypes = clustered_prototypes(feature, classes, seed)
        else:
            check_inside("points", points, pixels.shape)
            prototypes = np.array([feature[:, row, column] for row, column in points])
        by_class["prototypes"] = prototypes = np.unique(prototypes, axis=0)  # By intensity.
        e_data, constant = squared_distances(feature, prototypes), 0.0
    elif points is None:
        e_data, constant = given_costs(data_costs, pixels.shape[:2])
    else:
        raise InputError("pass points or data_costs, not both: each defines the classes")

    # 2. What a disagreement between neighbours costs: E_smooth.
    e_smooth = Smoothness.named(smoothness, slope, penalty)
    watch.lap("data costs")

    # 3. Pass messages, coarse to fine. Each pixel takes the class of its lowest belief.
    recorder = Recorder(trace, e_data, e_smooth)
    found, iterations, stopped = _propagate(
        e_data, e_smooth, levels, max_iterations, tolerance, watch, recorder
    )
    watch.lap("messages")

    data_energy, smoothness_energy = energy(e_data, found, e_smooth)
    labels = found.copy()
    class_of = renumber(labels, len(e_data))
    by_label = {"class_of": class_of} | {name: of[class_of] for name, of in by_class.items()}
    details = {
        "classes": len(e_data),
        "iterations": iterations,
        "energy": constant + data_energy + smoothness_energy,
        "data_energy": constant + data_energy,
        "smoothness_energy": smoothness_energy,
    } | {name: values.tolist() for name, values in by_label.items()}
    watch.lap("labels")
    steps = recorder.trace() | by_class if trace else None
    return Result(
        labels,
        len(class_of),
        stopped,
        watch.timings,
        details,
        {"classes": found},
        steps,
        (*by_label,),
    )


def _propagate(
    e_data: Planes,
    e_smooth: Smoothness,
    levels: int,
    max_iterations: int,
    tolerance: float,
    watch: Stopwatch,
    recorder: Recorder,
) -> tuple[Labels, int, Stopped]:
    """The classes of least energy met on the way, since on a grid an iteration may raise it."""
    best, least, iterations = None, math.inf, 0
    stopped: Stopped = "iteration limit"
    while iterations < max_iterations:
        if iterations == 0:
            messages = starting_messages(e_data, e_smooth, levels, watch, recorder.labels)
        if watch.expired():
            stopped = "deadline"
            break
        recorder.messages(messages)
        found = iterate(e_data, messages, e_smooth)
        recorder.labels(found, level=0)
        e = sum(energy(e_data, found, e_smooth))
        iterations += 1
        gain = max(least - e, 0)
        if gain > 0:
            best, least = found, e
        if gain < tolerance * least or least == 0:
            stopped = "converged"
            break
    if best is None:
        best = e_data.argmin(axis=0).astype(np.int32)
    return best, iterations, stopped
