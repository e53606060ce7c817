"""Mean shift: every pixel moves uphill to a mode of the density of pixels."""

from segmentation.methods.mean_shift.mean_shift import mean_shift
from segmentation.methods.mean_shift.points import climb_points
from segmentation.methods.mean_shift.profiles import density

__all__ = ["climb_points", "density", "mean_shift"]
