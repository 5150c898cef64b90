"""Proposing a monster's special attacks and defences from the usual wording of a stat block."""

from rules.monsters import StatBlock


def with_abilities(block: StatBlock) -> StatBlock:
    """`block`, with what its attacks and notes suggest. Whatever is proposed is `unsure`."""
    return block
