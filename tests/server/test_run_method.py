import numpy as np

import segmentation as seg
from server.images.decoded import DecodedImage
from server.run_method import Call, run_method
from tests.pictures import sample

IMAGE = DecodedImage(sample("coffee", (240, 160)), 240, 160)


def test_seeds_follow_the_image_as_it_shrinks():
    call = Call("region_growing", {"seeds": [[100, 200]]}, max_pixels=60 * 40)
    image, used, result = run_method(call, IMAGE)
    assert used.parameters["seeds"] == [(25, 50)]
    assert np.array_equal(result.labels, seg.region_growing(image.pixels, seeds=[(25, 50)]).labels)


def test_sizes_follow_the_scale_and_stay_whole():
    used = run_method(Call("felzenszwalb", scale=0.75), IMAGE).call
    assert used.parameters == {"sigma": 0.8, "k": 225, "min_size": 28}


def test_a_box_follows_the_image_as_it_shrinks():
    call = Call("grabcut", {"box": [8, 40, 150, 200]}, max_pixels=60 * 40)
    image, used, result = run_method(call, IMAGE)
    assert used.parameters["box"] == (2, 10, 38, 50)
    assert np.array_equal(result.labels, seg.grabcut(image.pixels, (2, 10, 38, 50)).labels)
