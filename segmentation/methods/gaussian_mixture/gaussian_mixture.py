"""A Gaussian mixture fitted to an image's colours.

The slow, obvious version is `segmentation/reference/gaussian_mixture.py`.
"""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np
from numpy.typing import ArrayLike

from segmentation.clustering.cloud import (
    Position,
    Seed,
    Space,
    pixel_cloud,
    with_unused,
)
from segmentation.clustering.preview import Preview, shown_steps
from segmentation.core.image import Image, Labels, as_pixels
from segmentation.methods.gaussian_mixture.em import (
    LOWEST_FLOOR,
    Fit,
    checked_mixture,
    expectation_maximisation,
    kmeans_start,
    responsibilities,
)
from segmentation.result import Result
from segmentation.spec.clock import Deadline, Stopwatch
from segmentation.spec.method import method
from segmentation.spec.parameters import Integer, Number

COMPONENTS = Integer(
    label="Components K",
    help="How many Gaussians to fit to the colours.",
    minimum=1,
    maximum=40,
    slider=(1, 24),
)
MAX_ITERATIONS = Integer(
    label="Iteration limit",
    help="It stops sooner if the likelihood levels off. 0 shows the start.",
    minimum=0,
    maximum=1000,
    slider=(0, 400),
)
TOLERANCE = Number(
    label="Tolerance",
    unit="nats a pixel",
    help="Stop when an iteration raises the log-likelihood by less than this.",
    minimum=0,
    maximum=1,
    slider=(1e-6, 0.1),
    logarithmic=True,
)
FLOOR = Number(
    label="Variance floor",
    help="The least variance in any direction. Without it, a Gaussian can shrink onto one colour.",
    minimum=LOWEST_FLOOR,
    maximum=10_000,
    slider=(0.01, 1000),
    logarithmic=True,
)


@method(
    title="Gaussian mixture (EM)",
    summary="Fits K Gaussians to the colours, and gives each pixel a share in every one.",
    labels="classes",
    bytes_per_pixel=100,
    pixel_budget=800 * 600,
)
def gaussian_mixture(
    image: Image,
    components: Annotated[int, COMPONENTS] = 5,
    max_iterations: Annotated[int, MAX_ITERATIONS] = 200,
    tolerance: Annotated[float, TOLERANCE] = 1e-4,
    seed: Seed = 0,
    *,
    floor: Annotated[float, FLOOR] = 0.1,
    space: Space = "rgb",
    position: Position = 0,
    start: Sequence[ArrayLike] | None = None,
    deadline: Deadline = None,
    trace: bool = False,
) -> Result:
    """Fit p(x) = Σ_j π_j N(x | μ_j, Σ_j) by EM, and label each pixel by its largest γ_ij.

    `image` is (H, W) or (H, W, 3). `start` is (weights, means, covariances), of shapes (K,), (K, D)
    and (K, D, D), in place of `components` and `seed`; D counts the channels, and two more with
    `position`.

    `arrays["responsibilities"]` is γ, (H, W, K). `details` has `components` (K), `iterations`,
    `log_likelihood` (the mean per pixel), its history `log_likelihoods`, and the mixture's
    `weights`, `means` and `covariances`. Components come in the order of their labels, followed by
    any that win no pixel; `component` gives each label's, which `connected()` keeps true. `trace`
    has the mixture and small maps at each step: see docs/methods/gaussian_mixture.md.

    Dempster, Laird and Rubin, "Maximum likelihood from incomplete data via the EM algorithm", 1977.
    """
    watch = Stopwatch(deadline)

    # 1. Pixels become points.
    pixels = as_pixels(image)
    cloud = pixel_cloud(pixels, space, position)
    x, weights = cloud.points, cloud.weights
    watch.lap("points")

    # 2. Start from k-means.
    if start is None:
        mixture = kmeans_start(x, weights, components, seed, watch)
    else:
        mixture = checked_mixture(start, len(x), int(COMPONENTS.maximum))
        mixture = mixture._replace(weights=mixture.weights / mixture.weights.sum())
    watch.lap("start")

    # 3. Alternate the E step (responsibilities γ) and the M step (π, μ and Σ).
    fit = expectation_maximisation(
        x, mixture, max_iterations, tolerance, floor, weights=weights, watch=watch
    )
    watch.lap("iterations")

    # 4. Each pixel takes the component with its largest γ.
    gamma, likeliest = responsibilities(x, fit.path[-1])
    labels, component_of = cloud.label_pixels(likeliest, len(mixture.weights))
    order = with_unused(component_of, len(mixture.weights))
    gamma = gamma.take(order, axis=1)
    arrays = {"responsibilities": gamma.take(cloud.point_of, axis=0)}
    details = {
        "components": len(order),
        "iterations": len(fit.path) - 1,
        "log_likelihood": fit.likelihoods[-1],
        "log_likelihoods": fit.likelihoods,
        "component": list(range(len(component_of))),
    } | {name: part.tolist() for name, part in fit.path[-1].reordered(order)._asdict().items()}
    watch.lap("labels")
    steps = _trace(Preview(pixels, cloud), fit, order) if trace else None
    return Result(
        labels,
        len(component_of),
        fit.stopped,
        watch.timings,
        details,
        arrays,
        steps,
        per_label=("component",),
    )


def _trace(preview: Preview, fit: Fit, order: Labels) -> dict[str, Any]:
    """The E step again on the preview's pixels, for the recorded mixtures."""
    steps = shown_steps(len(fit.path) - 1)
    labels, certainty = [], []
    for step in steps:
        gamma, likeliest = responsibilities(preview.points, fit.path[step])
        soft = np.rint(255 * gamma.T[order]).astype(np.uint8).reshape(-1, *preview.point_of.shape)
        labels.append(np.argsort(order)[likeliest])
        certainty.append(soft.max(axis=0))
    mixtures = [fit.path[step].reordered(order) for step in steps]
    return {
        **preview.entries(),
        **preview.label_entries(labels, len(order)),
        "weights": np.array([mixture.weights for mixture in mixtures], np.float32),
        "means": np.array([mixture.means for mixture in mixtures], np.float32),
        "covariances": np.array([mixture.covariances for mixture in mixtures], np.float32),
        "iterations": np.array(steps, np.int32),
        "log_likelihoods": np.array(fit.likelihoods),
        "certainty": np.array(certainty),
        "responsibilities": np.ascontiguousarray(soft),
    }
