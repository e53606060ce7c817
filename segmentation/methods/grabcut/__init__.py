"""GrabCut: cutting an object out by colour models and minimum cuts."""

from segmentation.methods.grabcut.grabcut import grabcut

__all__ = ["grabcut"]
