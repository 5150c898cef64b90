"""Storing and serving pictures' bytes. They belong to no campaign, so the runner isn't involved."""

import hashlib
from typing import IO

from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, patch_cache_control

from adventures.models.pictures import PictureFile
from sheets.pictures import images

# The longer side, in pixels. A map's room numbers are still legible at that.
SIDE, THUMBNAIL_SIDE = 2400, 400


def read(upload: IO[bytes]) -> images.Shrunk:
    return images.shrink_whole(upload, SIDE, THUMBNAIL_SIDE)


def _digest(image: bytes) -> str:
    return hashlib.sha256(image).hexdigest()


def known(image: bytes) -> PictureFile | None:
    return PictureFile.objects.only("size").filter(digest=_digest(image)).first()


def store(shrunk: images.Shrunk) -> PictureFile:
    """The same picture twice is one file."""
    fields = {"image": shrunk.image, "thumbnail": shrunk.thumbnail, "size": len(shrunk.image)}
    stored = PictureFile.objects.only("size")
    return stored.get_or_create(digest=_digest(shrunk.image), defaults=fields)[0]


def serve(request: HttpRequest, file_id: int) -> HttpResponse:
    """A browser asks each time, so that it is refused once it may no longer look."""
    file = PictureFile.objects.filter(pk=file_id)
    column = "thumbnail" if "small" in request.GET else "image"
    etag = f'"{file.values_list("digest", flat=True).get()}"'
    response = get_conditional_response(request, etag) or HttpResponse(
        file.values_list(column, flat=True).get(), content_type="image/webp"
    )
    response["ETag"] = etag
    patch_cache_control(response, private=True, no_cache=True)
    return response
