from collections import Counter
from dataclasses import replace

import pytest

from rules import conditions
from rules.effects import Aim, Power, describe
from rules.spells import CLERIC, MAGIC_USER, SPELLS, SpellList, Use


def does(name, school=MAGIC_USER, level=1):
    return describe(SPELLS.named(name, school)[1].effects, Power(level))


def test_m3_the_classic_lists_have_their_106_spells():
    by_level = {
        school: list(Counter(spell.level for spell in SPELLS.of(school)).items())
        for school in (CLERIC, MAGIC_USER)
    }
    assert by_level[CLERIC] == [(1, 8), (2, 8), (3, 6), (4, 6), (5, 6)]
    assert by_level[MAGIC_USER] == [(level, 12) for level in range(1, 7)]


@pytest.mark.parametrize(
    ("name", "school", "level", "expected"),
    [
        ("Cure Light Wounds", CLERIC, 2, "heals 1d6+1"),
        ("Cure Serious Wounds", CLERIC, 6, "heals 2d6+2"),
        ("Bless", CLERIC, 4, "Blessed (+1 to hit, +1 damage, +1 morale) for 1 hour"),
        ("Striking", CLERIC, 6, "Striking (+1d6 damage) for 1 turn"),
        ("Finger of Death", CLERIC, 7, "kills, save against Death negates"),
        ("Light", CLERIC, 3, "Light for 2 hours"),
        ("Light", MAGIC_USER, 3, "Light for 1 h 30 min"),
        ("Magic Missile", MAGIC_USER, 5, "1d6+1 damage"),
        ("Magic Missile", MAGIC_USER, 6, "3 hits of 1d6+1 damage"),
        ("Magic Missile", MAGIC_USER, 11, "5 hits of 1d6+1 damage"),
        ("Fire Ball", MAGIC_USER, 7, "7d6 fire damage, save against Spells for half"),
        ("Lightning Bolt", MAGIC_USER, 14, "14d6 lightning damage, save against Spells for half"),
        ("Sleep", MAGIC_USER, 1, "Asleep for 4d4 turns; 2d8 HD in all, none over 4 HD, not undead"),
        ("Feeblemind", MAGIC_USER, 9, "Feeblemind, save against Spells at -4 negates"),
        ("Flesh to Stone", MAGIC_USER, 11, "Petrified, save against Paralysis negates; not undead"),
    ],
)
def test_m3_well_known_spells_have_their_figures(name, school, level, expected):
    assert does(name, school, level) == expected


def test_m3_hold_person_is_longer_for_a_cleric_and_harder_to_resist_alone():
    cleric, wizard = (SPELLS.named("Hold Person", each)[1].effects for each in (CLERIC, MAGIC_USER))
    assert (cleric.lasts, wizard.lasts) == ("9 turns", "[level] turns")
    assert replace(cleric, lasts="") == replace(wizard, lasts="")
    assert (cleric.most, cleric.lone_save_bonus, cleric.only) == ("1d4", -2, "persons")


def test_m3_a_spell_that_stops_someone_gives_a_condition_that_the_rules_know():
    def gives(name):
        return [SPELLS.named(name)[1].effects.condition]

    for name in ("Sleep", "Web", "Hold Person", "Charm Person", "Cause Fear", "Flesh to Stone"):
        assert conditions.out(gives(name)), name
    for name in ("Light, to blind", "Continual Darkness, to blind", "Snake Charm"):
        assert conditions.delayed(gives(name)), name
    for name in ("Silence", "Feeblemind"):
        assert conditions.cannot_cast(gives(name)), name


def test_m3_a_spell_that_lasts_a_set_time_is_applied():
    for spell in SPELLS:
        if any(unit in spell.duration for unit in ("rounds", "turn", "hour", "day")):
            assert spell.uses[0].effects.does_anything, spell.name


def test_m3_every_use_is_found_by_its_own_name_and_its_others():
    for spell in SPELLS:
        for use in spell.uses:
            for name in (use.name, *use.also):
                assert SPELLS.named(name, spell.school) == (spell, use)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("fireball", "Fire Ball"),
        ("  FIRE-BALLS ", "Fire Ball"),
        ("magic missles", "Magic Missile"),
        ("Neutralise poison", "Neutralize Poison"),
        ("clw", "Cure Light Wounds"),
        ("Cause Lt. Wounds", "Cause Light Wounds"),
        ("cure light wound", "Cure Light Wounds"),
        ("prot. from evil", "Protection from Evil"),
        ("protection from evil 10’ radius", "Protection from Evil 10' Radius"),
        ("Protection vs. Evil, 10 ft. r.", "Protection from Evil 10' Radius"),
        ("invisibility 10'", "Invisibility 10' Radius"),
        ("invisibility (10-foot radius)", "Invisibility 10' Radius"),
        ("silence", "Silence 15' Radius"),
        ("Light (Darkness)", "Light"),
        ("Hold Person (MU)", "Hold Person"),
        ("purify food & water", "Purify Food and Water"),
        ("passwall", "Pass-Wall"),
        ("E.S.P.", "ESP"),
        ("blesses", "Bless"),
    ],
)
def test_m3_names_are_read_as_people_type_them(typed, name):
    assert SPELLS.named(typed)[1].name == name


@pytest.mark.parametrize("typed", ["", "()", "the", "Fire", "Wall", "Sleeep", "x" * 5000])
def test_m3_another_name_is_no_spell(typed):
    assert SPELLS.named(typed) is None


def test_m3_a_name_on_two_lists_is_the_asked_for_one_or_else_the_magic_users():
    assert SPELLS.named("light", CLERIC)[0].key == "cleric-light"
    assert SPELLS.named("light")[0].key == SPELLS.named("light", "bell")[0].key == "light"
    assert SPELLS.named("sleep", CLERIC)[0].key == "sleep"


def test_m3_a_slip_has_near_matches():
    def near(typed):
        return [use.name for _, use in SPELLS.near(typed)]

    assert near("Sleeep") == ["Sleep"]
    assert near("Disinegrate") == ["Disintegrate"]
    assert sorted(near("wall of")) == ["Wall of Fire", "Wall of Ice", "Wall of Stone"]
    assert near("Summon Cheese") == near("") == []


def test_m3_a_spells_own_name_beats_anothers_nickname():
    sleep = SPELLS.by_key["sleep"]
    own = replace(sleep, key="own", name="Charm", uses=(Use("Charm", sleep.uses[0].effects),))
    assert SpellList([*SPELLS, own]).named("charm")[0] is own


def test_m3_a_hidden_spell_is_not_offered_but_is_still_known():
    hidden = replace(SPELLS.by_key["sleep"], hidden=True)
    listed = SpellList([hidden])
    assert list(listed) == listed.of(MAGIC_USER) == listed.near("sleeep") == []
    assert listed.by_key["sleep"] is listed.named("sleep")[0] is hidden


@pytest.mark.parametrize("school", SPELLS.schools.values(), ids=list(SPELLS.schools))
def test_m4_a_school_has_twelve_spells_that_use_their_dice_six_mishaps_and_three_dooms(school):
    assert (len(SPELLS.of(school.key, 1)), len(school.mishaps), len(school.dooms)) == (12, 6, 3)
    for spell in SPELLS.of(school.key):
        figures = f"{spell.range} {spell.summary} {describe(spell.uses[0].effects)}"
        assert any(said in figures for said in ("[dice", "[sum", "magic die", "dice's total")) == (
            spell.level == 1
        ), spell.name
    for each in (*school.mishaps, *school.dooms):
        assert each.effects.does_anything
        assert each.effects.aimed_at == Aim.CASTER
