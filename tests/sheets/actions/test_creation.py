from sheets import stats
from sheets.models import Adventurer, Creature, Item
from tests.factories import fresh, put
from tests.seat import text

PAPER = {"name": "Brannoc", "character_class": "fighter"}


def stats_of(seat):
    return stats.load_one(Creature.objects.get(), fresh(seat.campaign))


def test_x1_rolling_up_takes_3d6_down_the_line_then_a_class(player):
    faces = [6, 6, 6] + [3, 3, 3] * 3 + [1, 1, 1] + [3, 3, 4] + [2, 2, 3]
    assert "Choose a class" in text(player.roll(faces, "roll-up", name="Fenn"))
    sheet = Adventurer.objects.get()
    assert (sheet.strength, sheet.constitution, sheet.charisma) == (18, 3, 10)
    assert Item.objects.get().amount(Item.objects.get().quantity) == "70 gp"
    player.roll([2], "choose-class", sheet.creature, character_class="dwarf")
    assert (fresh(sheet.creature).max_hp, fresh(sheet).ancestry) == (1, "Dwarf")
    player.refused("choose-class", sheet.creature, character_class="elf", status=409)


def test_a_paper_sheet_needs_only_a_name_and_a_class(player):
    player.roll([5, 2], "type-in", **PAPER, level=2, constitution=16)
    who = stats_of(player)
    assert (who.creature.hp, who.sheet.xp, who.creature.player) == (11, 2000, player.member)


def test_x4_gear_typed_as_a_list_sets_ac_and_attacks(player):
    gear = "sword +1, chain, shield, short bow, 6 torches, 1,200 gp"
    player.tap("type-in", **PAPER, hp=9, strength=16, dexterity=13, gear=gear, ac="3")
    page = player.read("sheet", Creature.objects.get())
    assert "AC 3 [16]" in page
    assert "Sword +1 +3 to hit, 1d8+3" in page
    assert "Short bow +1 to hit, 1d6" in page
    assert Creature.objects.get().ac is None


def test_an_ac_that_differs_from_the_gear_is_kept(player):
    player.tap("type-in", **PAPER, hp=9, ac="2")
    assert stats_of(player).ac == 17


def test_bad_input_is_named_and_everything_typed_is_kept(player):
    response = player.post("type-in", **PAPER, hp="abc", gear="sword")
    assert response.status_code == 422
    assert "“abc” won't do" in text(response)
    assert all(typed in response.text for typed in ('value="abc"', 'value="Brannoc"', "sword<"))
    assert not Creature.objects.exists()


def test_the_gm_makes_a_hireling_for_a_player_to_run(gm, player):
    hireling = {"kind": "hireling", "hit_dice": "NH", "attacks": "spear d6", "ac": "7"}
    gm.roll([3], "hire", name="Dob", player=player.member.pk, **hireling)
    page = player.read("sheet", Creature.objects.get())
    assert all(part in page for part in ("3 of 3 HP", "AC 7 [12]", "Spear -1 to hit, 1d6"))


def test_x2_levelling_up_adds_a_hit_die_once(player, hero):
    put(hero.adventurer, constitution=13)
    player.roll([6], "level-up", hero, level=1)
    assert (fresh(hero).max_hp, fresh(hero.adventurer).hit_die_rolls) == (15, {"2": 6})
    assert "already level 2" in player.refused("level-up", hero, level=1, status=409)


def test_x2_from_level_10_hit_points_rise_by_the_flat_figure(player, hero):
    put(hero.adventurer, level=9, constitution=18)
    player.roll([], "level-up", hero, level=9)
    assert fresh(hero).max_hp == 10


def test_xp_earned_takes_the_sheets_bonus(player, hero):
    put(hero.adventurer, xp_bonus=10)
    player.tap("earn", hero, xp="2,000")
    assert "2,200 XP (+10%)" in player.read("sheet", hero)


def test_a_paper_sheet_can_be_hurt_and_pays_for_nothing(player):
    assert "more than the maximum" in player.refused("type-in", **PAPER, hp="15/11")
    player.tap("type-in", **PAPER, hp="11/15", gear="dagger (3 gp), 10 gp")
    assert (Creature.objects.get().hp, Creature.objects.get().max_hp) == (11, 15)
    assert dict(Item.objects.values_list("name", "quantity")) == {"Dagger": 1, "gp": 10}


def test_several_are_hired_at_once_and_each_gets_the_gear(gm):
    gm.page = gm.url("new-character")
    hirelings = {"kind": "hireling", "hit_dice": "NH", "gear": "spear, leather"}
    assert "up to 30 names" in gm.refused("hire", name=" , ", **hirelings)
    response = gm.roll([3, 1, 4], "hire", name="Wat, Tom, Col", **hirelings)
    assert response["HX-Push-Url"] == gm.url("table")
    assert gm.said == "Wat (3 HP), Tom (1 HP), Col (4 HP) join the party as hirelings."
    page = gm.read("sheet", Creature.objects.get(name="Col"))
    assert "Hireling, normal human" in page
    assert "AC 7 [12]" in page
    assert "Spear -1 to hit, 1d6" in page


def test_x5_a_bare_weapon_name_takes_its_die(gm):
    gm.tap("hire", name="Dob", kind="hireling", hit_dice="1", hp=4, attacks="dagger")
    dob = Creature.objects.get()
    assert dob.attacks == "dagger 1d4"
    put(dob, attacks="web")
    gm.edit("edit-sheet", dob, "attacks", attacks="web or sword")
    assert fresh(dob).attacks == "web or sword 1d8"
