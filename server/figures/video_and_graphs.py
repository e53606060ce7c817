"""The figures of the chapter on steady video, and on graphs that are not images."""

from inspect import unwrap
from itertools import pairwise
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

import segmentation as seg
from segmentation import metrics
from segmentation.core.image import as_pixels
from segmentation.core.regions import areas_and_means
from segmentation.examples import pooling, voxels
from segmentation.methods.felzenszwalb import steady
from segmentation.spec.parameters import Choice, Integer, Number

from .kit import Numbers, Photo, Reply, figure, run_figure

CLIP_PIXELS = 240 * 160
CLIP_SETTING: dict[str, Any] = {"k": 150, "min_size": 25}
"""The defaults are meant for larger frames."""
FRAMES = 16
BALL_COLOUR = np.array([40, 110, 220])
PATCH, DARK = 4, 100
"""The toy video is two flat patches of this many pixels, and the left one has this grey."""
EVIDENCE = ("mean colour", "mean and spread", "mean, spread and shape")
ROOM_POINTS_SHOWN = 9000
STEPS_APART = 4

# The stream's own two rules, as plain Python: ten numbers are not worth compiling for.
_hysteresis, _bias = unwrap(steady.hysteresis), unwrap(steady.bias)

Noise = Annotated[
    float,
    Number(label="Noise", unit="of 255", help="Its deviation.", minimum=0, maximum=6, step=0.5),
]
Speed = Annotated[
    int, Integer(label="Ball", unit="px a frame", help="Its speed.", minimum=0, maximum=12)
]
Pan = Annotated[
    int, Integer(label="Pan", unit="px a frame", help="The camera's speed.", minimum=0, maximum=4)
]
Contrasts = Annotated[
    Any,
    Numbers(label="Weights", help="By frame.", shape=(10,), minimum=0, maximum=20, whole=True),
]
Gaussian = Annotated[
    Any, Numbers(label="Voxel", help="Mean and deviation.", shape=(2,), minimum=1, maximum=255)
]
Evidence = Annotated[str, Choice(label="Compare", help="What counts.", options=EVIDENCE)]
VoxelSide = Annotated[
    int, Integer(label="Voxel side", unit="cm", help="Of each cube.", minimum=5, maximum=20)
]
Mixing = Annotated[
    int, Integer(label="Mixing", unit="°", help="Of signal with noise.", minimum=0, maximum=45)
]
Seed = Annotated[int, Integer(label="Graph", help="Which one.", minimum=1, maximum=10**6)]


def _scale(most: float, step: float) -> Number:
    words = "The preference for large regions."
    return Number(label="Scale k", help=words, minimum=0, maximum=most, step=step)


def clip(image: Photo, noise: float, speed: int = 0, pan: int = 0) -> list[Photo]:
    """A video of a still image: the camera pans, a ball rolls across, and the sensor is noisy."""
    height, width, _ = image.shape
    scene = np.pad(image, ((0, 0), (0, pan * FRAMES), (0, 0)), "symmetric")
    rows, columns = np.ogrid[:height, :width]
    random, frames = np.random.default_rng(0), []
    for number in range(FRAMES):
        frame = scene[:, pan * number :][:, :width].astype(np.float32)
        if speed:
            across = columns - 0.12 * width - speed * number
            frame[np.hypot(rows - 0.8 * height, across) < min(height, width) / 9] = BALL_COLOUR
        frame += noise * random.standard_normal(frame.shape, np.float32)
        frames.append(frame.round().clip(0, 255).astype(np.uint8))
    return frames


def _run_stream(frames: list[Photo], *, is_steady: bool) -> Reply:
    stream = seg.FelzenszwalbStream(is_steady)
    results = [stream.segment(frame, **CLIP_SETTING) for frame in frames]
    paints = map(seg.Result.mean_colours, results, frames)
    share, counts = metrics.flicker(frames, paints)
    colours = [
        areas_and_means(as_pixels(frame), result.labels, result.count)[1].round().astype(np.uint8)
        for frame, result in zip(frames, results, strict=True)
    ]
    return {"maps": results, "colours": colours, "share": share, "counts": counts.astype(np.uint8)}


@figure(pixels=CLIP_PIXELS, quick=False)
def boil(image: Photo, noise: Noise = 2) -> Reply:
    return {"plain": _run_stream(clip(image, noise), is_steady=False)}


@figure(pixels=CLIP_PIXELS, quick=False)
def calm(image: Photo, noise: Noise = 2, speed: Speed = 6, pan: Pan = 0) -> Reply:
    frames = clip(image, noise, speed, pan)
    return {
        "plain": _run_stream(frames, is_steady=False),
        "steady": _run_stream(frames, is_steady=True),
    }


@figure(pixels=CLIP_PIXELS, quick=False)
def names(image: Photo, speed: Speed = 6) -> Reply:
    stream = seg.FelzenszwalbStream(steady=True)
    results = [stream.segment(frame, **CLIP_SETTING) for frame in clip(image, 2, speed)]
    return {"maps": results, "ids": [result.details["ids"] for result in results]}


