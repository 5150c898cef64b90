import re

import pytest

from rules.effects import Power, describe
from rules.effects.formula_words import fill_in, show
from rules.spells import SPELLS
from rules.spells.wording import each_use, for_reading

UNROLLED = Power(3, 1, None)


@pytest.mark.parametrize(
    ("formula", "power", "said"),
    [
        ("[sum]+[dice]", UNROLLED, "(the dice's total + 1)"),
        ("[sum+level]", UNROLLED, "(the dice's total + 3)"),
        ("[sum]+[dice]", Power(3, 2, 9), "11"),
        ("[sum]+[dice*2]", None, "(the dice's total + 2 per magic die)"),
        ("[level]d6", None, "(1d6 per level)"),
        ("6+[level]", None, "(6 + 1 per level)"),
        ("-[dice]", None, "-(1 per magic die)"),
        ("12/[level]", None, "(12 / the caster's level)"),
        ("[level+1]*2", None, "((the caster's level + 1) × 2)"),
    ],
)
def test_m3_a_formula_is_its_figure_or_is_said_in_words(formula, power, said):
    assert show(formula, power) == said


@pytest.mark.parametrize(
    ("line", "power", "said"),
    [
        ("[dice] turns", UNROLLED, "1 turn"),
        ("[dice] turns", Power(1, 2, None), "2 turns"),
        ("[dice] × 10 ft", Power(1, 2, None), "20 ft"),
        ("It takes [level]d6+1.", UNROLLED, "It takes 3d6+1."),
        ("AC 9 [10], [see level 2], [level+]", UNROLLED, "AC 9 [10], [see level 2], [level+]"),
    ],
)
def test_m3_so_is_one_in_a_spells_line(line, power, said):
    assert fill_in(line, power) == said


@pytest.mark.parametrize("power", [None, UNROLLED])
def test_m3_no_shipped_spell_shows_a_formula(power):
    for spell in SPELLS:
        read = for_reading(spell, power)
        said = [read.range, read.duration, read.summary, *(does for _, does in each_use(spell))]
        said += [describe(use.effects, power) for use in spell.uses]
        assert not re.search(r"\[\W*(sum|dice|level)", " ".join(said)), spell.name
