"""The watershed: flooding a relief from its minima or from markers."""

from segmentation.methods.watershed.watershed import watershed

__all__ = ["watershed"]
