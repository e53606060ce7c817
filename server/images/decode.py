"""The one decoder: a file as the user has it in, the picture as a viewer shows it out."""

import contextlib
import io
import warnings
from collections.abc import Iterator

import pillow_heif
from PIL import ExifTags, Image, ImageOps

from ..errors import ImageError, TooLargeError, UnsupportedError
from ..settings import Settings
from .colour import flattened, srgb_pixels
from .decoded import DecodedImage, fit, resized

# Pillow's name for each format that we read, and the most bytes a pixel that its codec holds.
_FORMATS = {"JPEG": 12, "PNG": 5, "WEBP": 17, "AVIF": 15, "HEIF": 10, "TIFF": 9, "BMP": 5, "GIF": 5}
_READABLE = "JPEG, PNG, WebP, AVIF, HEIC, TIFF, BMP or GIF"
_UPLOAD_PIXELS: int = Settings.model_fields["upload_pixels"].default

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
Image.init()
warnings.filterwarnings("error", category=Image.DecompressionBombWarning)


def decode(
    data: bytes,
    max_pixels: int | None = None,
    limit: int = _UPLOAD_PIXELS,
    *,
    deadline: object = None,
) -> DecodedImage:
    """The file's first frame, shrunk to `max_pixels`; refused if it declares over `limit`."""
    return ImageFile(data, limit).decode(max_pixels)


class ImageFile:
    """A file whose header has been read and checked. `decode` reads the pixels, once."""

    def __init__(self, data: bytes, limit: int = _UPLOAD_PIXELS) -> None:
        if not data:
            raise UnsupportedError(f"The file is empty. Send a {_READABLE} picture.")
        formats = [name for name in _FORMATS if _starts_like(name, data)]
        if not formats:
            raise UnsupportedError(f"This is not a picture that we read. Send {_READABLE}.")
        self._format, self._limit = formats[0], limit
        # Pillow's own limit guards what it allocates before we see the size. It must not be lower.
        Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS or 0, limit)
        with self._explaining_failure():
            self._image = Image.open(io.BytesIO(data), formats=formats)
        self.size = width, height = self._image.size
        if width * height > limit:
            raise TooLargeError(
                f"The picture is {width:,} × {height:,} pixels; the limit is {limit:,} in all. "
                "Send a smaller copy."
            )

    @property
    def memory(self) -> int:
        """About the most bytes that decoding holds. Each row costs some pointers too."""
        (width, height), image = self.size, self._image
        plain = image.mode in ("RGB", "L") and "transparency" not in image.info
        converting = 0 if plain else 16 if image.mode in ("I", "F") else 12
        return (max(_FORMATS[self._format], converting) * width + 24) * height

    def decode(self, max_pixels: int | None = None) -> DecodedImage:
        size = fit(self.size, max_pixels)
        with self._explaining_failure(), contextlib.closing(self._image) as image:
            # JPEG can skip most of its work at a half, a quarter or an eighth of the size.
            _, box = image.draft(None, size) or (None, None)
            image.load()
            orientation, profile = _orientation(image), image.info.get("icc_profile")
            # Shrinking comes first, so that turning and colour management meet few pixels.
            small = _upright(resized(flattened(image), size, box), orientation)
            pixels = srgb_pixels(small, profile)
        width, height = self.size
        return DecodedImage(pixels, *((height, width) if orientation >= 5 else (width, height)))

    @contextlib.contextmanager
    def _explaining_failure(self) -> Iterator[None]:
        try:
            yield
        except (Image.DecompressionBombError, Image.DecompressionBombWarning, MemoryError) as error:
            raise TooLargeError(
                f"The picture is too large; the limit is {self._limit:,} pixels. "
                "Send a smaller copy."
            ) from error
        except Exception as error:  # Each codec has its own ways to fail.
            raise ImageError(
                f"This {self._format} file is damaged or cut short. Save or copy it again."
            ) from error


def _starts_like(name: str, data: bytes) -> bool:
    _, accept = Image.OPEN[name]
    return accept is not None and accept(data[:16]) is True


def _orientation(image: Image.Image) -> int:
    try:
        orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
    except Exception:  # Viewers show a picture whose metadata is broken.
        return 1
    return int(orientation) if orientation in range(1, 9) else 1


def _upright(image: Image.Image, orientation: int) -> Image.Image:
    if orientation == 1:
        return image
    bare = image.copy()
    bare.info.clear()  # `exif_transpose` rewrites whatever metadata it finds, and may fail at it.
    bare.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(bare)
