"""Min-sum messages along chains of pixels, in O(K) each.

Given what the columns have sent it, a row is a chain, and one sweep each way gives all its
messages. So the kernels take many chains at once, laid out as (position, class, chain): the
innermost loop then runs across independent chains, and vectorises.
"""

import math
from typing import NamedTuple

import numpy as np

from segmentation.compiler.jit import inline, kernel
from segmentation.compiler.threads import parallel_map, spans
from segmentation.core.arrays import F32, F64
from segmentation.core.image import Labels, Planes

_CHAINS_AT_ONCE = 64


class Smoothness(NamedTuple):
    """E_smooth(a) = min(b|a|, c). Potts has an infinite b, and linear an infinite c."""

    b: float = math.inf
    c: float = math.inf

    @classmethod
    def named(cls, kind: str, b: float, c: float) -> "Smoothness":
        """From "potts", "linear" or "truncated", and whichever of b and c that kind uses."""
        return cls(math.inf if kind == "potts" else b, math.inf if kind == "linear" else c)

    def table(self, classes: int) -> F64:
        """E_smooth(a) for a = 0 .. classes - 1."""
        return np.append(0.0, np.minimum(self.b * np.arange(1, classes), self.c))


def chain_messages(own: F32, smoothness: Smoothness) -> tuple[F32, F32]:
    """What each pixel receives from the one before it, and from the one after it.

    `own` is (position, class, chain): data costs, plus any messages from outside the chain.
    """
    own = np.array(own, np.float32, order="C")
    from_before, from_after = np.zeros_like(own), np.zeros_like(own)
    b, c = map(np.float32, smoothness)
    _sweep(own, b, c, 1, from_before)
    _sweep(own, b, c, -1, from_after)
    return from_before, from_after


def iterate(costs: Planes, messages: Planes, smoothness: Smoothness) -> Labels:
    """Send all four messages of every pixel once, and return each belief's argmin.

    `messages` is (K, H, W): the sum that each pixel has from above and below, before and after.
    """
    _sweep_rows(costs, messages, smoothness)
    return _sweep_columns(costs, messages, smoothness)


def _sweep_rows(costs: Planes, messages: Planes, smoothness: Smoothness) -> None:
    """Replace each pixel's sum of messages from above and below by that from left and right."""

    def sweep(rows: tuple[int, int]) -> None:
        own = np.empty((costs.shape[2], len(costs), rows[1] - rows[0]), np.float32)
        _gather_rows(costs, messages, rows[0], own)
        _scatter_rows(_received(own, smoothness), rows[0], messages)

    parallel_map(sweep, spans(costs.shape[1], _CHAINS_AT_ONCE))


def _sweep_columns(costs: Planes, messages: Planes, smoothness: Smoothness) -> Labels:
    """The same down the columns. With all four messages at hand, it also gives the labels."""
    labels = np.empty(costs.shape[1:], np.int32)

    def sweep(columns: tuple[int, int]) -> None:
        own = np.empty((costs.shape[1], len(costs), columns[1] - columns[0]), np.float32)
        _gather_columns(costs, messages, columns[0], own)
        _scatter_columns(own, _received(own, smoothness), columns[0], messages, labels)

    parallel_map(sweep, spans(costs.shape[2], _CHAINS_AT_ONCE))
    return labels


def _received(own: F32, smoothness: Smoothness) -> F32:
    received = np.zeros_like(own)
    for step in (1, -1):
        _sweep(own, np.float32(smoothness.b), np.float32(smoothness.c), step, received)
    return received


@kernel
def _sweep(own: F32, b: np.float32, c: np.float32, step: int, received: F32) -> None:
    """Carry a message from one end of each chain to the other, adding it to `received`."""
    length, classes, chains = own.shape
    message = np.zeros((classes, chains), np.float32)
    lowest = np.empty(chains, np.float32)
    for visited in range(length):
        p = np.uint64(visited if step > 0 else length - 1 - visited)
        for i in range(chains):
            lowest[i] = np.inf
        for h in range(classes):
            for i in range(chains):
                received[p, h, i] += message[h, i]
                message[h, i] += own[p, h, i]
                lowest[i] = _minimum(lowest[i], message[h, i])
        if b < c:  # The lower envelope of cones of slope b: one pass up the classes, one down.
            for h in range(1, classes):
                _relax(message[h], message[h - 1], b)
            for h in range(classes - 2, -1, -1):
                _relax(message[h], message[h + 1], b)
        for h in range(classes):  # No class costs more than a jump from the cheapest.
            for i in range(chains):
                message[h, i] = _minimum(message[h, i] - lowest[i], c)


@inline
def _minimum(first: np.float32, second: np.float32) -> np.float32:
    """One instruction, which `min` is not, since it looks out for NaN."""
    return first if first < second else second


@inline
def _relax(costs: F32, neighbours: F32, b: np.float32) -> None:
    for i in range(len(costs)):
        costs[i] = _minimum(costs[i], neighbours[i] + b)


@kernel
def _gather_rows(costs: Planes, messages: Planes, top: int, own: F32) -> None:
    """Adds along rows, which vectorises, and transposes the sums while they are in cache."""
    width, classes, chains = own.shape
    sums = np.empty((chains, width | 1), np.float32)  # An odd stride spreads over the cache's sets.
    for h in range(classes):
        for i in range(chains):
            cost, message, row = costs[h, top + i], messages[h, top + i], sums[i]
            for x in range(width):
                row[x] = cost[x] + message[x]
        for x in range(width):
            for i in range(chains):
                own[x, h, i] = sums[i, x]


@kernel
def _scatter_rows(received: F32, top: int, messages: Planes) -> None:
    """Eight columns at a time, so that each cache line is used up before it is evicted."""
    width, classes, chains = received.shape
    for h in range(classes):
        for left in range(0, width, 8):
            for i in range(chains):
                y = np.uint64(top + i)
                for x in range(np.uint64(left), np.uint64(min(left + 8, width))):
                    messages[h, y, x] = received[x, h, i]


@kernel
def _gather_columns(costs: Planes, messages: Planes, left: int, own: F32) -> None:
    height, classes, chains = own.shape
    for h in range(classes):
        for y in range(height):
            cost, message = costs[h, y, left:], messages[h, y, left:]
            for i in range(chains):
                own[y, h, i] = cost[i] + message[i]


@kernel
def _scatter_columns(own: F32, received: F32, left: int, messages: Planes, labels: Labels) -> None:
    """Also takes each belief's argmin, the lowest class winning a tie."""
    height, classes, chains = own.shape
    lowest = np.empty(chains, np.float32)
    for y in range(height):
        label = labels[y, left:]
        for i in range(chains):
            lowest[i], label[i] = np.inf, 0
        for h in range(classes):
            message = messages[h, y, left:]
            for i in range(chains):
                message[i] = received[y, h, i]
                belief = own[y, h, i] + received[y, h, i]
                label[i] = max(label[i], np.int32(h if belief < lowest[i] else 0))
                lowest[i] = _minimum(lowest[i], belief)
