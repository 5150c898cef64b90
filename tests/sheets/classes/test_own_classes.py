"""The GM's pages for classes and ancestries."""

import pytest

from campaigns import runner
from campaigns.models import Entry
from rules.classes import ANCESTRIES, CLASSES
from sheets import class_list
from sheets.models import Adventurer, Creature, OwnAncestry, OwnClass
from tests.factories import character, fresh, put
from tests.seat import fields, text
from tests.sheets.classes.own import RANGER, add_gnome, add_ranger, figures, powers, stats_of

pytestmark = pytest.mark.same_on_any_database


@pytest.fixture
def ranger(gm, player):
    add_ranger(gm)
    player.tap("type-in", name="Arn", character_class="ranger", level=3, hp=20)
    return Creature.objects.get(name="Arn")


def offered(seat):
    return [each.name for each in class_list.offered_classes(fresh(seat.campaign))]


def test_k1_a_copied_class_is_played_like_any_other(gm, player, ranger):
    who = stats_of(ranger)
    assert (who.attack_bonus, who.saves["death"], who.next_level_xp) == (3, 9, 10_000)
    assert (who.missile_bonus, who.attacks_on_the_weak) == (2, 3)
    card = powers(ranger)
    assert (card["skills"], card["exploring"]["Listen"]) == ({"Track": "3-in-6"}, "3-in-6")
    assert card["languages"] == ("Common", "Pixie")
    player.roll([10], "level-up", ranger, level=3)
    assert fresh(ranger).max_hp == 30
    player.tap("roll-skill", ranger, name="Track")
    assert player.said.endswith("the GM sees the die.")
    assert "Woodwise never lost" in player.read("class", "class", "ranger")


def test_k1_a_class_of_ones_own_can_cast_and_turn(gm, player):
    add_ranger(gm, casting="arcane", turns_undead="on")
    arn = character(player.member, character_class="ranger")
    assert powers(arn)["turning"]
    gm.tap("learn-words", arn, words="Thorn")
    assert "Memorised Words" in gm.read("powers", who=arn.pk)


@pytest.mark.parametrize(
    ("kind", "key"), [*(("class", k) for k in CLASSES), *(("ancestry", k) for k in ANCESTRIES)]
)
def test_k1_what_is_shipped_passes_through_the_form_unchanged(gm, kind, key):
    gm.edit("edit-class", kind, key)
    assert not OwnClass.everything.exists()
    gm.edit("copy-class", kind, key, name="Twin")
    listing = class_list.listing(gm.campaign, OwnClass if kind == "class" else OwnAncestry)
    assert listing.by_key["twin"].plays_like(listing.by_key[key])


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"experience": "2000, 1000"}, "1,000 follows 2,000"),
        ({"experience": ""}, "required"),
        ({"attack_and_saves": "1: +0, 12"}, "five saves"),
        ({"rolls": "Track: often"}, "“often” isn't a chance"),
        ({"minimums": "Luck 9"}, "isn't an ability"),
        ({"hit_die": "1"}, "from 2 to 20"),
        ({"name": "thief"}, "Another class is called Thief"),
        ({"traits": "A: b" * 2000}, "limit of 4,000"),
    ],
)
def test_k1_a_fault_is_named_and_what_was_typed_is_kept(gm, typed, message):
    sent = fields(gm.get("copy-class", "class", "fighter")) | RANGER | typed
    answer = gm.post("copy-class", "class", "fighter", **sent)
    assert (answer.status_code, OwnClass.objects.count()) == (422, 0)
    assert message in text(answer)
    assert "Track" in fields(answer)["rolls"][0]


def test_k1_a_shipped_class_is_changed_for_one_campaign_and_put_back(gm, hero):
    gm.edit("edit-class", "class", "fighter", attack_and_saves="1: +4, 5 5 5 5 5")
    assert (stats_of(hero).attack_bonus, CLASSES["fighter"].attack_bonus(1)) == (4, 0)
    gm.undo()
    assert stats_of(hero).attack_bonus == 0
    gm.edit("edit-class", "class", "fighter", hit_die=12)
    assert (stats_of(hero).attack_bonus, stats_of(hero).class_.hit_die) == (0, 12)
    gm.tap("reset-class", "class", "fighter")
    assert stats_of(hero).class_ is CLASSES["fighter"]


