"""The three parameters, shared by the plain call, the still and the stream."""

from typing import Annotated

from segmentation.spec.parameters import Integer, Number

SIGMA = Number(
    label="Blur σ",
    unit="px",
    help="How much to blur first. A little quiets noise; a lot erases real edges.",
    minimum=0,
    maximum=100,
    slider=(0, 12),
    step=0.1,
)
K = Number(
    label="Scale k",
    help="The preference for large regions. It is not a minimum size.",
    minimum=0,
    maximum=1e12,
    slider=(0, 10_000),
    step=1,
    logarithmic=True,
    scale_power=1,
)
MIN_SIZE = Integer(
    label="Minimum size",
    unit="px",
    help="A region with fewer pixels is absorbed by its most similar neighbour.",
    minimum=0,
    maximum=2**31 - 1,
    slider=(0, 5000),
    logarithmic=True,
    scale_power=2,
)

Sigma = Annotated[float, SIGMA]
Scale = Annotated[float, K]
MinSize = Annotated[int, MIN_SIZE]


def checked(sigma: float, k: float, min_size: int) -> tuple[float, float, int]:
    return SIGMA.check("sigma", sigma), K.check("k", k), MIN_SIZE.check("min_size", min_size)
