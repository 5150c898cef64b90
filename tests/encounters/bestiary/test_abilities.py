"""Special attacks and defences, proposed from invented blocks in the usual wordings."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from encounters.bestiary.abilities import with_abilities
from encounters.bestiary.abilities.sentences import LONGEST, split_sentences
from encounters.bestiary.statblocks import read_block
from rules.defences import Defences, Threat, describe_defences, read_defences
from rules.monster_attacks import read_attacks
from rules.monsters import HitDice
from rules.special_attacks import (
    describe_special_attack,
    read_special_attacks,
    write_special_attacks,
)
from rules.stat_block import StatBlock

KILLS = "kills, save against Death negates"
STONE = "Petrified, save against Paralysis negates"
RIGID = "Paralysed for {}, save against Paralysis negates"
SLOW = "Poisoned for {}, and then dies, save against Death{} negates"
BY_HP = "damage of its current HP, save against Breath for half"
UNDEAD = "immune to poison, sleep, charm and paralysis"
NEEDS_SILVER, NEEDS_MAGIC = "immune to plain weapons", "immune to plain weapons and silver"


def proposed(attacks="bite 1d6", notes="", name="Thing"):
    block = StatBlock(name, HitDice.parse("4"), attacks=read_attacks(attacks), special=notes)
    return with_abilities(block)


def worded(block):
    return [f"{each.name}: {describe_special_attack(each)}" for each in block.special_attacks]


@pytest.mark.parametrize(
    ("attacks", "notes", "expected"),
    [
        ("1d6 + poison", "", f"Poison: on a hit: {KILLS}"),
        ("2 claws 1d4, sting 1d6 + poison", "", f"Poison: on a hit by sting: {KILLS}"),
        ("claw 1d4, venomous bite 1d6", "", f"Poison: on a hit by venomous bite: {KILLS}"),
        ("bite 1d6, poison", "", f"Poison: on a hit: {KILLS}"),
        ("bite 1d6", "SA poison", f"Poison: on a hit: {KILLS}"),
        (
            "bite 1d6",
            "Lethal poison (+2 save)",
            "Poison: on a hit: kills, save against Death at +2 negates",
        ),
        (
            "bite 1d6 + poison",
            "Save vs. Poison at +2 or die in 1d4 turns.",
            f"Poison: on a hit: {SLOW.format('1d4 turns', ' at +2')}",
        ),
        (
            "bite 1d6 + poison",
            "Poison: Death follows within one turn (save versus poison with -2 penalty).",
            f"Poison: on a hit: {SLOW.format('1 turn', ' at -2')}",
        ),
        (
            "claw 1d4, bite 1d6",
            "Anyone bitten must save vs. poison or die.",
            f"Poison: on a hit by bite: {KILLS}",
        ),
        (
            "bite 1d6 + poison",
            "Victims save vs poison or take 2d6 damage.",
            "Poison: on a hit: 2d6 damage, save against Death negates",
        ),
        (
            "bite 1d6 + poison",
            "The poison does 3-18 damage, save for half.",
            "Poison: on a hit: 3d6 damage, save against Death for half",
        ),
        (
            "bite + poison",
            "Poison: Makes its victim sick for ten days.",
            "Poison: on a hit: Poisoned for 10 days, save against Death negates",
        ),
        (
            "sting 1d4 + poison",
            "Save vs poison or be paralyzed for 1d6 turns.",
            "Poison: on a hit: Paralysed for 1d6 turns, save against Death negates",
        ),
        ("dart 1 + sleep poison", "", "Poison: on a hit: Asleep, save against Death negates"),
        ("touch 1d4 + save or die", "", f"Death: on a hit: {KILLS}"),
        (
            "2 claws 1d3",
            "paralysis 2d8 turns, elves immune",
            f"Paralysis: on a hit: {RIGID.format('2d8 turns')}",
        ),
        ("touch + paralyzation", "", f"Paralysis: on a hit: {RIGID.format('2d4 turns')}"),
        ("claw 1d3 + save vs paralysis", "", f"Paralysis: on a hit: {RIGID.format('2d4 turns')}"),
        (
            "claw 1d3",
            "Its touch paralyzes for 3-12 rounds; regenerates 1 hp per turn",
            f"Paralysis: on a hit: {RIGID.format('3d4 rounds')}",
        ),
        ("beak 1d6 + petrification", "", f"Petrification: on a hit: {STONE}"),
        ("beak 1d6", "Whoever it touches is turned to stone.", f"Petrification: on a hit: {STONE}"),
        ("touch 1d6", "Energy drain (2 levels)", "Level drain: on a hit: drains 2 levels"),
        ("touch 1d6 + drain", "", "Level drain: on a hit: drains 1 level"),
        (
            "touch + energy drain",
            "Energy drain: Whoever is hit loses two experience levels.",
            "Level drain: on a hit: drains 2 levels",
        ),
        ("touch 1d8", "Drains 1 level with hit", "Level drain: on a hit: drains 1 level"),
        (
            "touch 1d4 + strength drain",
            "A hit drains 2 STR for 6 turns.",
            "Strength drain: on a hit: Weakened (-2 STR) for 6 turns",
        ),
        (
            "beak 1d3 + blood sucking",
            "",
            "Blood drain: on a hit: Losing blood (1d3 damage a round), while it hangs on",
        ),
        (
            "bite 1d4 + constriction",
            "Constriction: 2d4 damage each round.",
            "Constriction: on a hit: Constricted (2d4 damage a round), while it hangs on",
        ),
        (
            "2 paws 1d4, bite 1d8",
            "If both paws hit, it hugs for 2-16.",
            "Hug: on 2 hits by paws: 2d8 damage",
        ),
        (
            "bite 1d3 + disease",
            "Disease: A bite has a 1-in-20 chance of infecting.",
            "Disease: on a hit, 1 time in 20: Diseased, save against Death negates; not undead",
        ),
        (
            "bite 1d3",
            "Those bitten have a 10% chance of fever. On a failed save they die within a day.",
            "Disease: on a hit, 1 time in 10: Diseased for 1 day, and then dies, "
            "save against Death negates; not undead",
        ),
        (
            "bite 2d8",
            "Breath weapon: cone of fire, 3/day, damage equal to current hp",
            f"Breath: {BY_HP}; 3 a day",
        ),
        ("bite 1d6 or breath 3d6", "", "Breath: 3d6 damage, save against Breath for half"),
        (
            "bite 1d6",
            "Breathes fire twice a day for 2d6 damage.",
            "Breath: 2d6 fire damage, save against Breath for half; 2 a day",
        ),
        (
            "bite 1d6 or breath",
            "Fire breath: 1d6 per HD, in a 10-30' cone.",
            "Breath: 4d6 fire damage, save against Breath for half",
        ),
        ("gore 2d6 or breath + petrification", "", f"Breath: {STONE}"),
        (
            "fist 2d6",
            "It exhales a cloud of poison gas: save vs. breath or die.",
            "Breath: kills, save against Breath negates",
        ),
        ("bite 1d10", "petrifying gaze", f"Gaze: {STONE}"),
        ("bite 1d10", "SA gaze turns to stone", f"Gaze: {STONE}"),
        (
            "bite 1d10",
            "Petrification: Anyone looking upon a thing like this turns to stone.",
            f"Gaze: {STONE}",
        ),
        (
            "bite 1d6 or gaze + charm",
            "Charming gaze: save versus spells at -2.",
            "Gaze: Charmed by magic, save against Spells at -2 negates",
        ),
        ("tail 1d6", "Death gaze", "Gaze: kills, save against Spells negates"),
        ("claw 1d4, song + charm", "", "Song: Charmed by magic, save against Spells negates"),
        (
            "claw 1d4",
            "Stench: save vs poison or suffer -2 to hit.",
            "Stench: Sickened (-2 to hit) for 1 turn, save against Death negates",
        ),
        (
            "claw 1d4",
            "stench",
            "Stench: Sickened (-2 to hit) for 1 turn, save against Death negates",
        ),
        ("bite 1d6", "Breathe fire (8hp)", "Breath: 8 fire damage, save against Breath for half"),
        (
            "club 2d6 or lightning bolt 8d6",
            "It hurls lightning bolts (save vs. Spells for half).",
            "Blast: 8d6 lightning damage, save against Spells for half",
        ),
    ],
)
def test_f1_a_special_attack_is_proposed_from_its_usual_wording(attacks, notes, expected):
    block = proposed(attacks, notes)
    assert worded(block) == [expected]
    assert "special_attacks" in block.unsure


@pytest.mark.parametrize(
    "notes",
    [
        "Immune to poison and paralysis.",
        "SD immune to petrification, energy drain and gaze attacks",
        "Its bite is not poisonous.",
        "A non-venomous snake.",
        "No breath weapon.",
        "Its touch cures poison, disease and paralysis.",
        "Its horn can neutralize poison with a touch.",
        "Vulnerable to poison.",
        "+4 to saves vs. poison",
        "Saves at +4 against poison and paralysis.",
        "Death 12, Wands 13, Paralysis 14, Breath 15, Spells 16",
        "Saving Throws: Poison 12, Wands 13, Petrify 14, Breath 15, Spells 16",
        "It can hold its breath for 3 turns, and breathes air.",
        "Wolfsbane: If hit, it must save versus poison or flee.",
        "Casts charm person and neutralise poison.",
        "Lives in the drain, and hugs the walls.",
        "Its gaze is sad, and its song is long.",
        "Hunted by ghouls, whose lairs of stone it avoids.",
        "Paralysing terror: Anyone seeing it is frozen until it attacks.",
        "Treasure: a vial of poison.",
        "Poison immunity: Unharmed by the bees that it eats.",
        "Variants: Now and then one has a poisonous bite.",
        "A few of them have a venomous bite.",
    ],
)
def test_what_it_resists_cures_or_lacks_is_no_special_attack(notes):
    block = proposed("2 claws 1d4, bite 1d6", notes)
    assert worded(block) == []
    assert "special_attacks" not in block.unsure


@pytest.mark.parametrize(
    ("notes", "expected"),
    [
        ("Undead", UNDEAD),
        ("only harmed by silver or magic", NEEDS_SILVER),
        ("Can only be hit by silver or magical weapons.", NEEDS_SILVER),
        ("SD silver or +1 weapon to hit", NEEDS_SILVER),
        ("Immune to normal weapons, but not to silver ones.", NEEDS_SILVER),
        ("Armor Class 15 (s)", NEEDS_SILVER),
        ("AC 15†", NEEDS_SILVER),
        ("+1 or better weapon to hit", NEEDS_MAGIC),
        ("Hit only by magic weapons", NEEDS_MAGIC),
        ("Mundane damage immunity: Can only be harmed by magical attacks.", NEEDS_MAGIC),
        ("It cannot be hurt by non-magical weapons.", NEEDS_MAGIC),
        ("Requires a magic weapon to hit.", NEEDS_MAGIC),
        ("Armor Class 15 (m)", NEEDS_MAGIC),
        ("Armor Class: 20 ‡", NEEDS_MAGIC),
        (
            "Only silver or magic harms it. Half damage from silver weapons.",
            f"{NEEDS_SILVER}; half from silver",
        ),
        ("half damage from cold", "half from cold"),
        ("Resistant to fire and electricity.", "half from fire and lightning"),
        ("Fire does half damage.", "half from fire"),
        ("Immune to fire, takes double damage from cold.", "immune to fire"),
        ("Immune to fire, half damage from acid.", "immune to fire; half from acid"),
        ("Immune to normal cold, and takes half damage from magical cold.", "half from cold"),
        ("Unaffected by sleep, charm and hold spells.", "immune to sleep, charm and paralysis"),
        ("Immunities: cold, lightning", "immune to cold and lightning"),
        ("Fire immunity", "immune to fire"),
        ("Can't be slept or charmed.", "immune to sleep and charm"),
        ("Immune to ghoul paralysis.", "immune to ghouls' paralysis"),
        (
            "Unharmed by all attacks except fire or cold.",
            "immune to all weapons, lightning, acid, other spells and poison",
        ),
        (
            "Only harmed by fire.",
            "immune to all weapons, cold, lightning, acid, other spells and poison",
        ),
        ("Only harmed by fire or magic.", NEEDS_MAGIC),
        ("regenerates 3 hp per round", "regenerates 3 HP a round"),
        ("Regenerate 2hp/round", "regenerates 2 HP a round"),
        ("Regeneration", "regenerates 1 HP a round"),
        ("Heals 1 hit point each round.", "regenerates 1 HP a round"),
        ("Regenerates 2 hp/rd, except from fire.", "regenerates 2 HP a round, but not from fire"),
        (
            "Regeneration: 3 rounds after being wounded, it regains 3hp per round.\n"
            "Return from death: It fights again in 2d6 rounds.\n"
            "Fire and acid: It cannot regenerate what these do.",
            "regenerates 3 HP a round after 3 rounds, even from 0, but not from fire or acid",
        ),
    ],
)
def test_f2_defences_are_proposed_from_their_usual_wording(notes, expected):
    block = proposed(notes=notes)
    assert "; ".join(describe_defences(block.defences)) == expected
    assert block.unsure == {"defences"}


@pytest.mark.parametrize(
    "notes",
    [
        "Not undead.",
        "It can turn undead.",
        "Undead, constructs, etc. are not affected.",
        "It is not immune to fire.",
        "Vulnerable to fire; takes double damage from cold.",
        "Creatures immune to cold take no harm from it.",
        "Half damage from edged weapons.",
        "It cannot regenerate.",
        "Regenerates 1 hp per day.",
        "It regenerates two spikes a week.",
        "Immune to normal missiles.",
        "It wields a +1 sword, and is at +2 to hit.",
        "Only the chief can hit a target at 60 feet.",
        "Morale 9 (s)",
        "Only one point of fire damage is dealt each round.",
        "For example, a salamander takes half damage from fire.",
    ],
)
def test_a_block_with_nothing_of_the_sort_is_left_unmarked(notes):
    block = proposed(notes=notes)
    assert (block.defences, block.unsure) == (Defences(), frozenset())


def test_each_of_several_abilities_keeps_its_own_figures():
    block = proposed(
        "2 claws 1d4 + paralysis, bite 1d8 + poison, gaze",
        "paralysis 1d6 rounds; poison (save at +2); gaze petrifies; immune to cold",
    )
    assert worded(block) == [
        "Poison: on a hit by bite: kills, save against Death at +2 negates",
        f"Paralysis: on a hit by claws: {RIGID.format('1d6 rounds')}",
        f"Gaze: {STONE}",
    ]


@pytest.mark.parametrize(
    ("name", "notes", "threat"),
    [
        ("Ghoul", "", Threat.GHOULS),
        ("Lurker", "Elves are immune to this paralysis.", Threat.GHOULS),
        ("Crawler", "", Threat.PARALYSIS),
    ],
)
def test_k4_paralysis_that_spares_elves_is_a_ghouls(name, notes, threat):
    block = proposed("claw 1d3 + paralysis", notes, name)
    assert block.special_attacks[0].effects.threat == threat
    assert bool(block.defences) == (name == "Ghoul")


@pytest.mark.parametrize(
    ("attacks", "stands_for", "strikes_too"),
    [
        ("2 claws 1d4, bite 2d8 or breath", "breath", False),
        ("2 claws 1d4, fiery breath 3d6", "fiery breath", True),
        ("bite 2d8", "", False),
    ],
)
def test_a_breath_stands_for_its_entry_among_the_attacks(attacks, stands_for, strikes_too):
    (breath,) = proposed(attacks, "Has a breath weapon.", "Young dragon").special_attacks
    assert (breath.declared, breath.attacks, breath.uses) == (True, stands_for, 3)
    assert (breath.strikes_too, breath.effects.aimed_at) == (strikes_too, "area")


def test_an_example_counts_for_the_monster_that_it_names():
    notes = "For example, a salamander takes half damage from fire."
    assert proposed(notes=notes, name="Salamander").defences.half_from == (Threat.FIRE,)


def test_a_song_that_charms_is_no_charm_with_every_hit():
    notes = "Its claws are feared less than its song, which can charm anyone."
    block = proposed("2 × claw 1d4 or charm", notes)
    assert [each.name for each in block.special_attacks] == ["Song"]


def test_lycanthropy_is_no_disease_with_every_hit():
    assert not proposed(notes="Its bite passes on the disease.", name="Werestoat").special_attacks


def test_what_a_block_already_has_is_kept():
    had = replace(proposed("bite 1d6 + poison", "immune to fire"), unsure=frozenset())
    retyped = replace(had, attacks=read_attacks("touch + energy drain"), special="Undead.")
    assert with_abilities(retyped) == retyped


def test_a_figure_that_is_out_of_range_costs_only_itself():
    block = proposed("bite 1d6 + disease", "Disease: it has a 1-in-500 chance of infecting.")
    assert worded(block) == ["Disease: on a hit: Diseased, save against Death negates; not undead"]


def test_a_whole_stat_line_is_enough():
    line = "Barrow thing: AC 15 (s), HD 3*, #At 1 touch, Dam 1d4 + energy drain, ML 12"
    block = with_abilities(read_block(line))
    assert worded(block) == ["Level drain: on a hit: drains 1 level"]
    assert describe_defences(block.defences) == [NEEDS_SILVER]


def test_no_pattern_is_given_a_long_run_of_text():
    sentences = split_sentences("save vs poison or " * 600 + "x" * 9000)
    assert max(len(sentence.text) for sentence in sentences) <= LONGEST
    assert sum(sentence.text.count("poison") for sentence in sentences) == 600


PIECES = st.sampled_from(
    [
        *("poison", "paralysis", "breath", "gaze", "hug", "disease", "blood drain", "drains"),
        *("save vs", "or die in", "for", "immune to", "half damage from", "regenerates", "fire"),
        *("0", "99", "1d0", "99d999", "9-2", "+9", "0%", "1-in-0", "levels", "turns", "hp/round"),
        *("/day", "str", "bite", ":", ";", ".", "\n", "(", "\0", "no save", "rounds after"),
    ]
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(PIECES, max_size=14))
def test_whatever_is_proposed_can_be_stored_and_read_back(pieces):
    block = proposed("2 claws 1d4 + poison, bite 1d6 or breath", " ".join(pieces))
    stored = write_special_attacks(block.special_attacks)
    assert read_special_attacks(stored) == block.special_attacks
    assert read_defences(block.defences.written) == block.defences


@pytest.mark.parametrize(
    ("attacks", "notes", "names"),
    [
        ("petrified short sword 1d8", "", []),
        ("charmed dagger 1d4", "", []),
        ("club 1d6", "Hits with a club of petrified wood.", []),
        ("beak 1d6", "Anyone hit is petrified unless they save.", ["Petrification"]),
        ("petrifying touch 1d4", "", ["Petrification"]),
    ],
)
def test_what_was_done_to_a_weapon_is_not_done_by_it(attacks, notes, names):
    assert [each.name for each in proposed(attacks, notes).special_attacks] == names


@pytest.mark.parametrize(
    ("notes", "leftovers"),
    [
        ("regenerates 1 hp a round", ()),
        ("poison, save at +2 or die", ()),
        ("+1 or better weapon to hit; 25% magic resistance", ("25% magic resistance",)),
        ("regenerates 2 hp a round, flies 90'", ("regenerates 2 hp a round, flies 90'",)),
    ],
)
def test_what_is_read_as_an_ability_is_not_also_left_over(notes, leftovers):
    block = read_block(f"Ogre Mage (AC 4; HD 5+2; #AT 1; D 1-12; ML 9; {notes})")
    assert block.defences or block.special_attacks
    assert block.leftovers == leftovers
