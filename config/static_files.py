"""Static files, served before Django's middleware, and compressed once rather than each time."""

import gzip
import hashlib
import os
import re
from pathlib import Path
from typing import Any
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib import admin
from rcssmin import cssmin
from rjsmin import jsmin
from servestatic import ServeStatic
from servestatic.responders import StaticFile

TEXT = (".css", ".js", ".svg")
MINIFIERS = {".css": cssmin, ".js": jsmin}
ANY_VERSION = re.compile(r"^/static/([0-9a-f]{12}/)?")


def _compressed(file: Path) -> Path | None:
    """A copy in the data folder, since the install may be read-only. None if that is full."""
    content = file.read_bytes()
    copy = settings.DATA / "compressed" / f"{hashlib.sha256(content).hexdigest()[:32]}.gz"
    # Our own files are written to be read, and their comments are up to a third of their weight.
    if file.suffix in MINIFIERS and "vendor" not in file.parts[-3:]:
        content = MINIFIERS[file.suffix](content)
    packed = gzip.compress(content, mtime=0)
    try:
        if not copy.exists() or copy.read_bytes() != packed:  # A power cut can leave one empty.
            copy.parent.mkdir(exist_ok=True)
            # Workers start together, so each writes a draft of its own.
            draft = copy.with_suffix(f".{os.getpid()}")
            draft.write_bytes(packed)
            draft.replace(copy)
    except OSError:
        return None
    return copy


def _unkept(start_response: Any) -> Any:
    def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
        others = [header for header in headers if header[0] != "Cache-Control"]
        return start_response(status, [*others, ("Cache-Control", "no-store")], *error)

    return start


class StaticFiles(ServeStatic):  # type: ignore[misc]
    """An address holds the files' version, so a browser keeps what it gets and never asks again."""

    def __init__(self, django: Any) -> None:
        super().__init__(django, max_age=0, autorefresh=settings.DEBUG, allow_all_origins=False)
        for folder in (Path(admin.__file__).parent / "static", *settings.STATICFILES_DIRS):
            self.add_files(folder, prefix=settings.STATIC_URL)

    def __call__(self, environ: dict[str, Any], start_response: Any) -> Any:
        path = environ["PATH_INFO"]
        if path.startswith("/static/") and not path.startswith(settings.STATIC_URL):
            # A page that was open during an upgrade. It gets today's file, but mustn't keep it.
            current = ANY_VERSION.sub(settings.STATIC_URL, path)
            environ, start_response = environ | {"PATH_INFO": current}, _unkept(start_response)
        return super().__call__(environ, start_response)

    def immutable_file_test(self, path: str, url: str) -> bool:
        return not settings.DEBUG

    def get_static_file(self, path: str, url: str, stat_cache: Any = None) -> StaticFile:
        ours = url.endswith(TEXT) and not url.startswith(f"{settings.STATIC_URL}admin/")
        if not ours or settings.DEBUG or not (copy := _compressed(Path(path))):
            return super().get_static_file(path, url, stat_cache)
        headers = Headers([])
        self.add_mime_headers(headers, path, url)
        self.add_cache_headers(headers, path, url)
        return StaticFile(path, headers.items(), encodings={"gzip": str(copy)})
