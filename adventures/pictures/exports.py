"""How an adventure's pictures are carried in an export."""

import base64
import io
from typing import Any

from adventures.models.pictures import Picture, PictureFile
from adventures.pictures import files
from campaigns.exports import catalogue
from campaigns.exports import shapes as s
from campaigns.exports.catalogue import SharedModel, label
from rules.refusal import Refusal

FILE = s.record({"image": s.text})


def _write(file: PictureFile) -> dict[str, Any]:
    return {"image": base64.b64encode(file.image).decode()}


def _find_or_make(row: dict[str, Any], ids: s.Ids) -> PictureFile:
    """It is read as an upload is, unless this Wardrum made those very bytes."""
    if len(ids.source[label(PictureFile)]) > len(ids.source.get(label(Picture), ())):
        raise s.Misshapen("is among more picture files than there are pictures")
    text = FILE(row, ids)["image"]
    try:
        image = base64.b64decode(text, validate=True)
        return files.known(image) or files.store(files.read(io.BytesIO(image)))
    except (Refusal, ValueError) as error:
        raise s.Misshapen(f"can't be read ({str(error).partition('. ')[0].rstrip('.')})") from None


catalogue.shared_models[PictureFile] = SharedModel(_write, _find_or_make)
