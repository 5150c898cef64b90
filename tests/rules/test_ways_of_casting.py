from fractions import Fraction

import pytest

from rules import magic_dice, memorising, spell_slots
from rules.magic_dice import MagicRoll
from rules.memorising import Day, Memorised
from rules.refusal import Refusal

SLEEP, SHIELD, LIGHT = (Memorised(key, 1) for key in ("sleep", "shield", "light"))


def test_m1_a_magic_users_slots():
    table = [spell_slots.write_slots(spell_slots.magic_user_slots(n)) for n in range(1, 16)]
    assert " ".join(table) == (
        "1 2 2/1 2/2 2/2/1 2/2/2 3/2/2/1 3/3/2/2 3/3/3/2/1 3/3/3/3/2 4/3/3/3/2/1 4/4/3/3/3/2 "
        "4/4/4/3/3/3 4/4/4/4/3/3 4/4/4/4/3/3"
    )


def morning_after(*cast, slots=2):
    day = Day((len(cast),), (), ())
    for spell in cast:
        day = day.memorise(spell).cast(spell)
    return Day((slots,), (), memorising.after_a_rest(day.slots))


def test_m2_yesterdays_spells_are_offered_for_as_many_slots_as_are_empty():
    assert morning_after(SLEEP, SHIELD).yesterdays == [SLEEP, SHIELD]
    assert morning_after(SLEEP, SHIELD, slots=1).yesterdays == [SLEEP]
    assert morning_after(SLEEP, SHIELD).memorise(SLEEP).yesterdays == [SHIELD]
    assert morning_after(SLEEP, SHIELD).memorise(LIGHT).yesterdays == [SLEEP]
    assert morning_after(SLEEP, SHIELD, slots=3).memorise(LIGHT).yesterdays == [SLEEP, SHIELD]


def test_m2_a_spell_that_is_left_over_is_settled_by_the_days_first_casting():
    night = Day((2,), (), ()).memorise(SLEEP).memorise(SHIELD)
    day = Day((2,), (), memorising.after_a_rest(night.slots))
    day.check_may_give_up(SLEEP, "Sleep")
    with pytest.raises(Refusal, match="stays memorised"):
        day.cast(SHIELD).check_may_give_up(SLEEP, "Sleep")


def test_m2_a_spell_needs_a_slot_of_its_own_level():
    with pytest.raises(Refusal, match="Web is a level 2 spell, and there is no slot"):
        Day((2,), (), ()).check_room(2, "Web")


def test_m4_dice_and_spells_in_mind_by_level():
    assert [magic_dice.dice_at(level) for level in range(1, 7)] == [1, 2, 3, 4, 4, 4]
    assert [magic_dice.held_in_mind(level) for level in range(1, 10)] == [1, 1, 2, 2, 3, 3, 4, 4, 4]


@pytest.mark.parametrize(
    ("faces", "spent", "mishap", "doom"),
    [
        ((3,), 0, False, False),
        ((4, 1), 1, False, False),
        ((2, 6, 2), 1, True, False),
        ((5, 1, 5, 1), 2, True, False),
        ((1, 1, 1), 0, False, True),
        ((6, 6, 6, 6), 4, False, True),
    ],
)
def test_m4_what_the_faces_mean(faces, spent, mishap, doom):
    rolled = MagicRoll(faces)
    assert (rolled.spent, rolled.is_a_mishap, rolled.is_a_doom) == (spent, mishap, doom)


def test_m4_the_last_doom_comes_again_and_the_risk_grows_with_the_dice():
    assert [magic_dice.next_doom(met) for met in range(4)] == [1, 2, 3, 3]
    risks = [magic_dice.chance_of_trouble(count) for count in range(1, 5)]
    assert risks == [0, Fraction(1, 6), Fraction(4, 9), Fraction(13, 18)]
