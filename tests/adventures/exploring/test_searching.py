import pytest

from tests.factories import CreatureFactory, EffectFactory, character, fresh
from tests.seat import fields

pytestmark = pytest.mark.same_on_any_database


@pytest.fixture
def party(gm, player, hero):
    character(player.member, name="Hask", character_class="dwarf")
    character(player.member, name="Sereth", character_class="elf")
    character(player.member, name="Fenn", character_class="thief", level=3)
    EffectFactory(creature=character(player.member, name="Sleeper"), name="Asleep")
    CreatureFactory(campaign=gm.campaign, name="Absent", away=True)
    CreatureFactory(campaign=gm.campaign, name="Mule", kind="pet")


@pytest.mark.parametrize(
    ("what", "faces", "found", "time"),
    [
        ("listen", [2, 2, 3, 3], "heard by Hask [2], Fenn [3]. Failed: Ysolde [2], Ser", "08:00"),
        ("doors", [2, 2, 2, 2], "door is found by Sereth [2]. Failed", "08:10"),
        ("traps", [1, 2, 2, 2], "trap is found by Ysolde [1], Hask [2]. Failed", "08:10"),
        ("traps", [6, 6, 6, 6], "Nobody finds a trap.", "08:10"),
    ],
)
def test_e1_each_who_is_able_tries_at_their_own_chance(gm, player, party, what, faces, found, time):
    gm.roll(faces, "search-together", what=what)
    assert found in gm.said
    assert fresh(gm.campaign).time.endswith(time)
    assert [len(line) for line in gm.last.player_lines] == [1]
    assert "Ysolde" not in player.read("log")


def test_e1_real_dice_are_asked_for_all_at_once(gm, party):
    asked = fields(gm.post("search-together", what="listen", dice="mine"))
    assert sum(name.startswith("face:") for name in asked) == 4


def test_e1_a_chance_typed_on_the_sheet_takes_the_place_of_the_usual_one(gm, hero):
    gm.edit("add-skill", hero, name="listen", roll="60%")
    gm.roll([60], "search-together", what="listen")
    assert gm.said == "Everyone listens. Any sound is heard by Ysolde [60]."


def test_e1_nobody_searches_if_nobody_is_there(gm):
    assert "Nobody in the party" in gm.refused("search-together", what="traps")
