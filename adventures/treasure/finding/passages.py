"""A room's text, in the stretches that may each tell of one hoard."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from adventures.reading.found import Block, Prose, StatLine
from adventures.treasure.finding.wording import VERB

MOST_WORDS_IN_AN_ITEM = 16

TREASURE_LABEL = re.compile(r"(?:\w+ )?(?:treasures?|loot|hoard)(?: ?[:.–—]|$) ?", re.I)
BULLET = re.compile(r"^\s*(?:[-*+•▶►]|\d{1,2}[.)])\s+")
_BELONGINGS = re.compile(
    r"\b(?:(?:each|he|she|they) )?(?:carries|carry|carrying|wears|has|have)\b"
    r"|\b(?:treasure|possessions|loot):(?! ?[A-V]\b(?! [a-z]{2}))",
    re.I,
)


@dataclass
class TreasureText:
    # The index of its last block.
    block: int
    text: str
    # Whether it is headed "Treasure", or the like.
    is_a_list: bool


def passages_in(blocks: Sequence[Block]) -> list[TreasureText]:
    """A list from a PDF has lost its bullets, and is a paragraph for each thing. It is joined."""
    passages: list[TreasureText] = []
    under_a_heading = is_announced = is_open = False
    for index, block in enumerate(blocks):
        text = _text_of(block).strip()
        first, _, rest = text.partition("\n")
        is_a_label = bool(TREASURE_LABEL.fullmatch(plain(first)))
        is_a_heading = block.text.startswith("#")
        is_an_item = (
            isinstance(block, Prose) and not (is_a_label or is_a_heading) and _is_item(text)
        )
        if is_open and (is_an_item or BULLET.match(text)):
            passages[-1].text += f"\n{text}" if BULLET.match(text) else f"\n- {text}"
            passages[-1].block, is_announced, is_open = index, False, is_an_item
            continue
        if is_a_heading:
            under_a_heading = is_a_label
        is_a_list = under_a_heading or is_announced or is_a_label
        is_announced = is_a_label and not rest
        is_open = is_announced or text.rstrip("*_").endswith(":") or is_an_item
        passages.append(
            TreasureText(index, rest if is_a_label or is_a_heading else text, is_a_list)
        )
    return passages


def _is_item(text: str) -> bool:
    """Rather than a sentence. With a full stop, it must have a figure to pass for one."""
    if not text or BULLET.match(text) or len(text.split()) > MOST_WORDS_IN_AN_ITEM:
        return False
    words = re.sub(r"\([^()]*\)", "", plain(text))
    is_a_sentence = re.search(rf"\b{VERB}\b|:|[.!?] [A-Z]", words, re.I)
    has_a_figure = re.search(r"\d|potion|scroll", text, re.I)
    return not is_a_sentence and bool(has_a_figure or not words.endswith((".", "!", "?")))


def _text_of(block: Block) -> str:
    """A stat line's treasure type is its foes' own, and is offered when they are beaten."""
    if isinstance(block, StatLine) and not block.is_in_a_sentence:
        belongings = _BELONGINGS.search(block.text)
        return block.text[belongings.start() :] if belongings else ""
    return block.text if isinstance(block, Prose) else ""


def plain(markdown: str) -> str:
    text = re.sub(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)]]|\[([^\[\]]*)]\([^()]*\)", r"\1\2", markdown)
    text = re.sub(r"(?<=\d) ?\\?\* ?(?=\d)", " × ", text)
    return " ".join(re.sub(r"^#+ |[*_`\\]|==", "", text).replace("|", ", ").split()).strip(", ")
