import pytest

from rules.refusal import Refusal
from rules.spells import SPELLS
from spellbooks.actions import monster_spells, studying
from spellbooks.models import Casting, Spell
from spellbooks.ways import can_counter
from tests.factories import CreatureFactory, character, fresh, put
from tests.fights import Tracker
from tests.spellbooks.casting import aimed, castable, caster_of, memorise, ready, run, spell_id

pytestmark = pytest.mark.same_on_any_database


@pytest.fixture
def mage(player):
    put(player.campaign, arcane_casting="slots")
    mage = character(player.member, character_class="magic-user", level=3)
    player.tap("list-spells", mage, names="shield, Light, web")
    return mage


@pytest.fixture
def odo(player):
    return character(player.member, name="Odo", character_class="cleric", level=3, hp=2)


def cast(seat, creature, name, **choices):
    seat.tap("cast", creature, **aimed(seat, creature, name, **choices))


def test_m1_slots_grow_with_level_and_typed_ones_override_them(player, mage):
    assert "2 slots to fill" in player.read("magic", mage)
    put(mage.adventurer, level=7)
    assert "3 slots to fill" in player.read("magic", mage)
    player.edit("edit-book", mage, slots="5")
    assert "5 slots to fill" in player.read("magic", mage)


def test_m1_an_elfs_slots_stop_at_level_10(player, mage):
    put(mage.adventurer, level=11)
    assert "Level 6 spells" in player.read("magic", mage)
    put(mage.adventurer, character_class="elf")
    assert "Level 6 spells" not in player.read("magic", mage)


def test_m2_a_book_is_filled_by_a_tap_or_by_name(player, mage):
    player.tap("list-spells", mage, spell="sleep")
    player.tap("list-spells", mage, names="FIREBALL, summon Gerald", level=2)
    assert list(Spell.objects.order_by("pk").values_list("name", "level", "key"))[2:] == [
        ("Web", 2, "web"),
        ("Sleep", 1, "sleep"),
        ("Fire Ball", 3, "fire-ball"),
        ("Summon Gerald", 2, ""),
    ]
    assert "already has Sleep" in player.refused("list-spells", mage, names="sleep")
    assert "no longer on" in player.refused("list-spells", mage, spell="nonsense", status=409)


def test_m2_a_slip_is_kept_and_can_be_put_right_even_once_memorised(player, mage):
    player.tap("list-spells", mage, names="Magic Misile, Sleet")
    assert "“Magic Misile”: did you mean Magic Missile?" in player.read("magic", mage)
    memorise(player, mage, "Magic Misile")
    assert ready(mage)["Magic Misile"].effects is None
    player.tap("settle-spell-name", Spell.objects.get(name="Magic Misile"), spell="magic-missile")
    player.tap("settle-spell-name", Spell.objects.get(name="Sleet"))
    assert "did you mean" not in player.read("magic", mage)
    assert ready(mage)["Magic Missile"].effects.amount == "1d6+1"


def test_m2_the_same_spell_twice_and_casting_empties_one(player, mage):
    assert castable(player, mage) == []
    memorise(player, mage, "Shield", "Shield")
    form = aimed(player, mage, "Shield")
    player.tap("cast", mage, **form)
    assert castable(player, mage) == ["Shield"]
    player.undo()
    assert ready(mage)["Shield"].castings == 2
    player.tap("cast", mage, **form)
    player.tap("cast", mage, **form)
    assert "Shield has been cast" in player.refused("cast", mage, **form)
    web = spell_id(player, mage, "Web")
    assert "Web isn't memorised" in player.refused("cast", mage, way="slots", spell=web)


def test_m2_an_empty_slot_is_filled_later_but_one_too_many_is_refused(gm, player, mage):
    memorise(player, mage, "Shield")
    cast(player, mage, "Shield")
    memorise(player, mage, "Light")
    more = {"spell": spell_id(player, mage, "Shield"), "answer": "anyway"}
    assert "one too many: both level 1 slots are taken" in player.refused("fill-slot", mage, **more)
    assert "Do it anyway" in gm.refused("fill-slot", mage, spell=more["spell"])
    gm.tap("fill-slot", mage, **more)
    cast(player, mage, "Shield")
    assert castable(player, mage) == ["Light"]


def test_m2_yesterdays_choice_is_one_tap_from_the_sheet(gm, player, mage):
    memorise(player, mage, "Shield", "Shield", "Web")
    cast(player, mage, "Shield")
    cast(player, mage, "Shield")
    assert "No slot is empty" in player.refused("fill-slot", mage, same="yes", status=409)
    gm.tap("pass-time", unit="night")
    assert "Memorise Shield, Shield again? Same as yesterday" in player.read("sheet", mage)
    player.tap("fill-slot", mage, same="yes")
    assert castable(player, mage) == ["Shield", "Shield", "Web"]
    assert "Same as yesterday" not in player.read("magic", mage)


def test_m2_a_spell_is_given_up_only_after_a_rest(gm, player, mage):
    memorise(player, mage, "Shield", "Shield")
    shield = spell_id(player, mage, "Shield")
    assert "stays memorised" in player.refused("empty-slot", mage, spell=shield)
    gm.tap("pass-time", unit="night")
    player.tap("empty-slot", mage, spell=shield)
    memorise(player, mage, "Light")
    assert castable(player, mage) == ["Shield", "Light"]


