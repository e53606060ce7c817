"""Classical image segmentation: arrays in, arrays out."""

from segmentation import metrics
from segmentation.compiler.threads import threads
from segmentation.methods.belief_propagation import belief_propagation
from segmentation.methods.canny import canny
from segmentation.methods.distance_watershed import distance_watershed
from segmentation.methods.felzenszwalb import (
    FelzenszwalbStill,
    FelzenszwalbStream,
    felzenszwalb,
    segment_graph,
)
from segmentation.methods.gaussian_mixture import gaussian_mixture
from segmentation.methods.grabcut import grabcut
from segmentation.methods.hierarchical import hierarchical
from segmentation.methods.kmeans import kmeans
from segmentation.methods.local_threshold import local_threshold
from segmentation.methods.mean_shift import mean_shift
from segmentation.methods.multiscale import multiscale
from segmentation.methods.normalized_cuts import normalized_cuts
from segmentation.methods.otsu import otsu
from segmentation.methods.region_growing import region_growing
from segmentation.methods.slic import slic
from segmentation.methods.watershed import watershed
from segmentation.result import Result
from segmentation.spec.errors import InputError

__all__ = [
    "FelzenszwalbStill",
    "FelzenszwalbStream",
    "InputError",
    "Result",
    "belief_propagation",
    "canny",
    "distance_watershed",
    "felzenszwalb",
    "gaussian_mixture",
    "grabcut",
    "hierarchical",
    "kmeans",
    "local_threshold",
    "mean_shift",
    "metrics",
    "multiscale",
    "normalized_cuts",
    "otsu",
    "region_growing",
    "segment_graph",
    "slic",
    "threads",
    "watershed",
]