def test_k1_a_hidden_class_stays_with_those_who_have_it(gm, player, hero):
    before = figures(hero)
    for key in ("fighter", "thief"):
        gm.tap("hide-class", "class", key, hidden="yes")
    assert {"Fighter", "Thief"}.isdisjoint(offered(gm))
    assert "isn't offered" in player.refused("type-in", name="Wat", character_class="fighter")
    assert "Thief" not in player.read("classes")
    player.edit("edit-sheet", hero, "who", name="Ysolde the Bold")
    assert figures(hero) == before
    gm.tap("hide-class", "class", "fighter", hidden="no")
    assert offered(gm)[0] == "Fighter"


def test_k1_a_class_in_use_is_neither_removed_nor_undone(gm, ranger):
    assert "in use, by Arn" in gm.refused("remove-class", "class", "ranger")
    added = Entry.objects.filter(pk__lt=gm.last.pk).latest("pk")
    assert gm.post("undo", added).status_code in (409, 422)
    assert OwnClass.objects.count() == 1


def test_k1_a_removed_class_still_serves_one_who_comes_out_of_retirement(gm, player, ranger):
    before = figures(ranger)
    gm.tap("retire", ranger)
    retired = gm.last
    gm.tap("remove-class", "class", "ranger")
    assert "Ranger" not in offered(gm)
    add_ranger(gm, hit_die=4)
    gm.undo(retired)
    assert figures(ranger) == before
    assert "Ranger 3" in player.read("sheet", ranger)


def test_k1_a_shortened_class_leaves_its_characters_their_levels(gm, player, ranger):
    gm.edit("edit-class", "class", "ranger", experience="1000")
    assert "Arn is past its top level, and stays level 3." in gm.said
    assert "Ranger 3" in player.read("sheet", ranger)
    player.edit("edit-sheet", ranger, "experience", xp=5)
    player.tap("drain", ranger, level=3)
    player.roll([], "drain", ranger, level=2, restore="yes")
    assert fresh(ranger.adventurer).level == 3


def test_k1_a_campaign_holds_so_many_classes(gm):
    def fill(act):
        for number in range(100):
            act.add(OwnClass, key=f"own-{number}", **OwnClass.shipped["fighter"])
        act.say("A hundred classes.")

    runner.run(gm.member, fill)
    sent = fields(gm.get("copy-class", "class", "thief")) | {"name": "One more"}
    assert "100 classes of its own at most" in gm.refused("copy-class", "class", "thief", **sent)


def test_k1_a_name_in_any_script_gets_a_key(gm):
    for name in ("Следопыт", "Бард"):
        add_ranger(gm, name=name)
    assert list(OwnClass.objects.values_list("key", flat=True).order_by("pk")) == ["own", "own-2"]


def test_k6_an_ancestry_of_ones_own_reaches_sheets_and_keeps_them_when_renamed(gm, player):
    early = character(player.member, name="Early", ancestry="deep gnome")
    add_gnome(gm)
    put(gm.campaign, ancestry="apart")
    player.tap("type-in", name="Late", ancestry="Gnome", character_class="thief")
    late = Adventurer.objects.get(creature__name="Late")
    gm.edit("edit-class", "ancestry", "gnome", name="Nisse")
    assert (fresh(late).ancestry, fresh(early.adventurer).ancestry) == ("Nisse", "deep gnome")
    for who in (early, late.creature):
        assert powers(who)["traits"][0] == {"name": "Sees in the dark", "line": "to 90 ft"}
    player.edit("edit-sheet", early, "who", ancestry="Lizard")
    assert powers(early)["traits"] == []


def test_k6_an_ancestry_that_a_class_has_isnt_removed(gm):
    add_gnome(gm)
    add_ranger(gm, ancestry="gnome")
    assert "the Ranger class" in gm.refused("remove-class", "ancestry", "gnome")
