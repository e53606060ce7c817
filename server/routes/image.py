"""POST /api/image, and the samples' thumbnails."""

from fastapi import APIRouter, HTTPException, Response
from fastapi.concurrency import run_in_threadpool

from segmentation import InputError

from ..http.context import Context, fact_headers
from ..http.openapi import BINARY, REFUSALS, takes_image
from ..http.query import query_of, take_max_pixels
from ..images.deep_png import as_deep_png, pixels_within
from ..images.samples import SAMPLES, thumbnails

router = APIRouter(responses=REFUSALS)


@router.post(
    "/api/image",
    response_class=Response,
    responses={200: {"content": {"image/png": BINARY}}},
    openapi_extra=takes_image(),
)
async def image(context: Context) -> Response:
    """The upright sRGB picture at working size, as PNG. `X-Input-Width` and `X-Input-Height` give
    its size before shrinking. A deep image is shown over `X-In-Range`, and its values travel
    in the file too, so that other routes read it at full depth."""
    query = query_of(context.request)
    most = take_max_pixels(query, context.settings.working_pixels)
    for name in query:
        raise InputError(f"There is no parameter {name!r:.60}; use max_pixels, in_range or sample.")
    image = await context.image(most)
    if not image.is_plain:  # The page sends this file back on its socket.
        most = pixels_within(image, context.settings.live_frame_bytes)
        image = await run_in_threadpool(image.shrunk, most)
    png = await run_in_threadpool(as_deep_png, image)
    return context.reply(png, "image/png", fact_headers(image.facts))


@router.get("/thumbnails/{sample}", include_in_schema=False)
def thumbnail(sample: str) -> Response:
    if sample not in SAMPLES:
        raise HTTPException(404, "There is no such sample.")
    headers = {"Cache-Control": "max-age=86400"}
    return Response(thumbnails(SAMPLES[sample].path), headers=headers, media_type="image/jpeg")
