"""k-means: K centres, each the mean of the pixels that are nearest to it.

The slow, obvious version is `segmentation/reference/kmeans.py`.
"""

from typing import Annotated, Any

import numpy as np
from numpy.typing import ArrayLike

from segmentation.clustering.assignment import Assignment, total_cost
from segmentation.clustering.cloud import (
    Cloud,
    Position,
    Seed,
    Space,
    given_numbers,
    pixel_cloud,
    with_unused,
)
from segmentation.clustering.lloyd import lloyd
from segmentation.clustering.preview import Preview, shown_steps
from segmentation.clustering.seeding import SEEDINGS, choose_start
from segmentation.core.arrays import F64
from segmentation.core.image import Image, Labels, Pixels, as_pixels
from segmentation.result import Result
from segmentation.spec.clock import Deadline, Stopwatch
from segmentation.spec.method import method
from segmentation.spec.parameters import Choice, Integer

CLUSTERS = Integer(
    label="Clusters K",
    help="How many centres to place. k-means cannot choose this for itself.",
    minimum=1,
    maximum=256,
    slider=(1, 32),
)
MAX_ITERATIONS = Integer(
    label="Iteration limit",
    help="It stops sooner if no pixel changes cluster. 0 shows the start.",
    minimum=0,
    maximum=1000,
    slider=(0, 200),
)
SEEDING = Choice(
    label="Start",
    help="k-means++ spreads the centres out, Forgy takes K random pixels, and a random partition "
    "takes the means of K random groups.",
    options=SEEDINGS,
)
DISTANCE = Choice(
    label="Distance",
    help="Euclidean distance puts a centre at its pixels' mean, Manhattan at their median.",
    options=("euclidean", "manhattan"),
)


@method(
    title="k-means",
    summary="Moves K centres to the means of their nearest colours until nothing changes.",
    labels="classes",
    bytes_per_pixel=55,
    live=True,
)
def kmeans(
    image: Image,
    clusters: Annotated[int, CLUSTERS] = 8,
    max_iterations: Annotated[int, MAX_ITERATIONS] = 100,
    seed: Seed = 0,
    *,
    seeding: Annotated[str, SEEDING] = "k-means++",
    distance: Annotated[str, DISTANCE] = "euclidean",
    space: Space = "rgb",
    position: Position = 0,
    start: ArrayLike | None = None,
    deadline: Deadline = None,
    trace: bool = False,
) -> Result:
    """Minimise Σ_j Σ_{x ∈ C_j} ‖x − μ_j‖², or the sum of Manhattan distances, by Lloyd's algorithm.

    `image` is (H, W) or (H, W, 3). `start` is (K, D) centres, in place of `clusters`, `seeding`
    and `seed`; D counts the channels, and two more with `position`.

    `details` has `clusters` (how many were found), `iterations`, `objective`, and by label
    `centres` and `sizes`. `trace` has the centres, the objective and a small label map at each
    step: see docs/methods/kmeans.md.

    Lloyd, "Least squares quantization in PCM", 1982. Arthur and Vassilvitskii, "k-means++: the
    advantages of careful seeding", 2007.
    """
    watch = Stopwatch(deadline)

    # 1. Pixels become points.
    pixels = as_pixels(image)
    cloud = pixel_cloud(pixels, space, position)
    x, weights, manhattan = cloud.points, cloud.weights, distance == "manhattan"
    watch.lap("points")

    # 2. Choose the first centres.
    if start is None:
        mu = choose_start(x, clusters, seeding, seed, weights=weights, manhattan=manhattan)
    else:
        mu = given_numbers("start", start, (None, len(x)), int(CLUSTERS.maximum))
    watch.lap("start")

    # 3. Assign each point to its nearest centre, move the centres, and repeat.
    found = lloyd(x, mu, max_iterations, weights=weights, manhattan=manhattan, watch=watch)
    watch.lap("iterations")

    # 4. Each pixel takes its point's cluster.
    labels, cluster_of = cloud.label_pixels(found.labels, len(mu))
    details = {
        "clusters": len(cluster_of),
        "iterations": len(found.path) - 1,
        "objective": total_cost(x, weights, manhattan, found.centres, found.labels),
        "centres": found.centres[cluster_of].tolist(),
        "sizes": found.sizes[cluster_of].astype(int).tolist(),
    }
    watch.lap("labels")
    return Result(
        labels,
        len(cluster_of),
        found.stopped,
        watch.timings,
        details,
        trace=_trace(pixels, cloud, found.path, cluster_of, manhattan, watch) if trace else None,
        per_label=("centres", "sizes"),
    )


def _trace(
    pixels: Pixels,
    cloud: Cloud,
    path: list[F64],
    cluster_of: Labels,
    manhattan: bool,
    watch: Stopwatch,
) -> dict[str, Any]:
    """Assign the points to the recorded centres again, numbered as in the result."""
    preview = Preview(pixels, cloud)
    order = with_unused(cluster_of, len(path[0]))
    assignment = Assignment(cloud.points, cloud.weights, len(order), manhattan)
    steps, labels, objective = [], [], []
    for step in shown_steps(len(path) - 1):
        if 0 < step < len(path) - 1 and watch.expired():
            continue
        assignment.update(path[step])
        steps.append(step)
        labels.append(np.argsort(order)[assignment.labels[preview.point_of]])
        objective.append(
            total_cost(cloud.points, cloud.weights, manhattan, path[step], assignment.labels)
        )
    return (
        preview.entries()
        | preview.label_entries(labels, len(order))
        | {
            "iterations": np.array(steps, np.int32),
            "centres": np.array([path[step][order] for step in steps], np.float32),
            "objective": np.array(objective),
        }
    )
