"""Proposing a monster's special attacks and defences from the usual wording of a stat block.

`sentences` cuts the notes up, and `figures` finds saves, dice and durations in a passage. `riders`
and `declared` each propose one sort of special attack, and `defences` does the rest.
"""

import re
from dataclasses import replace

from encounters.bestiary.abilities.declared import propose_declared
from encounters.bestiary.abilities.defences import propose_defences
from encounters.bestiary.abilities.riders import propose_riders
from encounters.bestiary.abilities.sentences import split_sentences
from rules.special_attacks import MOST_SPECIAL_ATTACKS
from rules.stat_block import StatBlock

# A leftover with more is a passage, which the GM had better read.
MOST_FIGURES = 4


def with_abilities(block: StatBlock) -> StatBlock:
    """`block`, with what its attacks and notes suggest. Whatever is proposed is `unsure`."""
    proposed = _with_proposals(block)
    if proposed is block:
        return block
    unread = (piece for piece in block.leftovers if not _is_read(piece, block))
    return replace(proposed, leftovers=tuple(unread))


def _is_read(leftover: str, block: StatBlock) -> bool:
    """Whether every clause of it that has a figure makes a difference to what is proposed."""

    def abilities(clauses: list[str]) -> object:
        proposed = _with_proposals(replace(block, special="".join(clauses), source=""))
        return proposed.special_attacks, proposed.defences

    clauses = re.split(r"(?<=[;,.] )", leftover)
    figures = [at for at, clause in enumerate(clauses) if re.search(r"[\d½¼]", clause)]
    if not figures or len(figures) > MOST_FIGURES:
        return False
    with_all = abilities(clauses)
    return all(abilities(clauses[:at] + clauses[at + 1 :]) != with_all for at in figures)


def _with_proposals(block: StatBlock) -> StatBlock:
    sentences = split_sentences(block.special, block.name)
    if not block.special_attacks:
        declared = propose_declared(block, sentences)
        found = (*propose_riders(block, sentences, declared), *declared)[:MOST_SPECIAL_ATTACKS]
        if found:
            block = replace(block, special_attacks=found, unsure=block.unsure | {"special_attacks"})
    if not block.defences and (defences := propose_defences(block, sentences)):
        block = replace(block, defences=defences, unsure=block.unsure | {"defences"})
    return block
