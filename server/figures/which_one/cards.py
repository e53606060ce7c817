"""Test cards: a shape on a ground, and for each method one kind of trouble that defeats it."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import segmentation as seg
from segmentation.catalog import METHODS
from segmentation.core.blur import gaussian_blur
from segmentation.spec.clock import Deadline

HEIGHT, WIDTH = 64, 96
CENTRE = (32, 40)
RADIUS = 19
GROUND = np.array([92, 112, 134])
CONTRAST = np.array([76, 38, -16])
"""What the shape adds to the ground's colour."""

Field = NDArray[Any]
Card = tuple[Field, Field]
"""Colours (H, W, 3), and where the shape is."""

_Y, _X = np.indices((HEIGHT, WIDTH)) - np.reshape(CENTRE, (2, 1, 1))
_R = np.hypot(_Y, _X)
_DISC = _R < RADIUS


def _painted(strength: Field, light: Field | float = 0) -> Field:
    return GROUND + strength[..., None] * CONTRAST + np.asarray(light)[..., None]


def _blotches(sigma: float) -> Field:
    white = np.random.default_rng(1).standard_normal((1, HEIGHT, WIDTH), np.float32)
    smooth = gaussian_blur(white, sigma)[0]
    return smooth / smooth.std()


def uneven_light(trouble: float) -> Card:
    return _painted(_DISC, 1.4 * trouble * _X), _DISC


def ripples(trouble: float) -> Card:
    return _painted(_DISC, 44 * trouble * np.sin((_X + _Y) / 6)), _DISC


def glints(trouble: float) -> Card:
    spots = np.hypot(_Y % 32 - 12, _X % 44 - 32) < 1.5
    return _painted(_DISC, 150 * trouble * spots), _DISC


def noise(trouble: float) -> Card:
    offsets = np.random.default_rng(2).standard_normal((HEIGHT, WIDTH, 3))
    return _painted(_DISC) + 50 * trouble * offsets, _DISC


def halo(trouble: float) -> Card:
    glow = 0.86 * trouble * np.exp(-((_X - 30) ** 2 + _Y**2) / 2000)
    return _painted(np.where(_DISC, 1, glow)), _DISC


def fade(trouble: float) -> Card:
    return _painted(_DISC * (1 - trouble * np.clip((_X + 14) / 30, 0, 1))), _DISC


def texture(trouble: float) -> Card:
    return _painted(_DISC, 16 * trouble * _blotches(1.5)), _DISC


def thread(trouble: float) -> Card:
    slope = trouble * np.clip(1 - (_X - RADIUS) / 34, 0, 1) * (np.abs(_Y) < 3) * (_X > 0)
    return _painted(np.where(_DISC, 1, slope)), _DISC


def faint(trouble: float) -> Card:
    return _painted(_DISC * 0.13**trouble), _DISC


def spokes(trouble: float) -> Card:
    thin = (_Y == 0) | (_X == 0) | (np.abs(_Y) == np.abs(_X))
    shape = (RADIUS - 10 * trouble > _R) | (thin & (RADIUS + 11 * trouble > _R))
    return _painted(shape), shape


def small(trouble: float) -> Card:
    shape = RADIUS - 13 * trouble > _R
    return _painted(shape * 0.17**trouble), shape


def shadow(trouble: float) -> Card:
    shaded = _X + _Y / 2 > 2
    return _painted(_DISC) * (1 - 0.5 * trouble * shaded[..., None]), _DISC


TRIALS: dict[str, tuple[Callable[[float], Card], dict[str, Any]]] = {
    "otsu": (uneven_light, {}),
    "kmeans": (ripples, {"clusters": 2}),
    "hierarchical": (glints, {"clusters": 2, "linkage": "average"}),
    "gaussian_mixture": (noise, {"components": 2}),
    "region_growing": (halo, {"seeds": [CENTRE], "tolerance": 30}),
    "canny": (fade, {}),
    "watershed": (texture, {}),
    "felzenszwalb": (thread, {"sigma": 0.5, "k": 1000, "min_size": 200}),
    "mean_shift": (faint, {}),
    "belief_propagation": (spokes, {"classes": 2}),
    "normalized_cuts": (small, {"regions": 2}),
    "multiscale": (shadow, {}),
}
"""For each method, the card made against it, and the one setting with which it meets every card."""


def card(against: str, trouble: float) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
    """The image, with a little of a camera's noise, and the true shape."""
    colours, shape = TRIALS[against][0](trouble)
    offsets = np.random.default_rng(0).normal(0, 2, colours.shape)
    return (colours + offsets).round().clip(0, 255).astype(np.uint8), shape


def attempt(
    method: str, image: NDArray[np.uint8], shape: NDArray[np.bool_], deadline: Deadline = None
) -> tuple[seg.Result, float]:
    """The method's connected regions, and the worse of its matches for the shape and the ground."""
    result = METHODS[method].function(image, **TRIALS[method][1], deadline=deadline).connected()
    return result, seg.metrics.best_matches(result.labels, shape).min()
