"""The Spell list page, and a GM's changes to it."""

import pytest
from django.http import QueryDict

from rules.spells import SPELLS
from spellbooks.models import OwnMisfortune, OwnSpell, Spell
from spellbooks.models.own_spells import written
from spellbooks.own_spells.forms import MisfortuneForm, SpellForm, UseForm
from spellbooks.spell_list import spells
from tests.factories import character, fresh, put
from tests.fights import Tracker
from tests.seat import fields, text
from tests.spellbooks.casting import aimed, castable, caster_of, memorise

pytestmark = pytest.mark.same_on_any_database


def listed(seat):
    return spells(fresh(seat.campaign))


def add(gm, school="magic-user", **typed):
    gm.edit("add-listed-spell", school, **{"name": "Frost"} | typed)


def refused(gm, route, *args, status=422, **typed):
    """The form, as it comes back."""
    response = gm.post(route, *args, **fields(gm.get(route, *args)) | typed)
    assert response.status_code == status
    return response


@pytest.fixture
def wizard(player):
    put(player.campaign, arcane_casting="slots", slots_filled="cast")
    return character(player.member, character_class="magic-user", level=3, hp=2, max_hp=60)


def learn(player, wizard, name):
    player.tap("list-spells", wizard, way="slots", names=name)


def test_m3_the_page_shows_only_the_lists_that_are_played(gm, player):
    def tabs(seat):
        page = seat.get("spell-list").text
        return [key for key in SPELLS.list_names if f'?list={key}"' in page]

    assert tabs(player) == []
    assert tabs(gm) == ["magic-user", "candle", "bell"]
    page = player.read("spell-list")
    assert "Cleric spells" in page
    assert "mere Chaos. On the clock for 6 turns" in page
    assert "Cure Light Wounds Touch · Instant A touch closes wounds" in page
    assert "Cause Light Wounds (reversed): 1d6+1 damage" in page
    assert "Edit" not in page
    put(player.campaign, arcane_casting="dice")
    assert tabs(player) == ["cleric", "candle", "bell"]
    assert SPELLS.schools["bell"].dooms[2].text in player.read("spell-list", list="bell")
    put(player.campaign, arcane_casting="slots")
    assert tabs(player) == ["magic-user", "cleric"]
    assert "from level 6, 3 hits of 1d6+1 damage" in player.read("spell-list", list="nonsense")


def test_m3_a_gms_own_spell_is_learned_and_cast_like_any_other(gm, player, wizard):
    add(gm, name="Mend <i>", does="heals", amount="[level]d4", summary="Knits  bone.")
    assert player.said == "Mend <i> is added to the Magic-User list."
    assert "Knits bone. Heals (1d4 per level)" in player.read("spell-list")
    assert "<i>" not in player.get("spell-list").text
    learn(player, wizard, "mend <i>")
    player.roll([1, 2, 3], "cast", wizard, **aimed(player, wizard, "Mend <i>"))
    assert fresh(wizard).hp == 8


def test_m3_a_spell_with_only_a_duration_runs_on_the_clock(gm, player, wizard):
    add(gm, duration="1 turn per level")
    gm.edit("edit-listed-spell", "own-frost", name="Rime", duration="2 hours")
    learn(player, wizard, "Rime")
    player.tap("cast", wizard, **aimed(player, wizard, "Rime"))
    assert "Ysolde: Rime for 2 hours." in player.said


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"amount": "lots"}, "“lots” isn't an amount"),
        ({"amount": "leveld6"}, "Put “level” in square brackets"),
        ({"lasts": "a while"}, "isn't a length of time"),
        ({"name": ""}, "This field is required"),
        ({"name": "fireballs"}, "The Magic-User list already has Fire Ball."),
        ({"name": "Darkness"}, "The Magic-User list already has Darkness."),
        ({"level": "0"}, "A spell for slots is of level 1 to 9."),
        ({"level": "2", "school": "bell"}, "is of level 1, or 0 for a cantrip"),
        ({"school": "druid"}, "Select a valid choice"),
    ],
)
def test_m3_nonsense_is_refused_and_what_was_typed_is_kept(gm, typed, message):
    typed = {"name": "Frost", "summary": "Cold."} | typed
    form = refused(gm, "add-listed-spell", "magic-user", **typed)
    assert message in text(form)
    assert fields(form)["summary"] == ["Cold."]
    assert not OwnSpell.everything.exists()


