import zlib

import numpy as np
import pytest

from segmentation import metrics
from segmentation.catalog import METHODS
from segmentation.core.labels import run_lengths
from server.images.decoded import fit
from server.images.label_maps import as_npy

STRIPES = np.array([[0, 0, 0, 0, 1, 1, 1, 2, 2, 2]] * 4, np.int32)


def labels_of(reply):
    assert reply.status_code == 200, reply.text
    found = reply.json()
    runs = found["labels"]
    return np.repeat(runs["values"], runs["lengths"]).reshape(found["height"], found["width"])


def score(http, labels, truth, **changes):
    query, parts = {}, []
    for prefix, each in (("", labels), ("truth_", truth)):
        values, lengths = run_lengths(np.asarray(each, np.int32))
        parts.append(zlib.compress(np.concatenate([values, lengths]).astype("<u4").tobytes()))
        sizes = zip(("height", "width", "runs"), (*np.shape(each), len(values)), strict=True)
        query |= {prefix + name: size for name, size in sizes}
    query |= {"label_bytes": len(parts[0])} | changes
    return http.post("/api/score", params=query, content=b"".join(parts))


def test_a_map_may_have_the_size_of_the_image_its_original_or_a_download(http):
    def read(labels, **query):
        return http.post("/api/labels", params=query, content=as_npy(labels))

    large, shrunk = 7 * STRIPES.repeat(2, 0).repeat(2, 1), {"width": 10, "height": 4}
    reply = read(large, **shrunk, input_width=20, input_height=8)
    np.testing.assert_array_equal(labels_of(reply), STRIPES)
    assert (reply.json()["count"], reply.json()["input_width"]) == (3, 20)
    refused = read(large, **shrunk, input_width=30, input_height=12)
    assert refused.status_code == 422
    assert refused.json()["detail"] == "This label map is 20 × 8, and must be 10 × 4 or 30 × 12."
    small = np.zeros(fit((900, 600), METHODS["normalized_cuts"].pixel_budget)[::-1], bool)
    assert small.size < 900 * 600
    assert labels_of(read(small, width=900, height=600)).shape == (600, 900)
    assert read(large, width=10**5, height=10**5).status_code == 413
    assert read(large, **shrunk, input_width=10**5, input_height=10**5).status_code == 413
    assert "needs height" in read(large, width=10).text


def test_regions_get_the_librarys_scores_and_a_map_of_merges_and_splits(http):
    ours = np.array([[0, 0, 0, 1, 2, 2, 2, 2, 3, 3]] * 4)
    reply = score(http, ours, STRIPES)
    assert labels_of(reply).tolist() == [[0, 0, 0, 2, 0, 0, 0, 1, 0, 0]] * 4
    assert reply.json()["shares"] == pytest.approx([0.8, 0.1, 0.1])
    expected = metrics.score(ours, STRIPES)._asdict()
    del expected["covered_pixels"]
    expected["boundary_f"] = metrics.boundary_f(ours, STRIPES)
    assert reply.json()["scores"] == pytest.approx(expected)


@pytest.mark.parametrize("ours", [[0, 0, 0, 1, 1, 1, 0, 0], [1, 1, 1, 0, 0, 0, 1, 1]])
def test_masks_are_matched_whichever_way_they_are_numbered_and_at_the_larger_size(http, ours):
    reply = score(http, [ours] * 2, [[0, 1, 0, 0]])
    assert labels_of(reply).tolist() == [[0, 0, 2, 0, 1, 1, 0, 0]] * 2
    assert (reply.json()["scores"]["iou"], reply.json()["scores"]["dice"]) == (0.25, 0.4)


@pytest.mark.parametrize(
    ("truth", "changes", "status", "cause"),
    [
        (STRIPES.T, {}, 422, "Labels of 10 × 4 do not fit a truth of 4 × 10."),
        (STRIPES, {"truth_width": 11}, 422, "must cover 44 pixels"),
        (STRIPES, {"truth_runs": 41}, 422, "at most the number of pixels"),
        (STRIPES, {"truth_width": 10**7}, 413, "the limit is"),
        (STRIPES, {"label_bytes": 10**4}, 422, "the body has only"),
        (STRIPES, {"k": 1}, 422, "no parameter 'k'"),
    ],
)
def test_bad_maps_are_refused_with_the_cause(http, truth, changes, status, cause):
    reply = score(http, STRIPES, truth, **changes)
    assert (reply.status_code, cause in reply.json()["detail"]) == (status, True), reply.text
