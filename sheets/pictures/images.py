"""From an untrusted file to pictures that hold nothing of it but its pixels."""

import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import ceil
from typing import IO

from PIL import Image, ImageOps, UnidentifiedImageError
from PIL.ImageFile import ImageFile

from rules.refusal import Refusal

MOST_MB = 20
MOST_MEGAPIXELS = 64
# A camera's JPEG is decoded at a fraction of its size. Anything else takes four bytes a pixel.
MOST_MEGAPIXELS_DECODED = 25
SIDE, THUMBNAIL_SIDE = 256, 72
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
# An iPhone turns its HEIC photos into JPEG for a file box that asks for these.
ACCEPT = ",".join(f"image/{name.lower()}" for name in FORMATS)
# A face is usually above the middle.
CENTRE = (0.5, 0.25)
# How hard the WebP encoder tries.
QUICKLY, CAREFULLY = 2, 4

NOT_A_PICTURE = "That file isn't a picture that Wardrum can read. Choose a JPEG, PNG, WebP or GIF."
HEIC = "That is a HEIC photo, which Wardrum can't read. Save it as a JPEG, or take a screenshot."
DAMAGED = "That picture is damaged or cut short. Save or download it again."
TOO_MANY_PIXELS = "That picture has too many pixels. Shrink it to 5,000 by 5,000 or less."

_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Shrunk:
    """Both are WebP."""

    image: bytes
    thumbnail: bytes


def shrink(file: IO[bytes]) -> Shrunk:
    """To a small square."""
    with _opened(file) as opened:
        picture = _upright(opened, (2 * SIDE, 2 * SIDE))
        square = ImageOps.fit(picture, (SIDE, SIDE), centering=CENTRE)
    small = square.resize((THUMBNAIL_SIDE, THUMBNAIL_SIDE), Image.Resampling.LANCZOS)
    return Shrunk(_encoded(square), _encoded(small))


def shrink_whole(file: IO[bytes], side: int, thumbnail_side: int) -> Shrunk:
    """It keeps its shape, and is never enlarged."""
    with _opened(file) as opened:
        scale = side / max(opened.size)
        picture = _upright(opened, (ceil(opened.width * scale), ceil(opened.height * scale)))
        picture.thumbnail((side, side), Image.Resampling.LANCZOS)
    # Ink on a clear ground would be lost on a dark page.
    picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    image = _encoded(picture, effort=QUICKLY)
    picture.thumbnail((thumbnail_side, thumbnail_side), Image.Resampling.LANCZOS)
    return Shrunk(image, _encoded(picture))


@contextmanager
def _opened(file: IO[bytes]) -> Iterator[ImageFile]:
    """Whatever goes wrong in reading it becomes a refusal."""
    content = file.read(MOST_MB * 2**20 + 1)
    if not content:
        raise Refusal("That file is empty.")
    if len(content) > MOST_MB * 2**20:
        raise Refusal(f"That file is over the limit of {MOST_MB} MB for a picture.")
    try:
        with _one_at_a_time, Image.open(io.BytesIO(content), formats=FORMATS) as opened:
            _check_size(opened, MOST_MEGAPIXELS)
            yield opened
    except UnidentifiedImageError:
        is_heic = content[4:11] in (b"ftyphei", b"ftyphev", b"ftypmif")
        raise Refusal(HEIC if is_heic else NOT_A_PICTURE) from None
    except Image.DecompressionBombError:
        raise Refusal(TOO_MANY_PIXELS) from None
    except Refusal:
        raise
    except Exception as error:  # Pillow's decoders raise many kinds.
        raise Refusal(DAMAGED) from error


def _upright(opened: ImageFile, least_size: tuple[int, int]) -> Image.Image:
    if not opened.info.get("progressive"):  # Which is held whole, whatever size is asked for.
        opened.draft("RGB", least_size)
    _check_size(opened, MOST_MEGAPIXELS_DECODED)
    ImageOps.exif_transpose(opened, in_place=True)
    # Converting 16-bit grey would clip it to white.
    picture = opened.point(lambda grey: grey / 256) if opened.mode == "I;16" else opened
    return picture.convert("RGBA")


def _check_size(picture: Image.Image, megapixels: int) -> None:
    if picture.width * picture.height > megapixels * 10**6:
        raise Refusal(TOO_MANY_PIXELS)


def _encoded(picture: Image.Image, effort: int = CAREFULLY) -> bytes:
    file = io.BytesIO()
    picture.save(file, "WEBP", quality=82, method=effort)
    return file.getvalue()
