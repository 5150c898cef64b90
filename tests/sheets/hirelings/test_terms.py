from sheets.models import Creature, Employment, Item
from tests.factories import AdventurerFactory, CreatureFactory, character, fresh, put
from tests.seat import fields

HIRELING = {"name": "Wat", "kind": "hireling", "hit_dice": "1", "hp": 4}


def gold_of(owner):
    return sum(item.quantity for item in Item.objects.filter(owner=owner, name="gp"))


def test_k5_a_new_hirelings_morale_is_their_loyalty_unless_one_is_typed(hero, hire):
    put(hero.adventurer, charisma=16)
    assert (hire().morale, hire("Tom", morale=5).morale) == (9, 5)
    assert hire("Col", employer="").morale is None


def test_k5_more_hirelings_than_charisma_allows_are_advised_against(player, hero, hire):
    put(hero.adventurer, charisma=4)
    hire("Wat, Tom")
    assert "By the book" not in player.said
    hire("Col", wage="5 sp")
    assert player.said == (
        "Col (4 HP) joins the party as a hireling. Ysolde takes them on, for 5 sp a day. "
        "Ysolde has 3 hirelings. By the book, CHA 4 leads 2."
    )


def test_k5_the_form_suggests_whoever_has_most_room(gm, player, other_player, hero, hire):
    fenn = character(other_player.member, name="Fenn")
    hire()
    assert fields(gm.get("hire"))["employer"] == [str(fenn.pk)]
    assert fields(player.get("hire"))["employer"] == [str(hero.pk)]
    assert "valid choice" in player.refused("hire", **HIRELING, employer=fenn.pk)


def test_a_negative_wage_is_refused_and_what_was_typed_is_kept(player):
    response = player.post("hire", **HIRELING, wage="-1 gp")
    assert "“-1 gp” is negative" in response.text
    assert (fields(response)["name"], fields(response)["wage"]) == (["Wat"], ["-1 gp"])
    assert not Creature.objects.exists()


def test_a_pet_has_no_terms_and_no_share(gm, player, hire):
    assert "no wage" in player.refused("hire", **HIRELING | {"kind": "pet"}, wage="1 gp")
    mule = hire("Mule", kind="pet")
    assert (mule.morale, Employment.objects.count()) == (None, 0)
    assert f"share_{mule.pk}" not in fields(gm.get("share-out"))
    assert "isn't a hireling" in gm.refused("edit-terms", mule)


def test_k5_a_stored_hireling_keeps_their_morale_and_share_when_given_terms(gm, hero):
    put(hero.adventurer, charisma=18)
    old = CreatureFactory(campaign=gm.campaign, kind="hireling", name="Dob")
    gm.edit("edit-terms", old, employer=hero.pk, wage="1 gp")
    assert gm.said == "Dob now works for Ysolde, gets 1 gp a day."
    assert (fresh(old).morale, Employment.objects.get().coin_share) == (7, "1")
    gm.edit("edit-terms", old, loyalty="")
    assert fresh(old).morale == 10


def test_k5_one_hired_by_nobody_takes_their_loyalty_from_their_first_employer(gm, hero, hire):
    put(hero.adventurer, charisma=13)
    wat = hire(employer="")
    gm.edit("edit-terms", wat, employer=hero.pk)
    assert fresh(wat).morale == 8


def test_k5_x8_a_new_hireling_earns_xp_and_takes_no_coin(gm, hero, hire):
    wat = hire()
    assert "No coin otherwise for Wat." in gm.read("share-out")
    gm.edit("share-out", xp=100, gp=300)
    assert (gold_of(hero), gold_of(wat)) == (300, 0)
    assert (fresh(hero.adventurer).xp, fresh(wat).short_xp) == (200, 100)


def test_k5_x8_a_hireling_can_be_given_coin_for_good_or_for_once(gm, hero, hire):
    wat = hire()
    gm.edit("edit-terms", wat, coin_share="1/2")
    gm.edit("share-out", gp=300)
    assert (gold_of(hero), gold_of(wat)) == (200, 100)
    gm.edit("share-out", gp=100, coin_for_all="on")
    assert (gold_of(hero), gold_of(wat)) == (250, 150)


def test_x8_coin_that_nobody_takes_goes_to_the_stash(gm, hero, hire):
    hire()
    gm.edit("share-out", gp=30, **{f"share_{hero.pk}": "0"})
    assert gold_of(None) == 30


def test_x8_a_stored_hireling_shares_as_before(gm, hero):
    old = CreatureFactory(campaign=gm.campaign, kind="hireling", share="1/2")
    assert "this time" not in gm.read("share-out")
    gm.edit("share-out", gp=300)
    assert (gold_of(hero), gold_of(old), fresh(old).short_xp) == (200, 100, 50)


def test_x8_a_hireling_with_a_class_earns_half_too(gm, hero, hire):
    sheet = AdventurerFactory(creature=hire())
    gm.edit("share-out", xp=400)
    assert (fresh(hero.adventurer).xp, fresh(sheet).xp) == (200, 100)


def test_k5_x10_a_speakers_charisma_shifts_the_reaction(gm, hero):
    put(hero.adventurer, charisma=18)
    assert "Ysolde (+2)" in gm.read("reaction")
    gm.roll([5, 5], "reaction")
    assert gm.said.endswith("Indifferent.")
    gm.roll([5, 5], "reaction", speaker=hero.pk)
    assert gm.said.startswith("Reaction to Ysolde")
    assert gm.said.endswith("+2 Friendly.")
    put(hero.adventurer, charisma_modifier=-3)
    gm.roll([5, 5], "reaction", speaker=hero.pk, modifier=-2)
    assert gm.said.endswith("-5 Hostile.")


def test_a_hireling_with_a_class_is_still_first_to_bear_the_light(gm, hero, hire):
    AdventurerFactory(creature=hire())
    gm.tap("new-light", kind="torch")
    assert gm.said.startswith("Wat's torch")
