"""Region growing from seeds."""

from segmentation.methods.region_growing.region_growing import region_growing

__all__ = ["region_growing"]
