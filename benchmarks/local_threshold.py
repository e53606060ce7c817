"""Sauvola's threshold against scikit-image's, each from a grey page to int32 labels."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from skimage import filters

import segmentation as seg
from benchmarks.pictures import SAMPLES, Picture, as_grey, photos, read
from benchmarks.report import Row, run_as_command, speedup
from benchmarks.timing import race_over
from segmentation.core.image import Labels


def with_scikit_image(grey: Picture) -> Labels:
    return (grey > filters.threshold_sauvola(grey, 25, 0.2)).astype(np.int32)


def _f_measure(result: seg.Result, truth: Path) -> float:
    return seg.metrics.dice(result.labels == 0, as_grey(read(truth)) < 128)


def measure(data: Path | None) -> Iterator[Row]:
    truths = sorted((data / "pages").glob("*-truth.png")) if data else []
    paths = [truth.with_name(truth.name.replace("-truth", "")) for truth in truths]
    pages = [as_grey(read(path)) for path in paths or [SAMPLES / "page.webp"]]
    same = min((seg.local_threshold(p).labels == with_scikit_image(p)).mean() for p in pages)
    what = "Local threshold, pixels equal to scikit-image's"
    yield Row(what, 100 * same, "%", "worst page", at_least=99.9)
    large = [as_grey(read(SAMPLES / "page.webp", (4032, 3024)))]
    for name, batch, repeats in (("pages", pages, 9), ("12 megapixels", large, 3)):
        ours, peer = race_over(batch, seg.local_threshold, with_scikit_image, repeats=repeats)
        yield speedup(f"Local threshold, {name}, against scikit-image", ours, peer, at_least=5)
    if truths:
        local, otsu = (
            float(np.mean([*map(_f_measure, map(method, pages), truths)]))
            for method in (seg.local_threshold, seg.otsu)
        )
        yield Row("Local threshold, mean F-measure of the ink", local, "", f"Otsu: {otsu:.3f}")
    [frame] = race_over(photos(data, 2, (640, 480)), seg.local_threshold)
    yield Row("Local threshold, a 640×480 frame", 1000 * frame, "ms", at_most=33)


if __name__ == "__main__":
    run_as_command(measure)
