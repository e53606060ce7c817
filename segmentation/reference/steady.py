"""The steady stream's kernels, one pixel at a time. The constants are arguments here."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from segmentation.core.arrays import F64, Mask
from segmentation.reference.grid import Pixel, neighbours

Labels = NDArray[np.int64]
Pair = tuple[int, int]


def squared(difference: NDArray[Any]) -> Any:
    return (difference**2).sum(axis=-1)


def denoise(frame: F64) -> F64:
    height, width, _ = frame.shape
    padded, taps = np.pad(frame, ((1, 1), (1, 1), (0, 0)), "edge"), np.outer([1, 2, 1], [1, 2, 1])
    total = sum(tap * padded[y:, x:][:height, :width] for (y, x), tap in np.ndenumerate(taps))
    return np.floor(np.asarray(total) / 16 + 0.5)


def mismatch(before: F64, now: F64, shift: Pair, cap: float) -> F64:
    """By pixel: how far `now` is from `before` moved down and right by `shift`."""
    return np.minimum(abs(now - np.roll(before, shift, (0, 1))), cap).sum(axis=-1)


def added_errors(
    paint: F64, before: F64, now: F64, changed: Mask, tolerance: float, block: int
) -> F64:
    added = changed * (squared(now - paint) - tolerance * squared(before - paint))
    errors = np.zeros([-(-side // block) for side in changed.shape])
    for (y, x), error in np.ndenumerate(added):
        errors[y // block, x // block] += error
    return errors


def cells(labels: Labels, proposed: Labels, frame: F64, changed: Mask) -> dict[Pair, list[float]]:
    """For each proposed and old label that overlap: area, changed pixels and colour sums."""
    found = {}
    for new, old in set(zip(proposed.flat, labels.flat, strict=True)):
        if new >= 0:
            cell = (proposed == new) & (labels == old)
            found[int(new), int(old)] = [cell.sum(), changed[cell].sum(), *frame[cell].sum(axis=0)]
    return found


def displace(
    labels: Labels, target: Labels, splits: Mask, means: F64, frame: F64, changed: Mask
) -> tuple[Labels, Mask]:
    """`target` and `splits` are by pixel. Returns the new labels and the displaced pixels."""
    fits_better = squared(frame - means[target]) < squared(frame - means[labels])
    return np.where(splits, target, labels), changed & fits_better & ~splits


def fill(
    labels: Labels, targets: dict[Pixel, int], proposed: Labels, errors: F64, slack: float
) -> Labels:
    """`errors[y, x, label]` is the pixel's squared distance from that label's mean."""
    labels, waiting = labels.copy(), dict(targets)

    def offers(pixel: Pixel) -> Iterator[int]:
        error = errors[pixel]
        to_beat = min(error[labels[pixel]], (error[waiting[pixel]] ** 0.5 + slack) ** 2)
        for other in neighbours(pixel, labels.shape):
            beside = other not in waiting and proposed[other] == proposed[pixel]
            if beside and error[labels[other]] < to_beat:
                yield labels[other]

    while layer := {pixel: offered for pixel in waiting if (offered := list(offers(pixel)))}:
        for pixel, offered in layer.items():
            labels[pixel] = offered[errors[pixel][offered].argmin()]
            del waiting[pixel]
    for pixel, target in waiting.items():
        labels[pixel] = target
    return labels


def relax(
    labels: Labels, proposed: Labels, errors: F64, moving: Mask, costs: Pair, radius: int
) -> Labels:
    """`costs` are those of a differing pixel nearby, and of relabelling one that is not moving."""
    relaxed, (smoothness, inertia) = labels.copy(), costs
    for y in range(radius, labels.shape[0] - radius):
        for x in range(radius, labels.shape[1] - radius):
            around, own = list(neighbours((y, x), labels.shape)), labels[y, x]
            supported = any(proposed[other] != proposed[y, x] for other in around)
            if proposed[y, x] < 0 or (supported and not moving[y, x]):
                continue
            nearby, energies = labels[y - radius : y + radius + 1, x - radius : x + radius + 1], {}
            for label in (own, *(labels[other] for other in around)):
                differing = (nearby != label).sum() - (label != own)
                switching = inertia * (label != own and not moving[y, x])
                energies[label] = errors[y, x, label] + smoothness * differing + switching
            relaxed[y, x] = min(energies, key=energies.__getitem__)
    return relaxed


def borders(regions: Labels, proposed: Labels) -> dict[Pair, list[int]]:
    """For each two neighbours: their border's length, and the part inside a proposed region."""
    length, unsupported = Counter[Pair](), Counter[Pair]()
    for (y, x), region in np.ndenumerate(regions):
        for other in neighbours((y, x), regions.shape):
            if region > regions[other]:
                pair = int(region), int(regions[other])
                length[pair] += 1
                unsupported[pair] += int(proposed[y, x] == proposed[other] >= 0)
    return {pair: [length[pair], unsupported[pair]] for pair in length}


def merge(
    regions: Labels, proposed: Labels, frame: F64, min_size: int, step: float, most_cost: float
) -> Labels:
    def mean(mask: Mask) -> F64:
        return frame[mask].mean(axis=0)

    def contrast(pair: Pair) -> float:
        return squared(mean(regions == pair[0]) - mean(regions == pair[1]))

    merged, found = regions.copy(), borders(regions, proposed)
    for pair in sorted(found, key=contrast):
        a, b = (merged == merged[regions == region][0] for region in pair)
        apart, (length, unsupported) = squared(mean(a) - mean(b)), found[pair]
        cheap = apart < step**2 or apart * a.sum() * b.sum() / (a.sum() + b.sum()) < most_cost
        if min(a.sum(), b.sum()) < min_size or (cheap and unsupported > length / 2):
            merged[a] = merged[b][0]
    return merged


def inherit(before: Labels, now: Labels) -> dict[int, int]:
    """Each new label's predecessor, if it has one. Larger overlaps are matched first."""
    overlaps = Counter(sorted(zip(before.ravel().tolist(), now.ravel().tolist(), strict=True)))
    heirs: dict[int, int] = {}
    for (old, new), _ in overlaps.most_common():
        if new not in heirs and old not in heirs.values():
            heirs[new] = old
    return heirs
