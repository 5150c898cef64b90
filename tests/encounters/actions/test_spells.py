"""Spells that land in a fight."""

import pytest

from encounters.display import now_list
from spellbooks.models import Casting, Ruling
from tests.factories import character, put
from tests.fights import Tracker
from tests.seat import fields, text
from tests.word_spells import FIREBALL, SLEEP, at, word

pytestmark = pytest.mark.same_on_any_database

GOBLINS = [f"Goblin {n}" for n in range(1, 5)]


@pytest.fixture
def mage(player):
    return character(player.member, character_class="magic-user", level=2, hp=20, max_hp=20)


@pytest.fixture
def fight(gm, mage):
    return Tracker(gm, "4 goblins hp7", "zombie hp9", "hidden Lurker hd3 hp9").start(6, 1)


def declare(seat, fight, effects, *targets, caster="Ysolde"):
    creature = fight.creature(caster)
    seat.tap("cast", creature, word=word(creature, "Hush", effects), at=at(*fight.ids(*targets)))
    fight.go_to("Magic")


def dialog(gm, fight):
    return gm.get("release-spell", fight.pk, Casting.objects.latest("pk"))


def confirm(gm, fight, *faces, **changes):
    form = fields(dialog(gm, fight)) | changes
    gm.roll(faces, "release-spell", fight.pk, Casting.objects.latest("pk"), **form)


def test_m3_the_line_says_what_will_happen_and_roll_all_does_it_in_one_step(gm, player, fight):
    declare(player, fight, SLEEP, *GOBLINS, "Zombie")
    (row,) = now_list.rows(fight.roster)
    assert row.hint == "on Goblin 1 and 4 more: Asleep for 4d4 turns; 2d8 HD in all, not undead"
    assert (row.name, row.reminder) == ("Ysolde casts Hush", "No effect on Zombie (undead).")
    fight.resolve(1, 2, 1, 1, 2, 2)
    assert [fight.conditions(name) for name in GOBLINS] == [["Asleep"]] * 3 + [[]]
    assert "Goblin 1, 2, 3: Asleep for [1][1][2][2] = 6 turns" in player.said
    assert "Untouched: Goblin 4, Zombie (Zombie: undead)." in gm.said
    assert "undead" not in player.said
    gm.undo()
    assert (fight.conditions("Goblin 1"), Casting.objects.get().state) == ([], "begun")


def test_the_phone_offers_targets_without_their_figures_or_the_hidden(player, fight, mage):
    spell = word(mage, "Hush", SLEEP)
    offered = text(player.get("draft-spell", mage, word=spell))
    assert "Declare it on Goblins all 4 Zombie unhurt All of them all 5" in offered
    assert not any(secret in offered for secret in ("Lurker", "7 of 7", "9 of 9"))
    player.refused("cast", mage, word=spell, at=fight.ids("Lurker")[0], status=409)


def test_a_player_rolls_their_own_spell_but_never_a_monsters_save(player, fight):
    declare(player, fight, {"amount": "2d6", "save": "spells"}, "Zombie")
    assert "Cast Hush on Zombie Roll" in player.read("fight")
    fight.do(3, 3, seat=player)
    assert fight.hp("Zombie")[0] in (3, 6)
    assert "needing" not in player.said


def test_m3_an_area_stops_for_the_gm_who_finds_the_casters_choice_ticked(gm, player, fight):
    declare(player, fight, FIREBALL, "Goblin 1", "Goblin 2")
    assert "needs a choice" in gm.refused("resolve", fight.pk, seen=fight.roster.token, status=409)
    player.refused("do", fight.pk, line=fight.lines[0].key)
    confirm(gm, fight, 2, 3, 20, 1)
    assert fight.hp(*GOBLINS) == [5, 2, 7, 7]


def test_an_area_that_the_gm_aimed_needs_no_second_look(gm, fight):
    declare(gm, fight, FIREBALL, "Goblin 1", "Lurker")
    fight.resolve(2, 3, 1, 1)
    assert fight.hp("Goblin 1", "Lurker") == [2, 4]


@pytest.mark.parametrize("target", ["Ysolde", "Goblin 1"])
def test_the_gm_is_asked_if_it_would_harm_a_friend_or_its_target_is_gone(gm, player, fight, target):
    declare(player, fight, {"amount": "1d6"}, target)
    gm.tap("kill", who=fight.ids("Goblin 1"))
    assert fight.lines[0].needs_a_decision


def test_a_monsters_spell_keeps_its_name_and_its_dice_from_players(gm, player, fight):
    gm.edit("edit-book", fight.creature("Zombie"), given="on")
    declare(gm, fight, {"amount": "2d6"}, "Ysolde", caster="Zombie")
    assert "Hush" not in player.read("fight")
    fight.resolve(2, 3)
    assert "Zombie casts a spell. 5 damage. Ysolde takes 5 damage (15 of 20)." in player.said


