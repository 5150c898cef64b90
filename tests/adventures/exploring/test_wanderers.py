import pytest

from adventures.exploring import foes
from adventures.models.exploring import Wanderer
from encounters.bestiary.statblocks import SHIPPED
from encounters.bestiary.statblocks.names import singular
from encounters.models import Fight
from rules import random_tables
from rules.dice import RandomDice, ScriptedDice
from rules.surprise_and_reaction import Meeting, roll_meeting
from rules.wandering_tables import WANDERING_TABLES
from tests.adventures.factories import AdventureFactory, RandomTableFactory
from tests.campaigns.exports.carrying import exported, imported, tracker_of
from tests.factories import MonsterFactory, character, fresh, put
from tests.seat import fields

pytestmark = pytest.mark.same_on_any_database
# Surprise for the party and for them, then the reaction.
CALM, THEY_ARE_SURPRISED, WE_ARE_SURPRISED = [3, 3, 4, 4], [3, 2, 4, 4], [2, 3, 4, 4]


def own_table(gm, row, **others):
    adventure = AdventureFactory(campaign=gm.campaign)
    table = RandomTableFactory(adventure=adventure, rows=[[1, 6, row]])
    for title, text in others.items():
        RandomTableFactory(adventure=adventure, title=title, rows=[[1, 6, text]])
    put(adventure, wandering_table=table, outdoor_table=table)
    return table


def meet(gm, row, meeting=CALM, *, place="dungeon", counts=(), **others):
    own_table(gm, row, **others)
    put(gm.campaign, place=place)
    distance = [3, 4] if place == "dungeon" else [1] * (4 if meeting == CALM else 1)
    gm.roll([3, *counts, *meeting, *distance], "call-wanderer")
    return Wanderer.objects.get()


def card(gm):
    return gm.read("table").partition("Something comes")[2].partition("Share out XP")[0]


def foes_in_the_fight(gm):
    return [name for name in tracker_of(gm).names if name != "Ysolde"]


@pytest.mark.parametrize(
    ("faces", "outdoors", "meeting"),
    [
        ([3, 3, 1, 2, 6, 5], False, Meeting(110, False, False, 3)),
        ([2, 3, 1, 2, 6, 5], False, Meeting(110, True, False, 3)),
        ([3, 3, 6, 6, 1, 2, 3, 6], True, Meeting(120, False, False, 12)),
        ([3, 1, 6, 6, 4], True, Meeting(40, False, True, 12)),
        ([1, 1, 6, 6, 2], True, Meeting(20, True, True, 12)),
    ],
)
def test_e4_distance_goes_by_the_place_and_outdoors_by_surprise(faces, outdoors, meeting):
    dice = ScriptedDice(*faces)
    assert (roll_meeting(dice, outdoors=outdoors), dice.left) == (meeting, [])


@pytest.mark.parametrize("table", WANDERING_TABLES.values(), ids=WANDERING_TABLES)
def test_e4_each_shipped_row_brings_one_shipped_monster_in_the_number_rolled(table):
    random_tables.check(table)
    for row in table.rows:
        text = random_tables.roll_dice_in(row.text, RandomDice(row.text))
        (read,) = foes.read_rows([text], SHIPPED)
        assert read.from_bestiary, text
        assert str(read.count) == text.split()[0]
        assert singular(" ".join(text.split()[1:][: len(read.plural.split())]).strip(",")) == (
            read.block.name.lower()
        )


@pytest.mark.parametrize(
    ("row", "who"),
    [
        ("3 crystal crabs clicking in the dark", ["3 Crystal crabs?"]),
        ("1 blind salt-ox", ["Blind salt-ox?"]),
        ("4 stokers on their break", ["4 Stokers?"]),
        ("Drovers (5)", ["5 Drovers?"]),
        ("Beetle, Lantern (5)", ["5 Lantern beetles?"]),
        ("The Thane | 1 | Looking for his horse", ["Thane?"]),
        ("Mudlarks (AC 6 [13], HD 1, Att 1 × spear (1d6), ML 7, NA 2d4)", ["2d4 Mudlarks"]),
        ("Skeletons (5)", ["5 Skeletons"]),
        ("**2** [[Bog Lurker]]s", ["2 Bog Lurkers?"]),
        ("3 goblins and 2 cave eels", ["3 Goblins", "2 Cave eels?"]),
        ("3 goblins and 20 gp", ["3 Goblins"]),
        ("A cold draught", []),
        ("10 feet of the floor gives way", []),
        ("A shepherd short of 3 ewes", []),
    ],
)
def test_e4_a_counted_creature_with_no_figures_is_a_guess(row, who):
    read = foes.read_rows([foes.without_marks(row)], SHIPPED)
    assert [each.title + "?" * each.made_up for each in read] == who


