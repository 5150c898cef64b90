"""Saves, damage and chances, as modules word them."""

import pytest

from adventures.live_text.hazards import hazards_in
from adventures.live_text.rolls import rolls_in
from rules.effects import describe


@pytest.mark.parametrize(
    ("text", "does"),
    [
        ("Save against Breath or take 1d6 from the grate.", "1d6 damage, Breath negates"),
        ("Anyone pricked must save vs. Poison or die.", "kills, Death negates"),
        ("Save vs Death Ray or be slain.", "kills, Death negates"),
        ("Make a saving throw versus poison at +2 or die.", "kills, Death at +2 negates"),
        ("Save vs. Poison (-2) or take 2d6 damage.", "2d6 damage, Death at -2 negates"),
        ("Save at −2 vs. Wands or suffer 2-8 points of damage.", "2d4 damage, Wands at -2 negates"),
        ("Save vs. Spells with a -4 penalty or fall asleep.", "Asleep, Spells at -4 negates"),
        ("Save vs. Poison or fall asleep for 1d6 hours.", "Asleep for 1d6 hours, Death negates"),
        (
            "Save vs. Paralysis or be paralysed for 2d4 turns.",
            "Paralysed for 2d4 turns, Paralysis negates",
        ),
        ("Save vs. Turn to Stone or be petrified.", "Petrified, Paralysis negates"),
        ("Save vs. Paralysis or Petrify or turn to stone.", "Petrified, Paralysis negates"),
        ("Save vs. Magic Wands or be blinded for 1 turn.", "Blinded for 1 turn, Wands negates"),
        (
            "Save vs. Poison or die in 1d4 turns.",
            "Dying for 1d4 turns, and then dies, Death negates",
        ),
        (
            "Flames deal 3d6 damage (save vs. Dragon Breath for half).",
            "3d6 fire damage, Breath for half",
        ),
        ("The bolt does 2d6 damage. Save vs. Spells for half.", "2d6 damage, Spells for half"),
        (
            "Save vs. Breath or take 4d6 cold damage, half on a success.",
            "4d6 cold damage, Breath for half",
        ),
        (
            "A block falls for 1d10 damage (save vs. Petrification to avoid).",
            "1d10 damage, Paralysis negates",
        ),
        ("They take 1d8 damage unless they save vs. Wands.", "1d8 damage, Wands negates"),
        ("Save vs. Death or fall into the pit (2d6).", "2d6 damage, Death negates"),
        ("Save vs. Spells. On a failure, they take 1d4 damage.", "1d4 damage, Spells negates"),
        ("Make a Poison save or lose 1d6 hp.", "1d6 damage, Death negates"),
        (
            "Save vs. Breath or take 1d6 damage and be stunned for 2 rounds.",
            "1d6 damage, Stunned for 2 rounds, Breath negates",
        ),
        ("It blinds for 1d8 turns (save vs. Wands).", "Blinded for 1d8 turns, Wands negates"),
        ("Whoever fails a save against Death dies.", "kills, Death negates"),
        ("Save vs. Spells or flee from the dead king.", "Afraid, Spells negates"),
        ("Save vs. Poison or be ill at -2 to hit.", "Sickened (-2 to hit), Death negates"),
        ("Save vs. Wands or take 1d6 + 1 damage.", "1d6+1 damage, Wands negates"),
        ("Venom. Save or take 2d6 damage.", "2d6 damage, Death negates"),
        ("The rung is sawn through (1d6 damage).", "1d6 damage"),
        ("The acid does 5 points of damage.", "5 acid damage"),
        ("Whoever falls takes 2d6+1.", "2d6+1 damage"),
    ],
)
def test_m3_a_hazard_is_read_into_effects(text, does):
    found = {describe(each.effects).replace("save against ", "") for each in hazards_in(text)}
    assert found == {does}


def test_damage_that_comes_whatever_is_rolled_is_apart_from_the_save():
    found = hazards_in("The dart deals 1d4 damage, and its victim must save vs. Poison or die.")
    assert {describe(each.effects) for each in found} == {
        "1d4 damage",
        "kills, save against Death negates",
    }


def test_two_saves_in_a_sentence_keep_their_own_results():
    text = "Save vs. Breath or take 1d6, then save vs. Poison or die."
    assert {(h.effects.save, h.effects.amount) for h in hazards_in(text)} == {
        ("breath", "1d6"),
        ("death", ""),
    }


def test_a_result_that_is_no_effect_leaves_just_the_save():
    (hazard,) = hazards_in("Save vs. Spells or lose 1d4 STR and dance until dawn.")
    assert (hazard.effects.save, hazard.effects.does_anything) == ("spells", False)


@pytest.mark.parametrize(
    "text",
    [
        "Capping it saves the wells, save for one.",
        "The climb takes 1d4 turns, and they can take 2d6 gems.",
        "Drinkers heal 1d6 hit points.",
        "The gas deals d4 STR damage.",
        "It has a +1 damage bonus. Take 3.",
    ],
)
def test_other_words_are_no_hazard(text):
    assert not list(hazards_in(text))


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("a 2-in-6 chance", "2-in-6"),
        ("1 in 6 each turn", "1-in-6"),
        ("on a roll of 1–2 on 1d6", "1-2 on 1d6"),
        ("(a 1 or 2 on a d6)", "1-2 on 1d6"),
        ("a 30% chance", "30%"),
        ("3d6 × 10 gp", "3d6 × 10"),
    ],
)
def test_chances_and_dice_are_found(text, dice):
    assert next(rolls_in(text)).dice == dice
