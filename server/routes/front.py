"""What the front page loads, in few requests: a class may open it at once, through a tunnel."""

import hashlib
import threading

from fastapi import APIRouter, Request, Response

from .. import opening
from ..http.joining import joined_modules, joined_sheets
from ..images.samples import CLIP, SAMPLES, thumbnails
from ..resources import resource_folder

router = APIRouter(include_in_schema=False)

# Those who ask for a cached answer while it is being computed wait for it.
_computing = threading.Lock()


@router.get("/static/js/front.js")
def script(request: Request) -> Response:
    source = joined_modules(resource_folder("static") / "js" / "front.js")
    return _tagged(request, source.encode(), "text/javascript")


@router.get("/static/css/front.css")
def styles(request: Request) -> Response:
    source = joined_sheets(resource_folder("static") / "css" / "front.css")
    return _tagged(request, source.encode(), "text/css")


@router.get("/thumbnails.jpg")
def thumbnail_strip(request: Request) -> Response:
    paths = CLIP.path.with_suffix(".jpg"), *(sample.path for sample in SAMPLES.values())
    return _tagged(request, thumbnails(*paths), "image/jpeg")


@router.get("/opening.json")
def growth(request: Request) -> Response:
    with _computing:
        return _tagged(request, opening.growth(), "application/json", {"Content-Encoding": "gzip"})


@router.get("/preview.jpg")
def preview(request: Request) -> Response:
    with _computing:
        return _tagged(request, opening.preview(), "image/jpeg")


def _tagged(
    request: Request, body: bytes, media_type: str, headers: dict[str, str] | None = None
) -> Response:
    tag = {"ETag": f'"{hashlib.sha256(body).hexdigest()[:32]}"'}
    if tag["ETag"] in request.headers.get("If-None-Match", ""):
        return Response(status_code=304, headers=tag)
    return Response(body, headers=tag | (headers or {}), media_type=media_type)