@figure()
def brink(
    weights: Contrasts = (12, 9, 13, 8, 12, 9, 11, 3, 4, 2),
    k: Annotated[float, _scale(80, 2)] = 42,
) -> Reply:
    """Two flat patches and the one edge between them, through a plain and a steady stream."""
    frames = [np.array([[DARK] * PATCH + [DARK + weight] * PATCH], np.uint8) for weight in weights]
    apart = {}
    for name in ("plain", "steady"):
        stream = seg.FelzenszwalbStream(name == "steady")
        apart[name] = [stream.segment(frame, 0, k, 0).count == 2 for frame in frames]
    held, used = [weights[0]], [weights[0]]
    for (before, weight), was_apart in zip(pairwise(weights), apart["steady"], strict=False):
        is_cut = abs(weight - before) > steady.CUT_DISTANCE
        held.append(weight if is_cut else _hysteresis(held[-1], weight, heaviest=np.inf))
        used.append(weight if is_cut else _bias(held[-1], was_apart))
    band = [((h - steady.SLACK) / steady.RATIO, steady.RATIO * h + steady.SLACK) for h in held]
    return {"apart": apart, "held": held, "band": band, "used": used, "limit": k / PATCH}


@figure()
def blobs(first: Gaussian = (110, 9), second: Gaussian = (110, 45)) -> Reply:
    means, deviations = np.transpose([first, second]).astype(float)
    edge = np.array([(0, 1)])
    (mean,), (spread,) = voxels.bhattacharyya(means[:, None], deviations[:, None, None] ** 2, edge)
    greys = np.arange(256)
    gaussians = np.exp(-(((greys - means[:, None]) / deviations[:, None]) ** 2) / 2)
    gaussians /= deviations[:, None] * np.sqrt(2 * np.pi)
    return {
        "bells": [*gaussians],
        "shared": np.sqrt(gaussians.prod(0)),
        "mean": mean,
        "spread": spread,
    }


@figure()
def room(
    evidence: Evidence = EVIDENCE[-1], side: VoxelSide = 10, k: Annotated[float, _scale(60, 1)] = 4
) -> Reply:
    points, colours, surface = voxels.made_up_room()
    voxel, edges, distances = voxels.edge_distances(points, colours, side / 100)
    weights = distances[: EVIDENCE.index(evidence) + 1].sum(axis=0)
    result = seg.segment_graph(voxel.max() + 1, edges, weights, k, voxels.MIN_VOXELS)
    shown = np.linspace(0, len(points) - 1, ROOM_POINTS_SHOWN, dtype=int)
    return {
        "points": points[shown].astype(np.float32),
        "colours": colours[shown].astype(np.uint8),
        "centres": voxels.gaussians(points, voxel, 0)[0].astype(np.float32),
        "labels": result.labels,
        "count": result.count,
        "covering": metrics.covering(result.labels[voxel], surface),
    }


def _mixed_graph(seed: int, degrees: float) -> tuple[pooling.Graph, NDArray[Any], NDArray[Any]]:
    """Each telling feature is rotated with a noisy one, which loses no information."""
    graph, groups, places = pooling.made_up_graph(seed)
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    rotation = np.kron([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]], np.eye(2))
    return graph._replace(features=graph.features @ rotation), groups, places


@figure()
def coarsen(seed: Seed = 1, mixing: Mixing = 0, k: Annotated[float, _scale(6, 0.1)] = 2.5) -> Reply:
    """Learns on one graph, and pools another."""
    history = list(pooling.learn(*_mixed_graph(0, mixing)[:2]))
    graph, groups, places = _mixed_graph(seed, mixing)
    stages = []
    for step in range(0, len(history), STEPS_APART):
        scales, loss = history[step]
        coarse, labels = pooling.pool(graph, scales, k)
        stage = {"step": step, "scales": scales, "loss": loss, "labels": labels}
        stages.append(stage | {"edges": coarse.edges, "covering": metrics.covering(labels, groups)})
    return {"places": places, "edges": graph.edges, "groups": groups, "stages": stages}


def facts() -> Reply:
    still, rolling = run_figure(boil, "coffee"), run_figure(calm, "coffee")
    panning = run_figure(calm, "coffee", pan=1)
    before, *_, after = coarsen()["stages"]
    constants = {
        "ratio": steady.RATIO,
        "slack": steady.SLACK,
        "faded": steady.FADED,
        "share": steady.BOUNDARY_SHARE,
        "bonus": steady.BOUNDARY_BONUS,
        "discount": 1 - steady.INSIDE_DISCOUNT,
        "cut_percent": 100 * steady.CUT_SHARE,
        "cut_distance": steady.CUT_DISTANCE,
        "still": metrics.STILL_DISTANCE,
        "repaint": metrics.REPAINT_DISTANCE,
    }
    percents = {
        "boil": still["plain"],
        "plain": rolling["plain"],
        "steady": rolling["steady"],
        "pan_plain": panning["plain"],
        "pan_steady": panning["steady"],
    }
    cloud = room()
    return (
        {name: f"{value:g}" for name, value in constants.items()}
        | {f"{name}_percent": f"{100 * run['share']:.1f}" for name, run in percents.items()}
        | {
            "points": len(voxels.made_up_room()[0]),
            "voxels": len(cloud["labels"]),
            "vertices": len(before["labels"]),
            "pooled_before": int(before["labels"].max()) + 1,
            "pooled_after": int(after["labels"].max()) + 1,
        }
    )