def test_m6_w7_the_first_ruling_starts_from_the_guide_and_is_one_key_next_time(
    gm, player, fight, mage
):
    water, darkness = word(mage, "Water"), word(mage, "Darkness")
    spell = {"word": [water, darkness], "keep": "Water", "name": "Water of Darkness"}
    player.tap("cast", mage, **spell, targets=fight.ids(*GOBLINS))
    fight.go_to("Magic")
    form = fields(dialog(gm, fight))
    assert (form["amount"], form["most"], len(form["targets"])) == (["2d6"], ["3"], 4)
    confirm(gm, fight, 1, 1, condition="Blinded", lasts="2 rounds", cover=50)
    assert Ruling.objects.get().effects == {
        "amount": "2d6",
        "condition": "Blinded",
        "lasts": "2 rounds",
        "most": "4",
    }

    spell = {"word": [word(mage, "darkness"), water], "keep": "Water"}
    assert "As ruled before: 2d6 damage, Blinded for 2 rounds" in player.read(
        "draft-spell", mage, **spell
    )
    player.tap("cast", mage, **spell, at=fight.ids("Zombie")[0])
    fight.go_to("Magic")
    fight.resolve(2, 2)
    assert "casts Water of Darkness" in player.said
    assert (fight.hp("Zombie"), fight.conditions("Zombie")) == ([5], ["Blinded"])


@pytest.mark.parametrize(("once", "kept"), [("on", "1d6"), ("", "3")])
def test_m6_a_change_becomes_the_ruling_unless_it_is_just_this_once(gm, player, fight, once, kept):
    declare(player, fight, {"amount": "1d6"}, "Zombie")
    confirm(gm, fight, amount="3", once=once)
    assert (fight.hp("Zombie"), Ruling.objects.get().effects["amount"]) == ([6], kept)


def test_m6_a_spell_with_nothing_to_roll_is_ruled_so_whatever_is_in_the_boxes(gm, player, fight):
    declare(player, fight, None)
    confirm(gm, fight, amount="nonsense", plain="yes", ruling="The door forgets itself.")
    assert (Ruling.objects.get().effects, fight.lines) == ({}, [])


def test_nonsense_dice_are_refused_and_what_was_typed_is_kept(gm, player, fight):
    declare(player, fight, None, "Zombie")
    form = fields(dialog(gm, fight)) | {"amount": "3d", "condition": "Soggy"}
    answer = gm.post("release-spell", fight.pk, Casting.objects.get(), **form)
    assert (answer.status_code, fields(answer)["condition"]) == (422, ["Soggy"])
    assert "needs a number of sides" in text(answer)


def test_m3_extra_hit_points_and_a_ward_count_against_attacks(gm, player, fight, mage):
    put(gm.campaign, stray_shots="never")
    ward = {"aimed_at": "caster", "condition": "Ward", "extra_hp": "4", "least_ac": 15}
    gm.tap("cast", mage, word=word(mage, "Ward", ward), at_once="on")
    fight.declare("Goblin 1, Goblin 2", "melee", "Ysolde")
    fight.go_to("Melee")
    line = next(line for line in fight.lines if line.pairs)
    gm.roll([14, 15, 6], "do", fight.pk, line=line.key)
    assert fight.hp("Ysolde") == [18]


def test_m3_the_charmed_stop_attacking_until_they_change_sides(gm, player, fight):
    put(fight.creature("Zombie"), defences={})
    fight.declare("Zombie", "melee", "Ysolde")
    declare(player, fight, {"condition": "Charmed by magic"}, "Zombie")
    fight.resolve()
    fight.go_to("Melee")
    assert "Zombie" not in fight.order
    gm.tap("regroup", fight.pk, who=fight.ids("Zombie"), side=fight.side("The party").pk)
    assert fight.conditions("Zombie") == ["Charmed"]
    assert "Zombie" in fight.order


@pytest.mark.parametrize("sequence", ["phases", "sides", "turns"])
def test_the_key_that_rolls_all_opens_a_spell_that_waits_for_the_gm(gm, player, mage, sequence):
    put(gm.campaign, sequence=sequence)
    fight = Tracker(gm, "orc").start()
    player.tap("cast", mage, word=word(mage, "Hush"))
    while not any(row.current and row.needs_a_decision for row in now_list.rows(fight.roster)):
        fight.next()
    assert not now_list.panel(fight.roster)["may_roll_all"]


def test_players_learn_that_a_hidden_caster_struck_and_that_a_monster_saved_but_no_more(
    gm, player, fight
):
    gm.edit("edit-book", fight.creature("Lurker"), given="on")
    declare(gm, fight, {"amount": "4", "save": "spells"}, "Ysolde", "Zombie", caster="Lurker")
    fight.resolve(1, 19)
    assert "Something casts a spell." in player.said
    assert "Zombie against Spells. Saved." in player.said


def test_m3_a_figure_that_takes_no_dice_still_shows_its_working(player, fight):
    declare(player, fight, {"amount": "[level]*2+1"}, "Zombie")
    fight.resolve()
    assert "That is 2×2+1 = 5. Zombie takes 5 damage" in player.said


@pytest.mark.parametrize(("aimed_at", "ticked"), [(["Zombie"], "Zombie"), ([], "Goblin 1")])
def test_those_picked_on_the_tracker_are_ticked_only_if_the_caster_chose_nobody(
    gm, player, fight, aimed_at, ticked
):
    declare(player, fight, FIREBALL, *aimed_at)
    picked = fight.ids("Goblin 1", "Ysolde")
    form = fields(gm.get("release-spell", fight.pk, Casting.objects.get(), who=picked))
    assert form["targets"] == [str(*fight.ids(ticked))]
