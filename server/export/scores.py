"""What a worker does to read a label map, and to score one against another."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from segmentation import InputError, Result, metrics
from segmentation.core.enlarge import check_same_shape
from segmentation.core.image import Labels
from segmentation.core.overlap import overlaps
from segmentation.spec.clock import Deadline

from ..images.decoded import Size
from ..images.label_files import read_labels
from ..images.label_maps import DeflatedRuns, for_rest, nearest

AGREED, MERGED, SPLIT = 0, 1, 2


def read(file: bytes, sizes: Sequence[Size], *, deadline: Deadline) -> bytes:
    """JSON of the file's labels at the first of `sizes`. The file may have any of them."""
    values, (input_width, input_height) = read_labels(file, sizes)
    found, (width, height) = Result.from_labels(values), sizes[0]
    facts = {"width": width, "height": height, "count": found.count}
    return for_rest(
        facts | {"input_width": input_width, "input_height": input_height}, found.labels
    )


def score(packed: DeflatedRuns, packed_truth: DeflatedRuns, *, deadline: Deadline) -> bytes:
    """JSON of the scores, with where the maps differ as its `labels`."""
    labels, truth = (Result.from_labels(each.unpack()[0]) for each in (packed, packed_truth))
    small, large = sorted([labels.labels.shape, truth.labels.shape])
    try:
        check_same_shape(small, large)
    except InputError:
        sizes = [f"{each.width:,} × {each.height:,}" for each in (packed, packed_truth)]
        raise InputError("Labels of {} do not fit a truth of {}.".format(*sizes)) from None
    ours, theirs = (each.labels[nearest(each.labels.shape, large)] for each in (labels, truth))
    covering, rand_index, variation, _ = metrics.score(ours, theirs)
    scores: dict[str, Any] = {
        "covering": covering,
        "boundary_f": metrics.boundary_f(ours, theirs),
        "rand_index": rand_index,
        "variation_of_information": variation,
    }
    if truth.count == 2 and labels.count <= 2:
        # Most methods number two classes by where they first appear, which means nothing.
        if labels.count == 2 and np.count_nonzero(ours != theirs) > ours.size / 2:
            ours = 1 - ours
        scores |= {"iou": metrics.iou(ours, theirs), "dice": metrics.dice(ours, theirs)}
        kinds = np.select([ours > theirs, ours < theirs], [MERGED, SPLIT], AGREED).astype(np.int32)
    else:
        kinds = differences(ours, theirs)
    shares = np.bincount(kinds.reshape(-1), minlength=3) / kinds.size
    facts = {"width": large[1], "height": large[0], "count": 3}
    return for_rest(facts | {"scores": scores, "shares": shares.tolist()}, kinds)


def differences(labels: Labels, truth: Labels) -> Labels:
    """Each region stands for the true region that it overlaps most. Its pixels outside that are
    `MERGED`. Of the regions that stand for one true region, all but the largest are `SPLIT`."""
    ours, theirs, areas = overlaps(labels, truth)
    by_area = np.argsort(areas, kind="stable")
    ours, theirs = ours[by_area], theirs[by_area]
    stands_for, largest = np.empty(ours.max() + 1, np.intp), np.full(theirs.max() + 1, -1)
    stands_for[ours] = theirs  # Of repeated indices, the last is kept.
    is_main = stands_for[ours] == theirs
    largest[theirs[is_main]] = ours[is_main]
    cases = [stands_for[labels] != truth, largest[truth] != labels]
    return np.select(cases, [MERGED, SPLIT], AGREED).astype(np.int32)
