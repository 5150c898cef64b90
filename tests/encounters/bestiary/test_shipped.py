"""The classic monsters' special attacks, defences and what else their entries print."""

import re

import pytest

from encounters.bestiary.abilities import with_abilities
from encounters.bestiary.statblocks import SHIPPED
from rules.defences import Threat
from rules.monster_attacks import write_attacks
from rules.undead import is_undead

BY_NAME = {block.name: block for block in SHIPPED}
every_monster = pytest.mark.parametrize("block", SHIPPED, ids=BY_NAME)


def does(test):
    return lambda block: any(test(each) for each in block.special_attacks)


# What a monster's attacks or its line may mention, and what its data must then have.
MENTIONS = {
    r"poison|venom": does(lambda a: a.effects.threat == Threat.POISON),
    r"paraly": does(lambda a: a.effects.condition == "Paralysed"),
    r"petrif|to stone|be stone": does(lambda a: a.effects.condition == "Petrified"),
    r"energy drain|drains dry|takes \w+ levels?": does(lambda a: a.effects.drains),
    r"blood drain|clings|hangs on": does(lambda a: a.clings and a.effects.each_round),
    r"strength drain|STR\b": does(lambda a: a.effects.saps),
    r"breath|\bcone\b": does(lambda a: a.declared and a.name == "Breath"),
    r"gaze|stare|eyes turned|looking away": does(lambda a: a.declared and a.name == "Gaze"),
    r"\+ charm": does(lambda a: a.effects.threat == Threat.CHARM),
    r"\bhugs?\b": does(lambda a: a.hits_needed == 2),
    r"disease|infect": does(lambda a: a.effects.condition == "Diseased"),
    r"stench": does(lambda a: a.name == "Stench"),
    r"immun|can't (hurt|be)|\bnatural \w+ does nothing|only \w+ (or \w+ )?(hurts|harms|bites)": (
        lambda block: block.defences.immune_to or block.defences.half_from
    ),
    r"silver|needs magic|any weapon hurts": lambda b: not b.defences.percent(Threat.PLAIN_WEAPONS),
    r"regenerat|\bheals\b": lambda block: block.defences.regenerates,
}


@every_monster
def test_f1_f2_its_data_has_whatever_its_words_mention(block):
    words = f"{write_attacks(block.attacks)} {block.special}"
    lacking = [
        said for said, has in MENTIONS.items() if re.search(said, words, re.I) and not has(block)
    ]
    assert lacking == []
    assert with_abilities(block) == block


@every_monster
def test_each_special_attack_names_attacks_that_it_has(block):
    attacks = [attack for routine in block.attacks for attack in routine]
    for special in block.special_attacks:
        assert not special.attacks or any(special.goes_with(a.name) for a in attacks)
    for attack in attacks:
        if attack.note or not attack.damage:
            assert any(special.goes_with(attack.name) for special in block.special_attacks)


def test_f2_the_undead_are_those_that_nothing_of_the_living_touches():
    of_the_living = (Threat.POISON, Threat.SLEEP, Threat.CHARM, Threat.PARALYSIS)
    undead = [b.name for b in SHIPPED if is_undead(b.name, b.special)]
    untouched = [b.name for b in SHIPPED if not any(map(b.defences.percent, of_the_living))]
    assert (
        undead
        == untouched
        == ["Skeleton", "Zombie", "Ghoul", "Wight", "Wraith", "Spectre", "Vampire"]
    )


def test_each_has_a_number_appearing_and_a_treasure():
    assert [b.name for b in SHIPPED if not (b.appearing and b.treasure)] == []
    assert (BY_NAME["Goblin"].appearing, BY_NAME["Goblin"].treasure) == ("2d4 (6d10)", "R (C)")


def test_x8_the_printed_xp_of_each_is_that_of_its_hit_dice():
    assert [block.name for block in SHIPPED if block.xp is not None] == []
