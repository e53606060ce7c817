"""Coarse to fine: messages found on blocks of pixels are the start for the pixels themselves."""

from collections.abc import Callable

import numpy as np

from segmentation.compiler.jit import kernel
from segmentation.core.image import Labels, Planes
from segmentation.methods.belief_propagation.messages import Smoothness, iterate
from segmentation.spec.clock import Stopwatch

_ITERATIONS_PER_LEVEL = 2


def starting_messages(
    costs: Planes,
    smoothness: Smoothness,
    levels: int,
    watch: Stopwatch,
    record: Callable[[Labels, int], None],
    level: int = 0,
) -> Planes:
    """Zero with one level; else what a field of 2×2 blocks arrives at, itself started this way."""
    if level + 1 == levels or min(costs.shape[1:]) == 1:  # A chain needs no help.
        return np.zeros_like(costs)
    block_costs = _block_costs(costs)
    messages = starting_messages(block_costs, smoothness, levels, watch, record, level + 1)
    for _ in range(_ITERATIONS_PER_LEVEL):
        if not watch.expired():
            record(iterate(block_costs, messages, smoothness), level + 1)
    messages *= 0.5  # At full strength they hold the finer grid to the blocks' mistakes.
    return _upsampled(messages, *costs.shape[1:])


@kernel
def _block_costs(costs: Planes) -> Planes:
    """Half of each block's sum: blocks meet along two pairs of pixels, so the blocks' energy
    has E_smooth twice, and halving all of it leaves the smoothness as it is."""
    classes, height, width = costs.shape
    blocks = np.zeros((classes, (height + 1) // 2, (width + 1) // 2), np.float32)
    for h in range(classes):
        for y in range(height):
            row, block = costs[h, y], blocks[h, y // 2]
            for x in range(width // 2):
                block[x] += np.float32(0.5) * (row[2 * x] + row[2 * x + 1])
            if width % 2:
                block[-1] += np.float32(0.5) * row[-1]
    return blocks


@kernel
def _upsampled(messages: Planes, height: int, width: int) -> Planes:
    """Each pixel takes its block's messages."""
    finer = np.empty((len(messages), height, width), np.float32)
    for h in range(len(messages)):
        for y in range(height):
            row, block = finer[h, y], messages[h, y // 2]
            for x in range(width // 2):
                row[2 * x] = row[2 * x + 1] = block[x]
            row[-1] = block[-1]
    return finer
