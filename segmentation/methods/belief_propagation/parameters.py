"""The method's parameters."""

from segmentation.spec.parameters import Choice, Integer, Number
from segmentation.spec.points import Points

CLASSES = Integer(
    label="Classes K", help="How many prototypes k-means looks for.", minimum=1, maximum=16
)
SMOOTHNESS = Choice(
    label="Smoothness",
    help="What unequal neighbours pay: Potts c, linear b for each class between them, and "
    "truncated the lesser of the two.",
    options=("potts", "linear", "truncated"),
)
PENALTY = Number(
    label="Penalty c",
    help="The cost of a pair of unequal neighbours (Potts), or the most it can be (truncated).",
    minimum=0,
    maximum=1e12,
    slider=(0, 50_000),
    logarithmic=True,
)
SLOPE = Number(
    label="Slope b",
    help="The cost of each step between two neighbours' classes (linear and truncated).",
    minimum=0,
    maximum=1e12,
    slider=(0, 50_000),
    logarithmic=True,
)
WINDOW = Number(
    label="Window",
    unit="px",
    help="The σ of the Gaussian window for the local mean and deviation.",
    minimum=0,
    maximum=20,
    slider=(0, 8),
    step=0.1,
)
POINTS = Points(
    label="Prototypes",
    help="Pixels whose features stand for the classes, one each, in place of k-means.",
    most=16,
)
LEVELS = Integer(
    label="Levels",
    help="How many grids to go through, coarse to fine. 1 is the pixels alone.",
    minimum=1,
    maximum=12,
)
MAX_ITERATIONS = Integer(
    label="Iteration limit",
    help="On a grid the messages may never converge. 0 shows the data costs alone.",
    minimum=0,
    maximum=200,
    slider=(0, 50),
)
TOLERANCE = Number(
    label="Tolerance",
    help="It stops once an iteration lowers the least energy so far by less than this share.",
    minimum=0,
    maximum=1,
    slider=(0, 0.01),
    step=0.0001,
)
