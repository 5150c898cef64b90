"""Proposing a monster's special attacks and defences from the usual wording of a stat block.

`sentences` cuts the notes up, and `figures` finds saves, dice and durations in a passage. `riders`
and `declared` each propose one sort of special attack, and `defences` does the rest.
"""

from dataclasses import replace

from encounters.bestiary.abilities.declared import propose_declared
from encounters.bestiary.abilities.defences import propose_defences
from encounters.bestiary.abilities.riders import propose_riders
from encounters.bestiary.abilities.sentences import split_sentences
from rules.special_attacks import MOST_SPECIAL_ATTACKS
from rules.stat_block import StatBlock


def with_abilities(block: StatBlock) -> StatBlock:
    """`block`, with what its attacks and notes suggest. Whatever is proposed is `unsure`."""
    sentences = split_sentences(block.special, block.name)
    if not block.special_attacks:
        declared = propose_declared(block, sentences)
        found = (*propose_riders(block, sentences, declared), *declared)[:MOST_SPECIAL_ATTACKS]
        if found:
            block = replace(block, special_attacks=found, unsure=block.unsure | {"special_attacks"})
    if not block.defences and (defences := propose_defences(block, sentences)):
        block = replace(block, defences=defences, unsure=block.unsure | {"defences"})
    return block
