import io

import numpy as np
import pytest

import segmentation as seg
from segmentation.catalog import METHODS
from segmentation.core.intensity import automatic_range
from server.export.views import Call, ExportInput
from server.export.writers import WRITERS
from server.images.decoded import DecodedImage
from tests.exports import opened, reproduce
from tests.pictures import sample

GREY = np.array([[10, 20, 200], [30, 90, 211]], np.uint8)
LABELS = np.array([[0, 0, 1], [0, 2, 1]], np.int32)


def written(form, pixels=GREY, labels=LABELS, **rest):
    picture = DecodedImage(pixels, pixels.shape[1], pixels.shape[0], automatic_range(pixels))
    return WRITERS[form].write(ExportInput(picture, labels, int(labels.max()) + 1, **rest))


@pytest.mark.parametrize("pixels", [GREY, np.dstack([GREY] * 3)])
def test_the_table_and_the_views_of_a_tiny_picture(pixels):
    rows = [line.rsplit(",", 6) for line in written("csv", pixels).decode().splitlines()]
    assert [row[1] for row in rows] == ["perimeter", "5.918", "4.578", "2.682"]
    assert [row[0] for row in rows] == [
        "label,area,centroid_row,centroid_column,top,left,height,width,"
        "mean_red,mean_green,mean_blue",
        "0,3,0.333,0.333,0,0,2,2,20.000,20.000,20.000",
        "1,2,0.500,2.000,0,2,2,1,205.500,205.500,205.500",
        "2,1,1.000,1.000,1,1,1,1,90.000,90.000,90.000",
    ]
    assert opened(written("mean", pixels))[..., 2].tolist() == [[20, 20, 206], [20, 90, 206]]
    wiped = opened(written("wipe", pixels, wipe=0.3))
    assert wiped[..., 2].tolist() == [[10, 20, 206], [30, 90, 206]]
    assert opened(written("boundaries", pixels))[..., 0].tolist() == [
        [10, 255, 43],
        [255, 255, 46],
    ]


def test_label_files_hold_the_labels_while_they_fit():
    labels = np.arange(2**16 + 1, dtype=np.int32)[None]
    blank = np.zeros(labels.shape, np.uint8)
    loaded = np.load(io.BytesIO(written("npy", blank, labels)))
    np.testing.assert_array_equal(loaded, labels, strict=True)
    fitting = labels[:, :-1]
    np.testing.assert_array_equal(opened(written("png16", blank[:, :-1], fitting)), fitting)
    with pytest.raises(ValueError, match="65,537 labels do not fit"):
        written("png16", blank, labels)


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
def test_every_methods_script_reproduces_its_result(method, tmp_path):
    photo = sample("coffee", (60, 40))
    labels = method.function(photo).labels
    archive = written("python", photo, labels, call=Call(method.name, method.check({})))
    np.testing.assert_array_equal(reproduce(archive, tmp_path)["result"].labels, labels)


def test_a_script_keeps_all_sixteen_bits_and_notices_other_labels(tmp_path):
    deep = np.random.default_rng(0).integers(0, 2**16, (20, 30), np.uint16)
    labels = seg.kmeans(deep, 3).connected().labels
    archive = written("python", deep, labels, call=Call("kmeans", {"clusters": 3}, connected=True))
    np.testing.assert_array_equal(reproduce(archive, tmp_path)["image"], deep, strict=True)
    with pytest.raises(SystemExit, match="differ"):
        reproduce(written("python", deep, labels, call=Call("kmeans", {})), tmp_path)


def test_numbers_are_written_inside_their_regions_and_not_on_a_background():
    y, x = np.indices((120, 240))
    labels = (abs(np.hypot(y - 60, x - 60) - 42) < 14) + 2 * (np.hypot(y - 60, x - 190) < 25)
    grey, call = np.full(labels.shape, 90, np.uint8), Call("distance_watershed")
    plain, numbered = (
        opened(written(view, grey, labels, call=call)) for view in ("boundaries", "numbered")
    )
    ink = (plain != numbered).any(axis=2)
    left, right = (
        np.argwhere(ink & side).mean(axis=0).round().astype(int) for side in (x < 120, x >= 120)
    )
    assert (labels[*right], ink[50:70, 50:70].any()) == (2, False)
    assert 24 < np.hypot(*(left - 60)) < 32
