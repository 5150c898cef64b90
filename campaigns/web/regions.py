"""Cutting a drawn page down to the regions that a browser doesn't already show.

A region is an element written as `<div id="…" data-region>`. It is named by a digest of its own
HTML, in which each region inside it counts only as a placeholder. A browser says which digests it
holds, so the server remembers nothing, and any worker can answer.
"""

import re
from base64 import urlsafe_b64encode
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from hashlib import blake2b

HEADER = "Wardrum-Regions"
TAGS = ("div", "section", "header", "main", "form", "label", "template")
# Users' text can't match, since its `<` is always escaped.
_ANY = "|".join(TAGS)
_TAG = re.compile(rf'<(?:(/)(?:{_ANY})>|({_ANY})\b(?:\s+id="([^"]+)"\s+(data-region))?)')


@dataclass(slots=True)
class Region:
    tag: str
    id: str
    # Its start tag, as far as `data-region`, and then all the rest.
    opening: str
    parts: list["str | Region"] = field(default_factory=list)
    digest: str = ""

    @property
    def placeholder(self) -> str:
        return f'<{self.tag} id="{self.id}" data-unchanged></{self.tag}>'

    def html(self, held: Collection[str]) -> str:
        return f'{self.opening}="{self.digest}"{_join(self.parts, held)}'


Parts = list[str | Region]


def whole(html: str) -> str:
    """The page with each region's digest filled in."""
    return _join(_split(html), held=())


def patch(html: str, held: Collection[str]) -> str:
    """Whatever is outside every region, such as the title, and a swap for each region not held."""
    parts = _split(html)
    outside = [part for part in parts if isinstance(part, str)]
    swaps = [
        f'<hx-partial id="{region.id}" hx-swap="outerMorph">{region.html(held)}</hx-partial>'
        for region in _to_swap(parts, held, parent_is_sent=False)
    ]
    return "".join(swaps + outside)


def is_empty(patch: str) -> bool:
    return "<hx-partial" not in patch


def _to_swap(parts: Parts, held: Collection[str], *, parent_is_sent: bool) -> Iterator[Region]:
    """Outermost first. One whose parent has changed too is already inside that."""
    for part in parts:
        if isinstance(part, Region):
            changed = part.digest not in held
            if changed and not parent_is_sent:
                yield part
            if len(part.parts) > 1:
                yield from _to_swap(part.parts, held, parent_is_sent=changed)


def _join(parts: Parts, held: Collection[str]) -> str:
    pieces = []
    for part in parts:
        if isinstance(part, str):
            pieces.append(part)
        else:
            pieces.append(part.placeholder if part.digest in held else part.html(held))
    return "".join(pieces)


def _split(html: str) -> Parts:
    page: Parts = []
    parts, position, depth = page, 0, 0
    # For each region that is open: the depth at which it ends, and the parts around it.
    unfinished: list[tuple[Region, int, Parts]] = []
    for found in _TAG.finditer(html):
        closing, tag, element_id, is_region = found.groups()
        if is_region:
            region = Region(tag, element_id, opening=found[0])
            parts += (html[position : found.start()], region)
            unfinished.append((region, depth, parts))
            parts, position = region.parts, found.end()
        depth += -1 if closing else 1
        if unfinished and unfinished[-1][1] == depth:
            parts.append(html[position : found.end()])
            region, _, parts = unfinished.pop()
            region.digest, position = _digest(region), found.end()
    if unfinished:
        raise ValueError(f"The region #{unfinished[-1][0].id} is never closed.")
    return [*page, html[position:]]


def _digest(region: Region) -> str:
    own = [part if isinstance(part, str) else part.placeholder for part in region.parts]
    text = region.opening + "".join(own)
    return urlsafe_b64encode(blake2b(text.encode(), digest_size=6).digest()).decode()
