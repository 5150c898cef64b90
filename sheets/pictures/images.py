"""From an untrusted file to small square pictures that hold nothing of it but its pixels."""

import io
import threading
from dataclasses import dataclass
from typing import IO

from PIL import Image, ImageOps, UnidentifiedImageError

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
    content = file.read(MOST_MB * 2**20 + 1)
    if not content:
        raise Refusal("That file is empty.")
    if len(content) > MOST_MB * 2**20:
        raise Refusal(f"That file is over the limit of {MOST_MB} MB for a picture.")
    try:
        with _one_at_a_time:
            square = _square(content)
    except UnidentifiedImageError:
        is_heic = content[4:11] in (b"ftyphei", b"ftyphev", b"ftypmif")
        raise Refusal(HEIC if is_heic else NOT_A_PICTURE) from None
    except Image.DecompressionBombError:
        raise Refusal(TOO_MANY_PIXELS) from None
    except Refusal:
        raise
    except Exception as error:  # Pillow's decoders raise many kinds.
        raise Refusal(DAMAGED) from error
    return Shrunk(_encoded(square, SIDE), _encoded(square, THUMBNAIL_SIDE))


def _square(content: bytes) -> Image.Image:
    with Image.open(io.BytesIO(content), formats=FORMATS) as opened:
        _check_size(opened, MOST_MEGAPIXELS)
        if not opened.info.get("progressive"):  # Which is held whole, whatever size is asked for.
            opened.draft("RGB", (2 * SIDE, 2 * SIDE))
        _check_size(opened, MOST_MEGAPIXELS_DECODED)
        ImageOps.exif_transpose(opened, in_place=True)
        # Converting 16-bit grey would clip it to white.
        picture = opened.point(lambda grey: grey / 256) if opened.mode == "I;16" else opened
        return ImageOps.fit(picture.convert("RGBA"), (SIDE, SIDE), centering=CENTRE)


def _check_size(picture: Image.Image, megapixels: int) -> None:
    if picture.width * picture.height > megapixels * 10**6:
        raise Refusal(TOO_MANY_PIXELS)


def _encoded(square: Image.Image, side: int) -> bytes:
    file = io.BytesIO()
    square.resize((side, side), Image.Resampling.LANCZOS).save(file, "WEBP", quality=82)
    return file.getvalue()
