"""Pictures for tests: the bundled samples, and small random ones full of ties."""

import numpy as np
from hypothesis import strategies as st

from benchmarks.pictures import SAMPLES, read

SAMPLE_NAMES = sorted(path.stem for path in SAMPLES.glob("*.webp"))


def sample(name, size=None):
    """A bundled sample as RGB, at (width, height) if that is given."""
    return read(SAMPLES / f"{name}.webp", size)


@st.composite
def small_pictures(draw, largest=12, colour=None):
    """uint8 noise. With few levels, equal pixels and equal weights are common."""
    shape = [draw(st.integers(1, largest)), draw(st.integers(1, largest))]
    if draw(st.booleans()) if colour is None else colour:
        shape.append(3)
    levels = draw(st.sampled_from([2, 3, 8, 256]))
    spacing = draw(st.sampled_from([1, 255 // (levels - 1)]))
    generator = np.random.default_rng(draw(st.integers(0, 2**32 - 1)))
    return (generator.integers(0, levels, shape) * spacing).astype(np.uint8)


def discs(ground=0, disc=1, dtype=bool):
    """120×160: four discs on a plain ground."""
    rows, columns = np.indices((120, 160))
    inside = np.hypot(rows % 60 - 30, columns % 80 - 40) < 18
    return np.where(inside, np.array(disc, dtype), np.array(ground, dtype))
