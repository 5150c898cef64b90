"""One monster's share of a paste or a file, found but not yet read."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from encounters.bestiary.abilities import with_abilities
from encounters.bestiary.statblocks.details import MAX_APPEARING, MAX_TREASURE
from encounters.bestiary.statblocks.heading import MAX_NAME, read_heading
from encounters.bestiary.statblocks.reader import NAMELESS, ParsedMonster, read
from encounters.bestiary.statblocks.spells import (
    FoundSpells,
    find_spells,
    read_spells,
    without_blanks,
)
from encounters.bestiary.statblocks.tidy import MAX_TEXT, tidy
from encounters.bestiary.statblocks.tokens import Tokens
from rules.defences import read_defences
from rules.monster_attacks import read_attacks, write_attacks
from rules.refusal import Refusal
from rules.special_attacks import read_special_attacks
from rules.stat_block import StatBlock

MAX_MONSTERS = 5000
MAX_NOTES = 20_000
MAX_ATTACKS = 1000


class TooMany(Refusal):
    def __init__(self) -> None:
        super().__init__(f"That is over {MAX_MONSTERS:,} monsters. Bring them in parts.")


@dataclass(frozen=True)
class Excerpt:
    text: str  # The figures, for the reader. A question's answers rewrite this.
    place: str  # Such as "line 12".
    source: str  # All of it, as it came.
    # What a table or a file sets apart is taken at its word, and not searched for figures.
    name: str = ""
    notes: str = ""
    move: str = ""
    appearing: str = ""
    treasure: str = ""
    attacks: str | None = None  # As `write_attacks` writes them.
    spells: str | None = None  # As `write_spells` writes them.
    caster_level: int | None = None
    is_row: bool = False
    # Special attacks and defences as they are stored. If None, they are proposed from its words.
    abilities: Sequence[Any] | None = None
    unsure: Sequence[str] = ()  # The fields that finding it already took a guess at.
    remark: str = ""  # What was repaired or inferred on the way.
    problem: str = ""  # Why it can't be read at all.

    def read(self) -> ParsedMonster:
        """Raises `Question` or `Refusal`, as the reader does."""
        if self.problem:
            raise Refusal(self.problem)
        spells, notes = self.spells_and_notes()
        reading = read(self.text, spells)
        block, derived = reading.block, reading.derived
        if self.name:
            block, derived = replace(block, name=self.title), derived - {"name"}
        if self.attacks is not None:
            block = replace(block, attacks=read_attacks(self.attacks[: MAX_ATTACKS + 1]))
            derived -= {"attacks"}
        if max(len(self.attacks or ""), len(write_attacks(block.attacks))) > MAX_ATTACKS:
            raise Refusal(f"Its attacks run to over {MAX_ATTACKS:,} characters.")
        block = replace(
            block,
            move=self.move or block.move,
            special="\n".join(filter(None, (block.special, notes)))[:MAX_NOTES],
            appearing=self.appearing[:MAX_APPEARING] or block.appearing,
            treasure=self.treasure[:MAX_TREASURE] or block.treasure,
            unsure=block.unsure | set(self.unsure),
            source=self.source[:MAX_NOTES],
        )
        if self.abilities is None:
            return ParsedMonster(with_abilities(block), reading.count, derived)
        special_attacks, defences = self.abilities
        block = replace(
            block,
            special_attacks=read_special_attacks(special_attacks),
            defences=read_defences(defences),
        )
        return ParsedMonster(block, reading.count, derived)

    def spells_and_notes(self) -> tuple[FoundSpells, str]:
        """A list can start among the figures and run on into the notes, which then lose it."""
        tidied = tidy(self.text)
        if self.spells is not None:
            return FoundSpells(read_spells(self.spells), self.caster_level, tidied), self.notes
        spells = find_spells(f"{tidied}\n{self.notes[:MAX_NOTES]}")
        left = without_blanks(spells.masked[len(tidied) + 1 :])
        return spells, left if spells.names else self.notes

    @property
    def is_our_own_row(self) -> bool:
        return self.is_row and self.attacks is not None

    @property
    def title(self) -> str:
        """What to call it, even if it can't be read."""
        name = self.name
        with suppress(Refusal):
            name = name or read_heading(Tokens(tidy(self.text[:MAX_TEXT])), self.text).name
            return name[:MAX_NAME].strip() or NAMELESS
        return self.text.strip().partition("\n")[0][:MAX_NAME]

    @property
    def remarks(self) -> str:
        """Whatever the GM should know was changed."""
        cuts = {
            f"Its name is cut to {MAX_NAME} characters.": len(self.name) > MAX_NAME,
            f"Its text is cut to {MAX_NOTES:,} characters.": len(self.source) > MAX_NOTES,
        }
        return " ".join([self.remark, *(said for said, cut in cuts.items() if cut)]).strip()


def read_block(text: str) -> StatBlock:
    return Excerpt(text, "", text.strip()).read().block
