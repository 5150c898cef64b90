"""A level past the top of a class (K1)."""

import pytest

from sheets.models import Adventurer
from tests.factories import character, fresh, put
from tests.seat import fields, text

ENDS = "The Halfling class ends at level 8, so it has no level 9."


@pytest.fixture
def pip(player):
    return character(player.member, name="Pip", character_class="halfling", level=8)


def edited(seat, who, part, **typed):
    return fields(seat.get("edit-sheet", who, part)) | typed


def test_k1_typing_in_a_level_past_the_top(gm, player):
    paper = {"name": "Pip", "character_class": "halfling", "level": 9, "gear": "sling"}
    answer = player.post("type-in", **paper, answer="anyway")
    assert ENDS in text(answer)
    assert (fields(answer)["level"], fields(answer)["gear"]) == (["9"], ["sling"])
    assert "Do it anyway" in gm.refused("type-in", **paper)
    gm.tap("type-in", **paper, answer="anyway")
    assert gm.said.endswith("The GM sets the rule aside.")


def test_k1_level_up_stops_at_the_top_but_for_the_gm(gm, player, pip):
    assert player.refused("level-up", pip, level=8, answer="anyway") == ENDS
    assert "Do it anyway" in gm.refused("level-up", pip, level=8)
    gm.tap("level-up", pip, level=8, answer="anyway")
    assert fresh(pip.adventurer).level == 9


def test_k1_editing_the_level_or_the_class(gm, player, pip, hero):
    typed = edited(player, pip, "experience", level=9)
    assert ENDS in player.refused("edit-sheet", pip, "experience", **typed)
    put(hero.adventurer, level=9)
    typed = edited(player, hero, "who", character_class="halfling")
    assert ENDS in player.refused("edit-sheet", hero, "who", **typed)
    gm.edit("edit-sheet", hero, "who", character_class="halfling", answer="anyway")
    assert "class Fighter → Halfling. The GM sets the rule aside." in gm.said


def test_k1_a_sheet_that_is_past_the_top_already_can_be_edited(player, pip):
    put(pip.adventurer, level=12)
    player.edit("edit-sheet", pip, "experience", xp=7)
    player.edit("edit-sheet", pip, "experience", level=11)
    player.edit("edit-sheet", pip, "who", name="Old Pip")
    assert "Halfling 11" in player.read("sheet", pip)


def test_k1_the_admin_says_so_too(admin_client, pip):
    url = f"/admin/sheets/adventurer/{pip.adventurer.pk}/change/"
    answer = admin_client.post(url, fields(admin_client.get(url)) | {"level": 9})
    assert ENDS in text(answer)
    assert (fields(answer)["level"], Adventurer.objects.get().level) == (["9"], 8)
    put(pip.adventurer, level=12)
    assert admin_client.post(url, fields(admin_client.get(url)) | {"xp": 5}).status_code == 302
    answer = admin_client.post(url, fields(admin_client.get(url)) | {"character_class": "bard"})
    assert "no such key" in text(answer)
