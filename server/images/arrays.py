"""Arrays as bytes: an image as PNG, and findings that mix arrays with plain values as JSON."""

import base64
import io
import json
import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image


def as_png(pixels: NDArray[Any]) -> bytes:
    """With no metadata, and compressed lightly because someone is waiting."""
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=1)
    return file.getvalue()


def to_json(value: Any) -> bytes:
    """Strict JSON: an array becomes `{dtype, shape, data}`, and a lone NaN or infinity null."""
    return json.dumps(json_safe(value), separators=(",", ":")).encode()


def json_safe(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return _packed(value)
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, Mapping):
        return {key: json_safe(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [json_safe(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _packed(array: NDArray[Any]) -> dict[str, Any]:
    """`data` is base64 of the values in C order, little-endian."""
    dtype = _browser_dtype(array)
    data = base64.b64encode(array.astype(dtype.newbyteorder("<"), copy=False).tobytes())
    return {"dtype": dtype.name, "shape": array.shape, "data": data.decode()}


def _browser_dtype(array: NDArray[Any]) -> np.dtype[Any]:
    """The nearest type for which JavaScript has a typed array of ordinary numbers."""
    if array.dtype.kind in "iu" and array.itemsize == 8:
        fits = array.size == 0 or (array.min() >= -(2**31) and array.max() < 2**31)
        return np.dtype(np.int32 if fits else np.float64)
    return np.dtype({"bool": "uint8", "float16": "float32"}.get(array.dtype.name, array.dtype))
