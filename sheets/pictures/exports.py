"""How a portrait is carried in an export."""

import base64
import io
from typing import Any

from campaigns.exports import shapes as s
from campaigns.exports.catalogue import SharedModel, label
from rules.refusal import Refusal
from sheets.models import Creature, Portrait
from sheets.pictures import portraits

PORTRAIT = s.record({"image": s.text})


def portrait_id(value: Any, ids: s.Ids) -> Any:
    """A file holds the portraits in use. Its log forgets those that have been replaced."""
    if ids.leaving and value not in ids.new[label(Portrait)]:
        return None
    return s.id_of(label(Portrait))(value, ids)


def _write(portrait: Portrait) -> dict[str, Any]:
    return {"image": base64.b64encode(portrait.image).decode()}


def _find_or_make(row: dict[str, Any], ids: s.Ids) -> Portrait:
    """It is read as an upload is, unless this Wardrum made those very bytes."""
    if len(ids.source[label(Portrait)]) > len(ids.source.get(label(Creature), ())):
        raise s.Misshapen("is among more portraits than there are creatures")
    text = PORTRAIT(row, ids)["image"]
    try:
        image = base64.b64decode(text, validate=True)
        known = portraits.with_digest(portraits.digest_of(image))
        return known or portraits.store(io.BytesIO(image), None)
    except (Refusal, ValueError) as error:
        raise s.Misshapen(f"can't be read ({str(error).partition('. ')[0].rstrip('.')})") from None


SHARED = SharedModel(_write, _find_or_make)