def test_m2_a_spell_struck_from_the_book_leaves_its_slot(player, mage):
    memorise(player, mage, "Shield")
    player.tap("drop-spell", Spell.objects.get(name="Shield"))
    player.tap("list-spells", mage, names="Shield")
    assert castable(player, mage) == []


def test_m2_a_magic_user_reverses_when_memorising(player, mage):
    memorise(player, mage, "Light", "Darkness")
    assert "Darkness" not in aimed(player, mage, "Light", use="Darkness")["use"]
    cast(player, mage, "Darkness")
    assert (Casting.objects.get().name, castable(player, mage)) == ("Darkness", ["Light"])


def test_m2_a_cleric_has_the_whole_list_and_reverses_when_casting(player, odo):
    memorise(player, odo, "Light", "Cure Light Wounds")
    cast(player, odo, "Light", use="Darkness")
    assert (Casting.objects.get().name, castable(player, odo)) == (
        "Darkness",
        ["Cure Light Wounds"],
    )
    assert not Spell.objects.exists()


def test_h13_x11_when_cast_any_spell_takes_a_slot_which_a_rest_gives_back(gm, player, odo):
    put(gm.campaign, slots_filled="cast")
    assert castable(player, odo) == [spell.name for spell in SPELLS.of("cleric", 1)]
    form = aimed(player, odo, "Light")
    player.tap("cast", odo, **form)
    assert ready(odo)["Cure Light Wounds"].castings == 1
    assert ready(odo)["Cure Light Wounds"].draws_on == ready(odo)["Light"].draws_on
    player.tap("cast", odo, **form)
    assert "No level 1 slot is left" in player.refused("cast", odo, **form)
    gm.tap("pass-time", unit="night")
    assert "2 of 2 slots left" in player.read("magic", odo)


def test_h13_switching_neither_gives_nor_loses_a_slot(gm, player, odo):
    memorise(player, odo, "Light", "Light")
    cast(player, odo, "Light")
    put(gm.campaign, slots_filled="cast")
    assert "1 of 2 slots left" in player.read("magic", odo)
    put(gm.campaign, slots_filled="rest")
    assert castable(player, odo) == ["Light"]


def test_x11_any_sheet_can_have_slots_typed_in(player, hero):
    player.edit("edit-book", hero, slots="2/1")
    assert "1 slot to fill" in player.read("magic", hero).partition("Level 2 spells")[2]


def test_m2_p12_an_interrupted_spell_is_gone(gm, player, mage):
    memorise(player, mage, "Shield")
    fight = Tracker(gm, "orc").start()
    cast(player, mage, "Shield")
    assert castable(player, mage) == ["Shield"]
    fight.go_to("Missiles")
    fight.do()
    gm.edit("release-spell", fight.pk, Casting.objects.get(), lost="yes")
    assert castable(player, mage) == []


def test_d1_it_takes_a_book_to_counter(mage, odo):
    assert (can_counter(caster_of(mage)), can_counter(caster_of(odo))) == (True, False)


def test_a_scroll_is_copied_into_a_book_of_spells_and_no_other(player, mage, odo):
    def copy(who, key):
        run(player, who, lambda act, by: studying.copy_into_book(act, by, SPELLS.by_key[key]))

    copy(mage, "sleep")
    assert player.said == "Ysolde learns Sleep."
    for who, key, why in [
        (mage, "sleep", "already has Sleep"),
        (mage, "cure-light-wounds", "a cleric's spell"),
        (odo, "sleep", "no spellbook"),
    ]:
        with pytest.raises(Refusal, match=why):
            copy(who, key)
    put(player.campaign, arcane_casting="words")
    with pytest.raises(Refusal, match="holds Words"):
        copy(mage, "fire-ball")


def give(gm, names, **level):
    hag = CreatureFactory(campaign=gm.campaign, kind="monster", name="Hag", hit_dice="6")

    def action(act, caster):
        monster_spells.give_spells(act, fresh(hag), names, **level)
        act.say("A hag.")

    run(gm, hag, action)
    return hag


@pytest.mark.parametrize(
    ("way", "filled"), [("words", "cast"), ("slots", "rest"), ("dice", "rest")]
)
def test_h12_h13_a_monsters_spells_are_ready_and_come_back_by_themselves(gm, way, filled):
    put(gm.campaign, arcane_casting=way, slots_filled=filled)
    hag = give(gm, ["shield", "Shield", "darkness", "evil eye", "Evil Eye", "fireball"])
    all_of_them = ["Shield", "Shield", "Darkness", "Evil eye", "Evil eye", "Fire Ball"]
    assert castable(gm, hag) == all_of_them
    assert (ready(hag)["Fire Ball"].power.level, can_counter(caster_of(hag))) == (6, True)
    cast(gm, hag, "Shield")
    assert castable(gm, hag) == all_of_them[1:]
    gm.tap("pass-time", unit="night")
    assert castable(gm, hag) == all_of_them


def test_d1_a_monster_with_a_clerics_spells_has_no_book(gm):
    hag = give(gm, ["cause light wounds", "light"], level=3)
    assert castable(gm, hag) == ["Cause Light Wounds", "Light"]
    assert (ready(hag)["Light"].power.level, can_counter(caster_of(hag))) == (3, False)
    assert Spell.objects.get(name="Light").key == "cleric-light"
