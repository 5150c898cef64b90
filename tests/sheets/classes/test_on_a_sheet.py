"""What a class and an ancestry do for a character."""

import pytest

from campaigns.models import Entry
from sheets import class_list
from sheets.models import OwnTrait
from tests.factories import CreatureFactory, character, fresh, put
from tests.seat import text
from tests.sheets.classes.own import powers, stats_of


def test_k2_the_bonus_follows_the_scores_until_one_is_typed(player, hero):
    put(hero.adventurer, strength=17)
    player.tap("earn", hero, xp=100)
    assert "110 XP with +10%" in player.said
    assert "By the book, +10% for STR 17." in player.read("edit-sheet", hero, "experience")
    player.edit("edit-sheet", hero, "experience", xp_bonus="0")
    player.tap("earn", hero, xp=100)
    assert fresh(hero.adventurer).xp == 210
    player.edit("edit-sheet", hero, "experience", xp_bonus="")
    assert stats_of(hero).xp_bonus == 10


def test_k3_a_sheet_lists_what_they_speak(player):
    elf = character(player.member, character_class="elf")
    player.edit("edit-sheet", elf, "who", languages="Dragon, elvish")
    assert powers(elf)["languages"] == (
        *("Common", "Elvish", "Gnoll", "Hobgoblin", "Orcish", "Dragon"),
    )


def test_k4_a_halflings_missile_bonus_can_be_overridden(player):
    pip = character(player.member, character_class="halfling", ancestry="Halfling", missile_bonus=0)
    assert stats_of(pip).missile_bonus == 0
    assert "missiles" not in str(powers(pip)["traits"])
    player.edit("edit-sheet", pip, "attacks", missile_bonus="")
    assert stats_of(pip).missile_bonus == 1
    assert {"name": "Good shot", "line": "+1 to hit with missiles"} in powers(pip)["traits"]


def test_k4_a_halfling_shoots_better(player):
    pip = character(player.member, character_class="halfling")
    player.tap("gain", pip, things="short sword, sling, 20 sling stones")
    bonuses = {weapon.missile: weapon.swings[0].bonus for weapon in stats_of(pip).weapons}
    assert bonuses == {False: 0, True: 1}


@pytest.mark.parametrize(
    ("key", "ancestry", "shoots"),
    [("thief", "wood elf", True), ("elf", "Sidhe", True), ("thief", "Human", False)],
)
def test_k4_p6_an_elf_by_class_or_by_ancestry_shoots_on_the_move(player, key, ancestry, shoots):
    who = character(player.member, character_class=key, ancestry=ancestry)
    assert stats_of(who).shoots_on_the_move is shoots


def test_k4_a_name_gives_a_monster_nothing_but_p6(gm):
    elf, halfling = (
        stats_of(CreatureFactory(campaign=gm.campaign, kind="monster", name=name))
        for name in ("Grey elf", "Halfling")
    )
    assert (elf.shoots_on_the_move, halfling.missile_bonus) == (True, 0)


def test_k4_a_trait_of_ones_own(player, hero):
    player.edit("add-trait", hero, kind="trade", name="Ferryman", line="Knows the fords")
    assert player.said == "Ysolde has a former trade: Ferryman."
    trait = OwnTrait.objects.get()
    player.edit("edit-trait", trait, line="Can't swim")
    assert powers(hero)["own_traits"] == [
        {"id": trait.pk, "name": "Ferryman", "line": "Can't swim", "kind": "former trade"}
    ]
    player.tap("drop-trait", trait)
    assert powers(hero)["own_traits"] == []


def test_k6_h15_with_ancestry_apart_the_ancestries_are_not_classes(gm):
    put(gm.campaign, ancestry="apart")
    offered = [each.name for each in class_list.offered_classes(gm.campaign)]
    assert offered == ["Fighter", "Cleric", "Magic-User", "Thief"]


@pytest.mark.parametrize("name", ["Listen", "Secret door", "Find trap"])
def test_e1_a_player_learns_nothing_of_a_search(gm, player, hero, name):
    typed = {f"face:Ysolde: {name}": 1}
    answer = player.tap("roll-skill", hero, name=name, dice="mine", **typed)
    assert player.said == f"Ysolde, {name} (1-in-6): the GM sees the die."
    assert not Entry.objects.latest("pk").dice[0]["typed"]
    assert gm.said.endswith(("Success.", "Failure."))
    for page in (text(answer), player.read("log"), player.read("sheet", hero)):
        assert "Success" not in page
        assert "Failure" not in page


def test_e1_the_gm_may_roll_a_search_with_real_dice(gm, player, hero):
    gm.roll([1], "roll-skill", hero, name="Listen")
    assert gm.said == "Ysolde, Listen (1-in-6): [1] Success."
    assert player.said == "Ysolde, Listen (1-in-6): the GM sees the die."


def test_e1_x14_forcing_a_door_and_a_thiefs_skills_are_open(player):
    thief = character(player.member, character_class="thief", strength=13)
    player.roll([3], "roll-skill", thief, name="Force door")
    assert player.said == "Ysolde, Force door (3-in-6): [3] Success."
    player.roll([30], "roll-skill", thief, name="Hide")
    assert player.said == "Ysolde, Hide (10%): [30] Failure."
    assert "Hear noise" not in player.read("sheet", thief)


def test_g3_only_a_pet_is_asked_what_it_carries(gm, hero):
    mule = CreatureFactory(campaign=gm.campaign, kind="pet")
    gm.edit("edit-sheet", mule, "hit-points", carries=2000)
    assert fresh(mule).carries == 2000
    editor = gm.get("edit-sheet", hero, "hit-points").text
    assert ('name="carries"' in editor, 'placeholder="by load"' in editor) == (False, True)