def test_the_form_says_what_it_understands(gm):
    def understood(**typed):
        return gm.read("preview-spell", **typed)

    assert understood(amount="1d6 per level", save="breath") == (
        "(1d6 per level) damage, save against Breath for half"
    )
    assert understood(name="Ward", ac="2", duration="3 rds") == "Ward (+2 AC) for 3 rounds"
    assert understood(amount="d").startswith("Dice: ")
    assert understood(name="x" * 500).startswith("Nothing is applied")
    assert "Asleep for 4d4 turns" in gm.read("edit-listed-spell", "sleep")


def saved_as_it_opened(make):
    data = QueryDict(mutable=True)
    for name, value in make(None).initial.items():
        data[name] = "" if value is None or value is False else str(value)
    form = make(data)
    assert form.is_valid(), form.errors
    return form


def test_m3_m4_a_form_that_is_saved_as_it_opened_changes_nothing():
    for spell in SPELLS:
        as_shipped = written(spell)
        assert saved_as_it_opened(lambda data, s=spell: SpellForm(data, s)).written == as_shipped
        for use, stored in zip(spell.uses[1:], as_shipped["other_uses"], strict=True):
            form = saved_as_it_opened(lambda data, s=spell, u=use: UseForm(data, s, u))
            assert form.written == stored
    for school in SPELLS.schools.values():
        for each in (*school.mishaps, *school.dooms):
            form = saved_as_it_opened(lambda data, m=each: MisfortuneForm(data, m, "doom"))
            assert form.effects == each.effects


def test_m3_a_changed_spell_changes_in_books_and_can_be_put_back(gm, player, wizard):
    learn(player, wizard, "Light")
    gm.edit("edit-listed-spell", "light", name="Glim", level=2, lasts="1 hour")
    assert player.said == (
        "Glim is changed: name, level, what it does (Glim (gives light) for 1 hour), its uses."
    )
    assert list(Spell.objects.values_list("name", "level")) == [("Glim", 2)]
    assert [use.name for use in listed(gm).by_key["light"].uses][1:3] == [
        "Glim, to blind",
        "Darkness",
    ]
    player.tap("cast", wizard, **aimed(player, wizard, "Glim"))
    assert "Glim for 1 hour" in player.said
    gm.tap("reset-listed-spell", "light")
    assert listed(gm) is SPELLS
    assert list(Spell.objects.values_list("name", "level")) == [("Light", 1)]
    gm.undo()
    assert listed(gm).by_key["light"].name == "Glim"


def test_m3_a_changed_spell_keeps_its_nicknames(gm):
    gm.edit("edit-listed-spell", "cure-light-wounds", amount="1d8")
    assert listed(gm).named("CLW")[1].effects.amount == "1d8"


def test_two_gms_can_change_different_boxes_but_are_warned_of_the_same_one(gm):
    opened = fields(gm.get("edit-listed-spell", "fire-ball"))
    gm.edit("edit-listed-spell", "fire-ball", amount="6d6")
    gm.tap("edit-listed-spell", "fire-ball", **opened | {"save": "breath"})
    effects = listed(gm).by_key["fire-ball"].uses[0].effects
    assert (effects.amount, effects.save) == ("6d6", "breath")
    clash = gm.refused("edit-listed-spell", "fire-ball", status=409, **opened | {"amount": "1d4"})
    assert "Dice is now “6d6”" in clash
    gm.edit("edit-listed-spell", "fire-ball", range="10 ft")
    clash = gm.refused("edit-listed-spell", "fire-ball", status=409, **opened | {"range": "Far"})
    assert "Range is now “10 ft”" in clash


def test_m3_a_copy_has_every_use_under_its_own_name(gm):
    gm.edit("copy-listed-spell", "light", name="Glim")
    copy = listed(gm).by_key["own-glim"]
    names = ["Glim", "Glim, to blind", "Glim, reversed", "Glim, reversed, to blind"]
    assert [use.name for use in copy.uses] == names
    assert copy.uses[0].effects.condition == "Glim"
    assert listed(gm).by_key["light"] == SPELLS.by_key["light"]


