"""Refit the four constants of `multiscale`'s merge cost, on the BSDS500 training photos alone."""

import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import typer
from numpy.typing import NDArray
from rich.progress import track

from benchmarks.bsds import FolderArgument, Photo, read_split
from segmentation.clustering.tree import node_totals
from segmentation.compiler.threads import parallel_map
from segmentation.methods.multiscale import fitted
from segmentation.methods.multiscale.cues import read_cues
from segmentation.methods.multiscale.graph import RegionGraph, region_graph
from segmentation.methods.multiscale.merge import Constants, merge_regions
from segmentation.methods.multiscale.multiscale import as_rgb, small_regions

Floats = NDArray[np.float64]

_ALPHAS, _BETAS, _TEXTURE_SHARES = (0.6, 0.7, 0.8), (1.3, 1.6, 1.9), (0.35, 0.5, 0.65)
_LEVELS = np.geomspace(0.06, 0.7, 46)
_NEAR = 4  # Levels on each side that are averaged in, so that a lucky spike does not win.
_PRICE_OF_A_BIT = 0.05  # In covering, for variation of information.


class Example(NamedTuple):
    """All of a photo that the constants do not change."""

    graph: RegionGraph
    overlaps: Floats
    """(leaves, regions of all people): the pixels in common."""
    people: int


def prepare(photo: Photo) -> Example:
    pixels = as_rgb(photo.picture)
    leaves, count = small_regions(pixels)
    tables = []
    for truth in photo.truths:
        columns = int(truth.max()) + 1
        cells = np.bincount((leaves * columns + truth).reshape(-1), minlength=count * columns)
        tables.append(cells.reshape(count, columns))
    overlaps = np.hstack(tables).astype(np.float64)
    graph, _ = region_graph(leaves, count, read_cues(pixels))
    return Example(graph, overlaps[:, overlaps.any(axis=0)], len(photo.truths))


def scores_by_level(example: Example, constants: Constants, levels: Floats) -> Floats:
    """(2, levels): covering and variation of information, from overlaps and not from pixels."""
    tree = merge_regions(example.graph, constants).tree
    born = np.append(np.zeros(len(tree) + 1), tree[:, 2])
    dies = np.full(len(born), np.inf)
    dies[tree[:, :2].astype(int)] = tree[:, 2:3]
    alive = (born <= levels[:, None]) & (levels[:, None] < dies)
    seen = alive.any(axis=0)
    alive, overlap = alive[:, seen], node_totals(tree, example.overlaps)[seen]
    ours, theirs = overlap.sum(axis=1, keepdims=True) / example.people, example.overlaps.sum(axis=0)
    matches = overlap / (ours + theirs - overlap)
    best = np.array([matches[nodes].max(axis=0) for nodes in alive])
    bits = (overlap * np.log2(ours * theirs / np.maximum(overlap, 1) ** 2)).sum(axis=1)
    return np.array([best @ theirs, alive @ bits]) / theirs.sum()


def trial(examples: Sequence[Example], constants: Constants) -> tuple[float, Constants, str]:
    """The constants' merit at their best level, and the same with that level as the unit."""
    curves = np.array([scores_by_level(example, constants, _LEVELS) for example in examples])
    covering = np.average(curves[:, 0], axis=0, weights=[example.people for example in examples])
    variation = curves[:, 1].mean(axis=0)
    window = np.full(2 * _NEAR + 1, 1 / (2 * _NEAR + 1))
    merit = np.convolve(covering - _PRICE_OF_A_BIT * variation, window, "valid")
    best = merit.argmax() + _NEAR
    summary = f"covering {covering[best]:.3f}, variation of information {variation[best]:.3f}"
    return merit.max(), constants._replace(unit=float(f"{_LEVELS[best]:.2g}")), summary


def main(folder: FolderArgument) -> None:
    """Try a grid of constants, and write the best into the method's fitted.py."""
    examples = parallel_map(prepare, read_split(folder, "train"))
    grid = [Constants(*at, unit=1.0) for at in itertools.product(_ALPHAS, _BETAS, _TEXTURE_SHARES)]
    _, best, summary = max(trial(examples, constants) for constants in track(grid, "Fitting"))
    file = Path(fitted.__file__)
    header = file.read_text("utf-8").partition("FITTED = ")[0]
    file.write_text(f"{header}FITTED = {best}\n", "utf-8")
    print(f"{best}: {summary} on {len(examples)} training photos")


if __name__ == "__main__":
    typer.run(main)
