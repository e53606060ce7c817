import io
import json

import numpy as np
import pytest
from PIL import ExifTags, Image

from tests.pictures import discs
from tests.server.files import jpeg_of_many_scans, noise, png_declaring, quadrants, saved, tiff


def test_a_phone_photo_comes_back_upright_at_working_size_without_its_location(http):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (51.0, 30.0, 0.0)
    file = saved(np.rot90(quadrants(1440, 2560)), "JPEG", exif=exif.tobytes())
    reply = http.post("/api/image", content=file, headers={"Content-Type": "text/plain"})
    picture = Image.open(io.BytesIO(reply.content))
    assert (picture.format, picture.size) == ("PNG", (720, 1280))
    assert (reply.headers["X-Input-Width"], reply.headers["X-Input-Height"]) == ("1440", "2560")
    assert picture.getpixel((5, 5)) == pytest.approx((200, 40, 40), abs=3)
    assert not picture.getexif()
    assert not picture.info


def test_a_small_picture_is_not_changed(http):
    reply = http.post("/api/image", content=saved(noise(400, 300), "BMP"))
    assert np.array_equal(Image.open(io.BytesIO(reply.content)), noise(400, 300))


@pytest.mark.parametrize("route", ["segment/otsu?", "compare?methods=otsu&"])
@pytest.mark.parametrize(
    ("query", "used"),
    [("", [500, 600]), ("in_range=0,4095", [0, 4095]), ("in_range=[0,4095]", [0, 4095])],
)
def test_replies_say_which_range_and_page_were_used(http, route, query, used):
    stack = tiff(np.array([discs(500, 600, "u2")] * 2))
    reply = http.post(f"/api/{route}max_pixels=5000&{query}", content=stack)
    found = json.loads(reply.text.splitlines()[-1])
    assert (found["count"], found["pages"]) == (2, 2)
    assert found["in_range"] == found["details"]["in_range"] == used


def test_a_deep_image_comes_back_small_enough_for_the_socket(http):
    values = np.random.default_rng(0).random((720, 1280, 3), np.float32)
    reply = http.post("/api/image", content=tiff(values, photometric="rgb"))
    assert reply.headers["X-In-Range"] == "[0, 1]"
    assert 4 * 2**20 < len(reply.content) < 8 * 2**20


def test_a_small_file_cannot_hold_a_thread(http):
    reply = http.post("/api/image", content=jpeg_of_many_scans())
    assert reply.status_code == 504
    assert "too long to read" in reply.json()["detail"]


@pytest.mark.parametrize("route", ["image", "segment/felzenszwalb", "compare"])
@pytest.mark.parametrize(
    ("request_", "status", "cause"),
    [
        ({}, 415, "empty"),
        ({"content": b"plain text"}, 415, "not a picture"),
        ({"files": {"file": saved(quadrants())}}, 415, "not a form"),
        ({"content": saved(noise(50, 50))[:999]}, 422, "cut short"),
        ({"content": png_declaring(50_000, 50_000)}, 413, "too large"),
        ({"content": png_declaring(1, 100_000_000)}, 413, "memory"),
        ({"params": {"sample": "../icon"}}, 422, "sample must be one of coffee"),
        ({"params": {"sample": "cat"}, "content": saved(quadrants())}, 422, "not both"),
        ({"params": {"sample": "cat", "max_pixels": 0}}, 422, "max_pixels"),
        ({"params": {"sample": "cat", "in_range": "5,1"}}, 422, "in_range must be"),
        ({"params": {"sample": "cat", "colour": 1}}, 422, "colour"),
    ],
)
def test_every_route_names_what_is_wrong(http, route, request_, status, cause):
    reply = http.post(f"/api/{route}", **request_)
    assert reply.status_code == status
    assert cause in reply.json()["detail"]
