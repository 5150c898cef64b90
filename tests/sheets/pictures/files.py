"""Pictures for tests to upload."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from sheets.pictures import portraits


def encoded(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def plain(colour="red"):
    return encoded(Image.new("RGB", (300, 400), colour))


def upload(content=None):
    return SimpleUploadedFile("me.png", plain() if content is None else content)


def portrait(colour="red", user=None):
    return portraits.store(io.BytesIO(plain(colour)), user)


def colour_of(content, at=(30, 30)):
    """Which of red, green and blue is strongest there."""
    pixel = Image.open(io.BytesIO(content)).convert("RGB").getpixel(at)
    return ("red", "green", "blue")[pixel.index(max(pixel))]
