"""What becomes of an uploaded file."""

import io

import pytest
from PIL import ExifTags, Image

from rules.refusal import Refusal
from sheets.pictures.images import MOST_MB, shrink
from tests.sheets.pictures.files import colour_of, encoded, plain

NOISE = Image.effect_noise((600, 600), 90)


def shrunk(content):
    return shrink(io.BytesIO(content))


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        ("JPEG", "RGB"),
        ("JPEG", "CMYK"),
        ("PNG", "RGBA"),
        ("PNG", "P"),
        ("GIF", "P"),
        ("WEBP", "RGB"),
    ],
)
@pytest.mark.parametrize("size", [(1, 1), (1200, 900), (3, 2000)])
def test_any_picture_becomes_two_small_squares(kind, mode, size):
    made = shrunk(encoded(Image.new("RGB", size, "blue").convert(mode), kind))
    opened = [Image.open(io.BytesIO(each)) for each in (made.image, made.thumbnail)]
    assert [(each.format, each.size) for each in opened] == [
        ("WEBP", (256, 256)),
        ("WEBP", (72, 72)),
    ]
    assert colour_of(made.image) == "blue"


def test_sixteen_bit_grey_stays_grey():
    made = shrunk(encoded(Image.new("I;16", (50, 50), 0x8000)))
    assert Image.open(io.BytesIO(made.image)).getpixel((9, 9))[0] == pytest.approx(128, abs=3)


def test_a_photo_is_turned_upright_and_loses_all_but_its_pixels():
    photo = Image.new("RGB", (400, 400), "blue")
    photo.paste("red", (0, 0, 200, 400))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "At home"
    made = shrunk(encoded(photo, "JPEG", exif=exif, comment="At home") + b"<script>")
    assert [colour_of(made.image, at) for at in [(230, 20), (20, 230)]] == ["red", "blue"]
    assert b"At home" not in made.image
    assert b"<script>" not in made.image


def big_jpeg(**options):
    return encoded(Image.new("L", (8000, 6000)), "JPEG", **options)


def test_a_phone_s_48_megapixels_are_taken():
    assert len(shrunk(big_jpeg()).image) < 1000


BAD = {
    "empty": (lambda: b"", "is empty"),
    "text": (lambda: b"Sword, shield", "isn't a picture"),
    "svg": (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "isn't a picture"),
    "tiff": (lambda: encoded(NOISE, "TIFF"), "isn't a picture"),
    "heic": (lambda: b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC photo"),
    "half a jpeg": (lambda: encoded(NOISE, "JPEG")[:9000], "cut short"),
    "half a png": (lambda: encoded(NOISE)[:9000], "cut short"),
    "half a webp": (lambda: encoded(NOISE, "WEBP")[:9000], "cut short"),
    "huge": (lambda: plain() + bytes(MOST_MB * 2**20), "limit of 20 MB"),
    "many pixels": (lambda: encoded(Image.new("1", (5100, 5100))), "too many pixels"),
    "progressive": (lambda: big_jpeg(progressive=True), "too many pixels"),
    "a bomb": (lambda: encoded(Image.new("1", (14000, 14000))), "too many pixels"),
}


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_file_is_refused_with_its_cause(fault):
    make, message = BAD[fault]
    with pytest.raises(Refusal, match=message):
        shrunk(make())