def test_e4_a_hit_rolls_the_wanderer_with_no_more_dialogs_and_no_word_to_players(gm, player, hero):
    own_table(gm, "3 goblins dragging a sledge")
    gm.tap("go-to", place="dungeon")
    gm.tap("pass-time", unit="turn")
    gm.roll([1], "pass-time", unit="turn")
    assert f"3 goblins dragging a sledge, {Wanderer.objects.get().distance} ft off." in card(gm)
    assert player.said == "A turn passes."
    seen = player.get("table").text + player.get("log").text + player.get("screen").text
    assert not any(word in seen for word in ("oblin", "sledge", "Something comes", "andere"))
    gm.roll([6] * 3, "pass-time", unit="hour")
    assert "sledge" in card(gm)


def test_e4_the_count_that_was_rolled_fights_in_one_press_with_surprise_set(gm, player, hero):
    wanderer = meet(gm, "2d4 goblins dragging a sledge", THEY_ARE_SURPRISED, counts=[1, 2])
    assert "3 3 goblins dragging a sledge, 70 ft off. They are surprised. Unsure." in card(gm)
    response = gm.tap("fight-wanderer", wanderer)
    fight = tracker_of(gm)
    assert response["HX-Push-Url"] == gm.url("tracker", fight.pk)
    assert fight.roster.fight.running
    assert foes_in_the_fight(gm) == ["Goblin 1", "Goblin 2", "Goblin 3"]
    assert [side.surprised for side in fight.roster.sides] == [False, True]
    assert "sledge" not in player.read("log") + player.read("fight")
    gm.refused("fight-wanderer", wanderer, status=409)
    gm.undo()
    assert not Fight.objects.exists()
    assert "sledge" in card(gm)


def test_e4_a_row_with_a_stat_line_keeps_its_figures_when_the_gm_changes_the_count(gm, hero):
    row = "Mudlarks (AC 6 [13], HD 3, Att 1 × spear (1d6), ML 7, NA 2d4)"
    wanderer = meet(gm, row, counts=[1, 2])
    gm.tap("fight-wanderer", wanderer)
    assert len(foes_in_the_fight(gm)) == 3
    gm.undo()
    gm.edit("edit-wanderer", wanderer, named="5 mudlarks")
    gm.tap("fight-wanderer", wanderer)
    assert tracker_of(gm).creature("Mudlark 5").hit_dice == "3"


@pytest.mark.parametrize(
    ("row", "shown"),
    [
        ("1d4 wolves howling", "1 wolf howling, 70 ft off."),
        ("1d4 grave robbers", "1 grave robber, 70 ft off."),
        ("1d4 Grave Robbers (AC 7, HD 1, ML 7)", "1 Grave Robber, 70 ft off."),
        ("1d4 brine goblins", "1 brine goblin, 70 ft off."),
        ("An ogre sleeps beside 1d4 wolves", "An ogre sleeps beside 1 wolf”"),
    ],
)
def test_e4_a_count_of_one_reads_as_one(gm, row, shown):
    meet(gm, row, counts=[1])
    assert shown in card(gm)


def test_e4_wanderers_who_hide_start_hidden_unless_the_gm_says_not(gm, player, hero):
    wanderer = meet(gm, "2 invisible ogres")
    assert "Hidden from players: 2 Ogres." in card(gm)
    gm.edit("edit-wanderer", wanderer, named="3 ogres")
    gm.tap("fight-wanderer", wanderer)
    assert "ogre" not in (player.read("log") + player.read("fight")).lower()
    gm.undo()
    gm.edit("edit-wanderer", wanderer, hidden="")
    gm.tap("fight-wanderer", wanderer)
    assert "Ogres" in player.read("fight")


def test_e4_when_both_sides_are_surprised_neither_loses_a_round(gm, hero):
    gm.tap("fight-wanderer", meet(gm, "2 orcs", [1, 1, 4, 4]))
    assert not any(side.surprised for side in tracker_of(gm).roster.sides)


def test_e4_a_speakers_charisma_shifts_the_reaction_that_was_rolled(gm, player):
    bard = character(player.member, name="Lark", charisma=13)
    wanderer = meet(gm, "2 orcs")
    gm.tap("speak-to-wanderer", wanderer, speaker=bard.pk)
    assert (gm.last.dice, player.said) == ([], "")
    assert "Indifferent. Lark (+1) speaks" in card(gm)
    assert "Indifferent. Lark (+1) speaks" in card(imported(gm, exported(gm)))
    gm.tap("speak-to-wanderer", wanderer, speaker="")
    assert "Unsure. Who speaks?" in card(gm)


def test_e4_e6_a_row_can_send_on_to_a_table_of_the_gms_own_monsters(gm, hero):
    MonsterFactory(owner=gm.member.user, name="Snark", hit_dice="4")
    gm.tap("fight-wanderer", meet(gm, "Roll on Beasts", counts=[1], Beasts="2 snarks"))
    assert tracker_of(gm).creature("Snark 2").hit_dice == "4"


def test_e4_an_unknown_creature_fights_with_plain_figures_or_those_the_gm_gives(gm, hero):
    wanderer = meet(gm, "3 crystal crabs")
    assert "Crystal crabs have no figures, so plain ones are a guess." in card(gm)
    gm.tap("fight-wanderer", wanderer)
    assert len(foes_in_the_fight(gm)) == 3
    gm.undo()
    assert fields(gm.get("edit-wanderer", wanderer))["named"] == ["3 Crystal crabs"]
    gm.edit("edit-wanderer", wanderer, named="4 Crystal crabs hd2 ac5", party_surprised="on")
    assert "guess" not in card(gm)
    gm.tap("fight-wanderer", wanderer)
    assert tracker_of(gm).creature("Crystal crab 4").hit_dice == "2"
    assert [side.surprised for side in tracker_of(gm).roster.sides] == [True, False]


