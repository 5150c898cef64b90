from fractions import Fraction

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from adventures.models import Adventure, Room
from adventures.models.nights import Night
from adventures.nights import recap
from campaigns import runner
from rules.gear import read_gear_list
from sheets.actions import inventory, levels, sharing
from sheets.models import Creature, Item
from sheets.stats import load_one
from spellbooks.models import Casting
from tests.adventures.factories import AdventureFactory, RoomFactory
from tests.factories import ItemFactory, character, put
from tests.fights import Tracker
from tests.word_spells import word

pytestmark = pytest.mark.same_on_any_database


@pytest.fixture
def adventure(gm):
    return AdventureFactory(campaign=gm.campaign)


def drafted(gm):
    gm.tap("end-night")
    return Night.objects.latest("pk").recap


def enter(gm, adventure, title, **room):
    pk = RoomFactory(adventure=adventure, title=title, text="A secret door.", **room).pk

    def go_in(act):
        act.change(Adventure.objects.get(pk=adventure.pk), party_at_id=pk)
        act.change(Room.objects.get(pk=pk), visited=True)
        act.say("The party moves on.", secret=True)

    runner.run(gm.member, go_in)


def find(gm, things, gain=inventory.gain):
    def take(act):
        act.say("The party finds treasure.")
        gain(act, None, read_gear_list(things))

    runner.run(gm.member, take)


def cast(gm, caster, name):
    def go_off(act):
        act.change(act.add(Casting, creature=caster, name=name), state="cast")
        act.say("A spell goes off.")

    runner.run(gm.member, go_off)


def test_a_night_is_told_in_order_and_the_next_starts_afresh(gm, player, hero, adventure):
    dob = character(player.member, name="Dob")
    enter(gm, adventure, "The Drowned Gate")
    enter(gm, adventure, "Before you begin", is_room=False)
    enter(gm, adventure, "Toll Room")
    fight = Tracker(gm, "3 goblins", "Grukk hd2 hp9").start()
    for name in ("Goblin 1", "Goblin 2", "Dob"):
        fight.hurt(name, 20)
    gm.tap("add-condition", who=fight.ids("Goblin 3", "Grukk"), name="Fled")
    for spell in ("Sleep", "Light", "Sleep"):
        cast(gm, hero, spell)
    gm.tap("end-fight", fight.pk)
    enter(gm, adventure, "")
    find(gm, "jade comb, 30 sp, 100 gp")
    find(gm, "20 gp")

    def reward(act):
        act.say("Shared out: 2,400 XP.")
        inventory.spend(act, None, {"gp": 50})
        for creature in Creature.objects.filter(pk__in=[hero.pk, dob.pk]):
            levels.earn(act, load_one(creature, act.campaign), 1200)
        levels.level_up(act, load_one(Creature.objects.get(pk=hero.pk), act.campaign), 1)

    runner.run(gm.member, reward)
    assert drafted(gm).split("\n\n") == [
        "The party explored The Drowned Gate and Toll Room. They fought 3 Goblins and Grukk: "
        "2 Goblins were slain; 1 Goblin and Grukk fled. Dob died.",
        "The party explored another room.",
        "Ysolde cast Sleep twice and Light.",
        "The haul was 120 gp, 30 sp and a jade comb. They shared out 2,400 XP. "
        "Ysolde and Dob earned 1,200 XP each. Ysolde reached level 2.",
    ]
    enter(gm, adventure, "Dry Vault")
    assert drafted(gm) == "The party explored Dry Vault."


def test_what_was_undone_is_left_out_until_it_is_redone(gm, hero, adventure):
    gm.tap("hit-points", who=hero.pk, amount=20)
    gm.undo()
    find(gm, "5 gp")
    gm.undo()
    enter(gm, adventure, "Ossuary")
    gm.undo()
    undoing = gm.last
    assert drafted(gm) == ""
    gm.tap("redo", undoing)
    assert drafted(gm) == "The party explored Ossuary."


def test_it_holds_nothing_that_players_have_not_seen(gm, hero):
    Tracker(gm, "Dragon hd9")
    fight = Tracker(gm, "2 goblins", "hidden Lurker hd3 hp9").start()
    gm.edit("edit-fight", fight.pk, name="The miller's ambush")
    cast(gm, fight.creature("Goblin 1"), "Charm Person")
    for name in ("Goblin 1", "Goblin 2", "Lurker"):
        fight.hurt(name, 20)
    gm.tap("end-fight", fight.pk)
    gm.tap("roll", roll="d100", secret="on")
    find(gm, "sword +2", inventory.gain_unidentified)
    assert Item.objects.get().gm_bonus == 2
    assert drafted(gm) == "They fought 2 Goblins, all of whom were slain.\n\nThe haul was a sword."


