"""The two kernels, as profiles k of u = ‖x − xᵢ‖²/r², and the weights g = −k′ that they give.

flat:      k(u) = 1 − u (Epanechnikov), so g is constant, for u < 1.
gaussian:  k(u) = e^(−2u), so σ = r/2, the spread of the flat disc. It is cut at 3σ, where u = 9/4,
           and lowered to meet zero there.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from segmentation.compiler.jit import inline
from segmentation.core.arrays import F64, as_array
from segmentation.spec.errors import InputError
from segmentation.spec.parameters import Choice, Number

REACH = {"flat": 1.0, "gaussian": 1.5}
"""How many radii away a point still counts."""

KERNEL = Choice(
    label="Kernel",
    help="Weigh all pixels in the window alike, or the nearer ones more.",
    options=tuple(REACH),
)
POSITIVE = Number(label="Length", help="Among loose points.", minimum=1e-30, maximum=1e30)


def profile(u: ArrayLike, kernel: str) -> F64:
    inside = np.minimum(u, REACH[kernel] ** 2)
    return 1 - inside if kernel == "flat" else np.exp(-2 * inside) - np.exp(-2 * REACH[kernel] ** 2)


def checked_places(points: ArrayLike, name: str, places: ArrayLike) -> tuple[F64, F64]:
    """A caller's (N, n) points, and (M, n) places among them."""
    x, y = as_array("points", points, np.float64), as_array(name, places, np.float64)
    for each, array in (("points", x), (name, y)):
        shaped = array.ndim == 2 and array.shape[1] == x.shape[-1] and array.size > 0
        if not (shaped and np.isfinite(array).all()):
            raise InputError(f"{each} must be finite and (N, n), with one n for points and {name}")
    return x, y


def density(points: ArrayLike, at: ArrayLike, radius: float, kernel: str = "flat") -> F64:
    """f̂(x) = c_k/(N rⁿ) Σᵢ k(‖x − xᵢ‖²/r²) of (N, n) points, at each of (M, n) places."""
    from scipy.integrate import quad
    from scipy.spatial.distance import cdist

    points, at = checked_places(points, "at", at)
    radius, kernel = POSITIVE.check("radius", radius), KERNEL.check("kernel", kernel)
    u = cdist(at, points, "sqeuclidean") / radius**2
    n = points.shape[1]
    unit_sphere = 2 * math.pi ** (n / 2) / math.gamma(n / 2)
    mass = unit_sphere * quad(lambda t: t ** (n - 1) * profile(t * t, kernel), 0, REACH[kernel])[0]
    return profile(u, kernel).mean(axis=1) / (mass * radius**n)


@inline
def gaussian_weight(u: Any) -> Any:
    """e^(−2u) in lanes, to within 1e-6 for u up to 9/2: the series of its 16th root, squared four
    times. A call to `exp` would take one lane at a time."""
    s = u * (-2 / 16)
    root = 1 + s * (1 + s * (1 / 2 + s * (1 / 6 + s * (1 / 24 + s * (1 / 120)))))
    for _ in range(4):
        root = root * root
    return root
