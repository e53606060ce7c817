"""The figures of the closing chapter, which compares the methods."""

from typing import Annotated, Any

import numpy as np

import segmentation as seg
from segmentation import metrics
from segmentation.catalog import METHODS
from segmentation.spec.clock import Deadline
from segmentation.spec.parameters import Integer

from ...images.decoded import DecodedImage
from ..kit import Numbers, Photo, Reply, figure, run_figure
from .cards import HEIGHT, TRIALS, WIDTH, attempt, card

NAMES = list(TRIALS)
FAMILY = 4
"""The methods come in three families of this many."""
PASS_MARK = 0.8
PERSON = np.tile([0, 0, 0, 0, 1, 1], 4)
HALVED = [*[0, 0, 0, 0, 1, 1] * 2, *[2, 2, 2, 2, 1, 1] * 2]

Cells = Annotated[
    Any,
    Numbers(label="Labels", help="Row by row.", shape=(24,), minimum=0, maximum=23, whole=True),
]
Family = Annotated[int, Integer(label="Family", help="Of methods.", minimum=0, maximum=2)]
Trouble = Annotated[
    int, Integer(label="Trouble", unit="%", help="At 0, a plain disc.", minimum=0, maximum=100)
]


def _by_every_method(image: Photo, deadline: Deadline) -> list[seg.Result]:
    """At the defaults, on as much of the image as each method's budget allows."""
    decoded = DecodedImage(image, image.shape[1], image.shape[0])
    methods = (METHODS[name] for name in NAMES)
    return [
        method.function(decoded.shrunk(method.pixel_budget).rgb(), deadline=deadline)
        for method in methods
    ]


@figure(quick=False)
def gallery(image: Photo, deadline: Deadline = None) -> Reply:
    results = _by_every_method(image, deadline)
    return {
        "results": results,
        "pieces": [result.connected().count for result in results],
        "kinds": [METHODS[name].labels for name in NAMES],
        "hurried": [result.stopped == "deadline" for result in results],
    }


@figure(pixels=min(METHODS[name].pixel_budget for name in NAMES), quick=False)
def votes(image: Photo, deadline: Deadline = None) -> Reply:
    return {"results": [result.connected() for result in _by_every_method(image, deadline)]}


@figure()
def marks(cells: Cells = HALVED) -> Reply:
    matches = metrics.best_matches(cells, PERSON)
    return metrics.score(cells, PERSON)._asdict() | {"person": PERSON, "matches": matches}


@figure()
def failures(family: Family = 0, trouble: Trouble = 100, deadline: Deadline = None) -> Reply:
    trials = []
    for name in NAMES[FAMILY * family :][:FAMILY]:
        image, shape = card(name, trouble / 100)
        result, match = attempt(name, image, shape, deadline)
        trials.append({"card": image, "result": result, "match": match})
    return {"width": WIDTH, "height": HEIGHT, "trials": trials, "pass_mark": PASS_MARK}


@figure(quick=False)
def tournament(deadline: Deadline = None) -> Reply:
    """Rows are methods, and columns are cards."""
    cards = [card(name, 1) for name in NAMES]
    table = [[attempt(name, *each, deadline) for each in cards] for name in NAMES]
    return {
        "width": WIDTH,
        "height": HEIGHT,
        "cards": [image for image, _ in cards],
        "results": [[result for result, _ in row] for row in table],
        "matches": [[match for _, match in row] for row in table],
        "pass_mark": PASS_MARK,
    }


def facts() -> Reply:
    passed = np.array(tournament()["matches"]) >= PASS_MARK
    pieces = run_figure(gallery, "coffee")["pieces"]
    return {
        "pass_mark": PASS_MARK,
        "most_passed": int(passed.sum(axis=1).max()),
        "cards_passed": int(passed.any(axis=0).sum()),
        "fewest_pieces": min(pieces),
        "most_pieces": max(pieces),
    }