def test_what_the_gm_does_with_a_fight_that_was_left_is_secret(gm, hero):
    fight = Tracker(gm, "ogre").start()
    gm.tap("pause-fight", fight.pk)
    fight.add("Dragon hd9")
    fight.hurt("Ogre", 99)
    gm.tap("end-fight", fight.pk)
    assert drafted(gm) == "They fought an Ogre, and left it unfinished."


def test_loot_is_part_of_the_haul_and_shopping_is_not(gm, hero):
    fight = Tracker(gm, "ogre").start()
    ogre = fight.creature("Ogre")
    ItemFactory(owner=ogre, name="gp", kind="coins", quantity=40)
    put(ogre, hp=0, dead=True)
    gm.tap("end-fight", fight.pk)
    gm.tap("loot", ogre)
    gm.tap("gain", hero, things="rope")
    assert drafted(gm) == "They fought an Ogre, who was slain.\n\nThe haul was 40 gp."


def test_a_longer_night_takes_no_more_queries(gm, hero, adventure):
    def queries():
        enter(gm, adventure, "Hall")
        find(gm, "5 gp")
        cast(gm, hero, "Sleep")
        with CaptureQueriesContext(connection) as seen:
            recap.draft(gm.campaign, 0, 10**9)
        return len(seen)

    assert len({queries() for _ in range(3)}) == 1


def test_a_spell_counts_when_it_goes_off_and_a_flight_is_told(gm, player):
    witch = character(player.member, name="Wen", character_class="magic-user")
    gm.tap("cast", witch, word=[word(witch, "Ash")])
    fight = Tracker(gm, "4 wolves").start()
    gm.tap("cast", witch, word=[word(witch, "Bone")])
    gm.tap("add-condition", who=witch.pk, name="Fled")
    gm.tap("end-fight", fight.pk)
    assert drafted(gm) == "They fought 4 Wolves. The party fled.\n\nWen cast Ash."


def test_a_fight_is_told_in_the_room_that_the_party_went_back_to(gm, hero, adventure):
    gate, lair = (RoomFactory(adventure=adventure, title=title) for title in ("GATE", "ORC LAIR"))
    for room, foe in ((gate, None), (lair, "orc"), (gate, "ogre")):
        gm.tap("enter-room", room)
        if foe:
            gm.tap("end-fight", Tracker(gm, foe).start().pk)
    first, second = drafted(gm).split("\n\n")
    assert first.startswith("The party explored Gate and Orc Lair. They fought an Orc")
    assert second.startswith("They went back to Gate. They fought an Ogre")


@pytest.mark.parametrize(
    ("foe", "called"),
    [
        ("kobold", "a Kobold"),
        ("Candle Ghoul hd2", "a Candle Ghoul"),
        ("Orc Captain hd2", "an Orc Captain"),
        ("Priest of the Well hd2", "a Priest of the Well"),
        ("Grukk the Chief hd3", "Grukk the Chief"),
        ("The Pale King hd3", "The Pale King"),
        ("Captain Voll hd3", "Captain Voll"),
    ],
)
def test_a_lone_foe_has_an_article_unless_it_has_a_name(gm, hero, foe, called):
    gm.tap("end-fight", Tracker(gm, "2 goblins", foe).start().pk)
    assert drafted(gm) == f"They fought 2 Goblins and {called}."


def test_a_lone_foe_is_the_same_one_when_it_comes_up_again(gm, hero):
    fight = Tracker(gm, "2 goblins", "kobold").start()
    fight.hurt("Kobold", 20)
    gm.tap("end-fight", fight.pk)
    assert drafted(gm) == "They fought 2 Goblins and a Kobold: the Kobold was slain."


@pytest.mark.parametrize("stashed", [True, False])
def test_e8_coins_that_do_not_divide_are_not_said_to_be_shared(gm, player, hero, stashed):
    shares = {hero: Fraction(1), character(player.member, name="Dob"): Fraction(2)}
    if stashed:
        find(gm, "5900 gp")
    division = sharing.Division(shares, shares)
    runner.run(
        gm.member, lambda act: sharing.share_out(act, division, 300, {"gp": 5900}, stashed=stashed)
    )
    assert player.said.startswith("Shared out: 300 XP and 5,899 gp.")
    left = "Left over, and still in the stash: 1 gp." if stashed else "The stash gains 1 gp."
    assert player.said.endswith(left)
    assert Item.objects.get(owner=None).quantity == 1
    assert "They shared out 300 XP and 5,899 gp." in drafted(gm)
