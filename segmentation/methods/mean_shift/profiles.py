"""The two kernels, as profiles k of u = ‖x − xᵢ‖²/r², and the weights g = −k′ that they give.

flat:      k(u) = 1 − u (Epanechnikov), so g is constant, for u < 1.
gaussian:  k(u) = e^(−2u), so σ = r/2, the spread of the flat disc. It is cut at 3σ, where u = 9/4,
           and lowered to meet zero there.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from segmentation.compiler.jit import inline

Floats = NDArray[np.float64]

REACH = {"flat": 1.0, "gaussian": 1.5}
"""How many radii away a point still counts."""


def profile(u: ArrayLike, kernel: str) -> Floats:
    inside = np.minimum(u, REACH[kernel] ** 2)
    return 1 - inside if kernel == "flat" else np.exp(-2 * inside) - np.exp(-2 * REACH[kernel] ** 2)


def density(points: ArrayLike, at: ArrayLike, radius: float, kernel: str = "flat") -> Floats:
    """f̂(x) = c_k/(N rⁿ) Σᵢ k(‖x − xᵢ‖²/r²) of (N, n) points, at each of (M, n) places."""
    from scipy.integrate import quad
    from scipy.spatial.distance import cdist

    u = cdist(at, points, "sqeuclidean") / radius**2
    n = np.shape(points)[1]
    unit_sphere = 2 * math.pi ** (n / 2) / math.gamma(n / 2)
    mass = unit_sphere * quad(lambda t: t ** (n - 1) * profile(t * t, kernel), 0, REACH[kernel])[0]
    return profile(u, kernel).mean(axis=1) / (mass * radius**n)


@inline
def bell(u: Any) -> Any:
    """e^(−2u) in lanes, to within 1e-6 for u up to 9/2: the series of its 16th root, squared four
    times. A call to `exp` would take one lane at a time."""
    s = u * (-2 / 16)
    root = 1 + s * (1 + s * (1 / 2 + s * (1 / 6 + s * (1 / 24 + s * (1 / 120)))))
    for _ in range(4):
        root = root * root
    return root