def test_e4_a_row_with_no_creature_is_shown_and_the_gm_can_name_one(gm, hero):
    wanderer = meet(gm, "A <b>cold</b> draught")
    assert "A &lt;b&gt;cold&lt;/b&gt; draught" in gm.get("table").text
    assert "Name the foes It passes" in card(gm)
    assert "Name the foes first" in gm.refused("fight-wanderer", wanderer)
    form = fields(gm.get("edit-wanderer", wanderer))
    assert "from 1 to 200" in gm.refused("edit-wanderer", wanderer, **form | {"named": "999 orcs"})
    gm.edit("edit-wanderer", wanderer, named="wraith")
    gm.tap("fight-wanderer", wanderer)
    assert foes_in_the_fight(gm) == ["Wraith"]


def test_e4_e6_tables_that_go_round_for_ever_are_named_and_time_still_passes(gm):
    own_table(gm, "Roll on Omens", Omens="Roll on Wandering Monsters")
    gm.tap("go-to", place="dungeon")
    gm.roll([1], "pass-time", unit="hour")
    assert fresh(gm.campaign).time == "Day 1, 08:20"
    assert "more than 10 deep: “Wandering Monsters”, “Omens”" in card(gm)


def test_e4_a_mistyped_real_die_is_asked_for_again(gm):
    own_table(gm, "2 orcs")
    asked = fields(gm.post("call-wanderer", dice="mine")) | {"face:Wandering Monsters": 7}
    assert "shows 1 to 6" in gm.refused("call-wanderer", **asked)


def test_e4_the_gm_chooses_the_table_and_each_place_keeps_its_own(gm):
    def rolled_on():
        gm.tap("call-wanderer")
        return Wanderer.objects.get().table

    own = RandomTableFactory(adventure=AdventureFactory(campaign=gm.campaign))
    gm.tap("use-for-wanderers", own, use="yes", place="dungeon")
    gm.tap("go-to", place="wilderness")
    assert rolled_on() == "Open country"
    gm.edit("choose-wanderers", table="level-1")
    gm.tap("go-to", place="dungeon")
    assert rolled_on() == "Wandering Monsters"
    gm.edit("choose-wanderers", table="level-3")
    gm.tap("go-to", place="wilderness")
    assert rolled_on() == "Dungeon level 1"
    gm.edit("choose-wanderers", table=own.pk)
    assert rolled_on() == "Wandering Monsters"
    gm.tap("go-to", place="dungeon")
    assert rolled_on() == "Dungeon level 3"


def test_e4_a_wanderer_stored_by_an_earlier_release_can_be_rolled_or_waved_off(gm):
    put(gm.campaign, wanderer=True)
    assert "Roll who it is It passes" in card(gm)
    gm.tap("wave-off")
    assert not card(gm)


@pytest.mark.parametrize(
    ("row", "meeting"), [("2 goblins", CALM), ("2 wolves", THEY_ARE_SURPRISED)]
)
def test_e5_a_party_that_is_faster_or_unseen_gets_away(gm, player, hero, row, meeting):
    gm.tap("evade-wanderer", meet(gm, row, meeting))
    assert (gm.said.endswith("The party gets away."), player.said, card(gm)) == (True, "", "")


def test_e5_in_a_dungeon_a_chase_ends_with_bait_or_a_fight(gm, hero):
    wanderer = meet(gm, "2 orcs", WE_ARE_SURPRISED)
    gm.refused("evade-wanderer", wanderer, step="food", status=409)
    gm.tap("evade-wanderer", wanderer)
    assert "They give chase: the party moves 40′ against 40′" in card(gm)
    gm.roll([4], "evade-wanderer", wanderer, step="food")
    assert "Caught: fight" in card(gm)
    gm.roll([3], "evade-wanderer", wanderer, step="treasure")
    assert not card(gm)
    gm.undo()
    gm.tap("fight-wanderer", wanderer)
    assert not any(side.surprised for side in tracker_of(gm).roster.sides)


def test_e5_outdoors_it_goes_by_numbers_and_being_caught_starts_the_fight(gm, hero):
    wanderer = meet(gm, "2 wolves", place="wilderness")
    assert "40 yards off" in card(gm)
    assert "Evade in the open, 70% Evade in woods, 95%" in card(gm)
    gm.roll([95], "evade-wanderer", wanderer, step="woods")
    assert not card(gm)
    gm.undo()
    gm.roll([71, 51], "evade-wanderer", wanderer, step="the open")
    assert "may try again tomorrow" in gm.said
    gm.roll([71, 50, 6, 1], "evade-wanderer", wanderer, step="the open")
    assert foes_in_the_fight(gm) == ["Wolf 1", "Wolf 2"]
