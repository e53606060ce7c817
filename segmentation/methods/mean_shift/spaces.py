"""The colour coordinates in which pixels move."""

from segmentation.core.colour import to_lab
from segmentation.core.image import Pixels


def coordinates(pixels: Pixels, space: str) -> Pixels:
    """(H, W, C). Lab is stretched so that black to white is 255, as range radii expect."""
    return to_lab(pixels).transpose(1, 2, 0) * 2.55 if space == "lab" else pixels
