import pytest

from campaigns.models import Entry
from sheets.forms.editing import PARTS
from tests.factories import CreatureFactory, MemberFactory, fresh, put
from tests.seat import fields, text


@pytest.mark.parametrize("part", PARTS)
def test_saving_a_form_untouched_changes_nothing(gm, hero, part):
    put(hero, special="Two\nlines", ac=14)
    for creature in (hero, CreatureFactory(campaign=gm.campaign, kind="pet")):
        gm.edit("edit-sheet", creature, part)
    assert not Entry.objects.exists()


def test_a_derived_figure_can_be_overridden_and_given_back(player, hero):
    player.edit("edit-sheet", hero, "saves", save_death=3)
    assert "3 Death 90%" in player.read("sheet", hero)
    player.edit("edit-sheet", hero, "saves", save_death="")
    assert "12 Death" in player.read("sheet", hero)


def test_an_overridden_modifier_reaches_ac(player, hero):
    player.edit("edit-sheet", hero, "abilities", dexterity_modifier="+2")
    assert "AC 7 [12]" in player.read("sheet", hero)


def test_two_people_editing_different_fields_never_collide(gm, player, hero):
    opened = fields(player.get("edit-sheet", hero, "hit-points"))
    gm.tap("hit-points", who=hero.pk, amount=3)
    player.tap("edit-sheet", hero, "hit-points", **opened | {"max_hp": 12})
    assert (fresh(hero).hp, fresh(hero).max_hp) == (5, 12)


def test_a_stale_edit_is_refused_with_the_input_kept_and_then_goes_through(gm, player, hero):
    opened = fields(player.get("edit-sheet", hero, "hit-points"))
    gm.tap("hit-points", who=hero.pk, amount=3)
    refused = player.post("edit-sheet", hero, "hit-points", **opened | {"hp": 7})
    assert (refused.status_code, fresh(hero).hp) == (409, 5)
    assert "HP is now “5”" in text(refused)
    player.tap("edit-sheet", hero, "hit-points", **fields(refused))
    assert fresh(hero).hp == 7


def test_stale_notes_are_refused_with_the_other_version_shown(gm, player, hero):
    gm.tap("write-notes", hero, text="Owes\r\n10 gp", seen="")
    assert "Owes 10 gp" in player.refused("write-notes", hero, text="Mine", seen="", status=409)
    player.tap("write-notes", hero, text=" Mine ", seen="Owes\r\n10 gp")
    assert fresh(hero).notes == " Mine "


def test_the_gms_notes_never_reach_the_player(gm, player, hero):
    gm.tap("write-gm-notes", hero, text="A doppelganger")
    assert "A doppelganger" in gm.read("notes", hero)
    assert all("doppel" not in player.get(page, hero).text for page in ("notes", "sheet", "gear"))
    assert fresh(gm.campaign).player_revision == 0


def test_someone_elses_sheet_is_a_proper_error_page(other_player, hero):
    response = other_player.get("sheet", hero)
    assert response.status_code == 403
    assert "someone else's sheet" in text(response)


def test_a_borrower_can_play_and_hand_back_but_not_lend_on_or_retire(player, other_player, hero):
    player.edit("playing", hero, lent_to=other_player.member.pk)
    other_player.tap("hit-points", who=hero.pk)
    other_player.refused("retire", hero, status=403)
    third = MemberFactory(campaign=player.campaign)
    opened = fields(other_player.get("playing", hero))
    other_player.refused("playing", hero, **opened | {"lent_to": third.pk})
    other_player.edit("playing", hero, lent_to="")
    other_player.refused("hit-points", who=hero.pk, status=403)


def test_the_gm_hands_a_sheet_to_another_player(gm, player, other_player, hero):
    gm.edit("playing", hero, player=other_player.member.pk)
    assert (player.get("sheet", hero).status_code, other_player.get("sheet", hero).status_code) == (
        403,
        200,
    )


def test_markup_in_a_name_stays_text(gm, player, hero):
    player.edit("edit-sheet", hero, "who", name="<i>x</i>", title="<i>y</i>")
    player.tap("gain", hero, things="<i>z</i>")
    for page in [
        gm.get("table"),
        gm.get("log"),
        player.get("sheet", hero),
        player.get("gear", hero),
    ]:
        assert "&lt;i&gt;x" in page.text
        assert "<i>" not in page.text


def test_hit_points_stay_within_the_maximum(player, hero):
    player.edit("edit-sheet", hero, "hit-points", max_hp=2)
    assert (fresh(hero).hp, player.said) == (2, "Ysolde is edited: maximum HP 8 → 2.")
    opened = fields(player.get("edit-sheet", hero, "hit-points"))
    assert "more than the maximum" in player.refused(
        "edit-sheet", hero, "hit-points", **opened | {"hp": 9}
    )