def test_m3_other_uses_are_added_changed_and_taken_away(gm):
    add(gm)
    gm.edit("edit-spell-use", "own-frost", 0, name="Thaw", reversed="on", amount="1d4")
    gm.edit("edit-spell-use", "own-frost", 1, amount="2d4")
    thaw = listed(gm).named("thaw")[1]
    assert (thaw.is_reversed, thaw.effects.amount) == (True, "2d4")
    assert "already has Frost" in text(refused(gm, "edit-spell-use", "own-frost", 0, name="frost"))
    gm.tap("drop-spell-use", "own-frost", 1)
    assert len(listed(gm).by_key["own-frost"].uses) == 1
    assert "no longer has that use" in gm.refused("drop-spell-use", "own-frost", 1, status=409)


def test_m3_players_learn_nothing_of_a_hidden_spell(gm, player, wizard):
    add(gm, name="Lich Bolt", hidden="on")
    assert not player.said
    assert "Lich Bolt" in gm.read("spell-list")
    for page in (player.read("spell-list"), player.read("magic", wizard), player.read("log")):
        assert "Lich Bolt" not in page
    gm.tap("hide-listed-spell", "own-lich-bolt", hidden="no")
    assert "Lich Bolt" in player.read("spell-list")


@pytest.mark.parametrize("route", ["hide-listed-spell", "remove-listed-spell"])
def test_m3_hiding_or_removing_a_spell_breaks_no_book_nor_a_spell_under_way(
    gm, player, wizard, route
):
    add(gm, aimed_at="caster", ac="3", duration="1 turn")
    learn(player, wizard, "Frost")
    fight = Tracker(gm, "1 goblin").start()
    player.tap("cast", wizard, **aimed(player, wizard, "Frost"))
    gm.tap(route, "own-frost", hidden="yes")
    assert "Frost" not in [spell.name for spell in listed(gm)]
    assert caster_of(wizard).under_way[0].effects["ac"] == "3"
    assert "Frost" in gm.read("tracker", fight)
    player.tap("take-back-spell", wizard)
    assert "Frost" in castable(player, wizard)


def test_m3_a_removed_spell_gives_up_its_name_but_not_its_key(gm):
    add(gm, amount="1")
    gm.tap("remove-listed-spell", "own-frost")
    assert listed(gm).named("Frost") is None
    assert gm.get("listed-spell", "own-frost").status_code == 404
    add(gm, amount="2")
    assert listed(gm).named("Frost")[0].key == "own-frost-2"
    assert gm.post("remove-listed-spell", "sleep").status_code == 404


def test_m3_a_cleric_is_not_offered_a_hidden_spell(gm, player):
    cleric = character(player.member, character_class="cleric", level=3)
    memorise(player, cleric, "Detect Evil")
    gm.tap("hide-listed-spell", "cure-light-wounds", hidden="yes")
    assert "Cure Light Wounds" not in player.get("magic", cleric).text.partition('id="feed"')[0]
    gm.tap("hide-listed-spell", "cure-light-wounds", hidden="no")
    assert listed(gm) is SPELLS


def test_m4_a_gm_replaces_a_mishap_and_puts_it_back(gm, player):
    put(player.campaign, arcane_casting="dice")
    wizard = character(player.member, character_class="magic-user", level=2, hp=20)
    player.tap("join-school", wizard, school="candle")
    player.tap("list-spells", wizard, way="dice", names="Waxwork")
    which = ("candle", "mishap", 1)
    assert "isn't an amount" in text(refused(gm, "edit-misfortune", *which, amount="ouch"))
    gm.edit("edit-misfortune", *which, text="Bees.", amount="[sum]", ac="-1", lasts="1 turn")
    player.roll([3, 3, 1], "cast", wizard, **aimed(player, wizard, "Waxwork", magic_dice=2))
    assert "a mishap [1]. Bees." in player.said
    assert (fresh(wizard).hp, caster_of(wizard).who.conditions) == (14, ["Waxwork", "Mishap"])
    gm.tap("reset-misfortune", *which)
    assert listed(gm) is SPELLS
    gm.edit("edit-misfortune", *which, text="Wasps.")
    assert OwnMisfortune.everything.get().text == "Wasps."
    assert gm.get("edit-misfortune", "candle", "doom", 4).status_code == 404


def test_a_slip_in_a_search_is_put_right_but_never_to_a_spell_hidden_from_me(gm, player):
    assert player.read("spell-meant", "magic-user", q="ventrilokuism") == "ventriloquism"
    gm.tap("hide-listed-spell", "ventriloquism", hidden="yes")
    assert player.read("spell-meant", "magic-user", q="ventrilokuism") == "ventrilokuism"
    assert gm.read("spell-meant", "magic-user", q="ventrilokuism") == "ventriloquism"
