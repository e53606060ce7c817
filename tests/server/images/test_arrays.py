import base64
import json

import numpy as np
import pytest

from server.images.arrays import to_json


@pytest.mark.parametrize(
    ("array", "dtype"),
    [
        (np.arange(6, dtype=">f4").reshape(2, 3).T, "float32"),
        (np.array([True, False]), "uint8"),
        (np.array([-1, 5]), "int32"),
        (np.array([2**40]), "float64"),
        (np.empty((0, 3), np.int64), "int32"),
        (np.array([np.inf, 0.5], np.float16), "float32"),
    ],
)
def test_an_array_travels_as_a_type_that_javascript_has(array, dtype):
    packed = json.loads(to_json({"steps": [array]}))["steps"][0]
    assert packed["dtype"] == dtype
    values = np.frombuffer(base64.b64decode(packed["data"]), np.dtype(dtype).newbyteorder("<"))
    assert np.array_equal(values.reshape(packed["shape"]), array)


def test_plain_values_are_strict_json():
    values = (np.float32("nan"), float("inf"), np.int64(3), np.True_, "text", None)
    assert to_json(values) == b'[null,null,3,true,"text",null]'
