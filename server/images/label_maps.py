"""Every encoding of a label map. All but the two files are runs in raster order."""

import io
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pydantic_core
from numpy.typing import NDArray

from segmentation import InputError, Result
from segmentation.compiler.threads import spans
from segmentation.core.arrays import Mask
from segmentation.core.enlarge import block_centres
from segmentation.core.image import Labels, Pixels
from segmentation.core.labels import run_lengths
from segmentation.core.regions import areas_and_means_of_runs

from .arrays import as_png, to_json


def as_npy(labels: Labels) -> bytes:
    file = io.BytesIO()
    np.save(file, labels)
    return file.getvalue()


def as_png16(labels: Labels, count: int) -> bytes:
    if count > 2**16:
        raise InputError(f"{count:,} labels do not fit a 16-bit PNG. Use npy instead.")
    return as_png(labels.astype(np.uint16))


def nearest(before: Sequence[int], after: Sequence[int]) -> tuple[NDArray[np.intp], ...]:
    """The index that resizes a map from one shape to another. Labels cannot be interpolated."""
    return np.ix_(block_centres(after[0], before[0]), block_centres(after[1], before[1]))


def for_rest(fields: Mapping[str, Any], labels: Labels) -> bytes:
    """JSON: the fields, and `labels` as two lists."""
    values, lengths = (b",".join(_numbers(runs)) for runs in run_lengths(labels))
    return b'%b,"labels":{"values":[%b],"lengths":[%b]}}' % (to_json(fields)[:-1], values, lengths)


def _numbers(array: NDArray[np.int32]) -> Iterator[bytes]:
    """In batches, since millions of runs as one Python list would outweigh the method itself."""
    for start, stop in spans(len(array), 2**16):
        yield pydantic_core.to_json(array[start:stop].tolist())[1:-1]


def for_figure(result: Result) -> dict[str, Any]:
    """What the browser's `LabelMap` is made from."""
    (height, width), (values, lengths) = result.labels.shape, run_lengths(result.labels)
    runs = {"values": values, "lengths": lengths}
    return {"width": width, "height": height, "count": result.count, "labels": runs}


def for_socket(result: Result, pixels: Pixels) -> dict[str, NDArray[Any]]:
    """The runs, with all that the page needs to paint them."""
    values, lengths = run_lengths(result.labels)
    areas, means = areas_and_means_of_runs(pixels, values, lengths, result.count)
    colours = np.broadcast_to(np.rint(means), (result.count, 3))
    arrays = {"values": values, "lengths": lengths, "colours": colours, "areas": areas}
    if "ids" in result.details:
        arrays["ids"] = np.asarray(result.details["ids"]) % 2**32
    edges = result.arrays.get("edges")
    if edges is not None and edges.dtype == np.bool_:  # Marked pixels, and not strengths.
        arrays["edge_values"], arrays["edge_lengths"] = run_lengths(edges.view(np.uint8))
    return arrays


@dataclass(frozen=True)
class DeflatedRuns:
    """A label map as a client sent it, unchecked but for its size."""

    width: int
    height: int
    runs: int
    deflated: bytes
    edge_runs: int = 0
    """How many lengths of an edge map's runs end the stream. They alternate, starting with 0."""

    def unpack(self) -> tuple[Labels, int, NDArray[np.int64] | None, Mask | None]:
        """The labels and their count; and their identities and the edges, if those were sent."""
        pixels, words = self.width * self.height, self._words()
        cuts = [self.runs, 2 * self.runs, len(words) - self.edge_runs]
        values, lengths, ids, edge_lengths = np.split(words, cuts)
        count = int(values.max()) + 1
        if not lengths.all():
            raise InputError(f"The runs must cover {pixels:,} pixels, and none be empty.")
        if count > pixels:
            raise InputError(f"Labels must be below the number of pixels; got {count - 1:,}.")
        if len(ids) not in (0, count):
            raise InputError(f"Send one id for each of {count:,} labels or none; got {len(ids):,}.")
        labels = self._expanded(values.astype(np.int32), lengths)
        is_edge = np.arange(self.edge_runs) % 2 == 1
        edges = self._expanded(is_edge, edge_lengths) if self.edge_runs else None
        return labels, count, ids.astype(np.int64) if len(ids) else None, edges

    def _expanded(self, values: NDArray[Any], lengths: NDArray[np.uint32]) -> NDArray[Any]:
        pixels, covered = self.width * self.height, int(lengths.sum(dtype=np.int64))
        if covered != pixels:
            raise InputError(f"The runs must cover {pixels:,} pixels; they cover {covered:,}.")
        return values.repeat(lengths).reshape(self.height, self.width)

    def _words(self) -> NDArray[np.uint32]:
        inflater, least = zlib.decompressobj(), 8 * self.runs + 4 * self.edge_runs
        try:  # A label has a run, so there are no more ids than runs.
            raw = inflater.decompress(self.deflated, max_length=least + 4 * self.runs + 1)
        except zlib.error:
            raise InputError("The body must start with the labels as a zlib stream.") from None
        if not inflater.eof or inflater.unused_data or len(raw) % 4 or len(raw) < least:
            raise InputError(
                f"The first label_bytes of the body must inflate to {self.runs:,} values, as many "
                "lengths, and any ids and edge runs, at 4 bytes each."
            )
        return np.frombuffer(raw, "<u4")
