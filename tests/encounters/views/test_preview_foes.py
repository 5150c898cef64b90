"""The tracker's preview: what was read, and correcting it before the foes arrive."""

import json
from pathlib import Path

import pytest
from django.template.loader import render_to_string
from django.utils.datastructures import MultiValueDict

from campaigns.models import Entry
from encounters.bestiary import monster_rows
from encounters.bestiary.statblocks import read_many_foes
from encounters.forms.add_foes import ArrivalForm
from rules.refusal import Refusal
from tests.fights import Tracker
from tests.seat import FormReader, fields, text

pytestmark = pytest.mark.same_on_any_database

BANDITS = "3 Bandits (AC 6; HD 1; hp 5, 4, 7; MV 120'; they fear fire)"


@pytest.fixture
def fight(gm):
    return Tracker(gm)


def preview(fight, typed, **data):
    response = fight.gm.post("preview-foes", fight.pk, text=typed, **data)
    assert response.status_code == 202
    return response


def corrections(shown, **changes):
    return fields(shown) | {name.replace("_", "-", 1): value for name, value in changes.items()}


def test_it_shows_what_was_read_derived_and_left_over_and_saves_nothing(fight):
    entries = Entry.objects.count()
    shown = preview(fight, f"{BANDITS}\n2 wolves")
    assert "3 Bandits AC 6 [13] · HD 1" in text(shown)
    assert "Derived: attacks, morale, attack bonus, saves." in text(shown)
    assert "Kept as notes: they fear fire " in text(shown)
    assert "HP 5, 4, 7" in text(shown)
    assert "From the bestiary" in text(shown).partition("2 Wolves")[2]
    assert (fight.names, Entry.objects.count()) == ([], entries)


def test_corrections_arrive_as_one_action(fight, gm):
    shown = preview(fight, f"{BANDITS}\n2 wolves", side="new")
    changes = {"foe0_name": "Thief", "foe0_morale": 9, "foe1_count": 1, "foe1_hidden": "on"}
    gm.tap("add-previewed", fight.pk, **corrections(shown, **changes))
    assert fight.names == ["Thief 1", "Thief 2", "Thief 3", "Wolf"]
    assert [fight.creature(name).hp for name in fight.names[:3]] == [5, 4, 7]
    assert (fight.creature("Thief 2").morale, fight.creature("Wolf").hidden) == (9, True)
    assert fight.group("Thieves").side == fight.side("Thieves")
    gm.undo()
    assert fight.names == []


def test_text_edited_without_reading_it_again_is_previewed_and_not_added(fight, gm):
    edited = corrections(preview(fight, "2 orcs"), text="ogre")
    again = gm.post("add-previewed", fight.pk, **edited)
    assert (again.status_code, fight.names) == (422, [])
    assert "The text changed" in text(again)
    gm.tap("add-previewed", fight.pk, **fields(again))
    assert fight.names == ["Ogre"]


def test_the_pasted_text_stays_with_the_monster_for_the_gm(fight, gm):
    fight.add("Hag (AC 5; HD 3; XP 75; TT C)")
    gm.tap("add-previewed", fight.pk, **fields(preview(fight, "Imp (AC 5; HD 1; TT P)")))
    assert "XP 75; TT C" in gm.read("notes", fight.creature("Hag"))
    assert "TT P" in gm.read("notes", fight.creature("Imp"))


def test_the_boxs_side_is_carried_over(fight, gm):
    fight.add("ogre", side="new")
    side = fight.side("Ogre")
    gm.tap("add-previewed", fight.pk, **fields(preview(fight, "2 orcs", side=side.pk)))
    assert fight.group("Orcs").side == side


def test_the_boxs_hidden_tick_is_carried_over(fight, gm):
    gm.tap("add-previewed", fight.pk, **fields(preview(fight, "troll", hidden="on")))
    assert fight.creature("Troll").hidden


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"foe0_count": "4"}, "There are hit points for 3, but the count is 4."),
        ({"foe0_hp": "5 or so"}, "Give one figure for all, or one for each"),
        ({"foe0_hit_dice": "many"}, "many"),
    ],
)
def test_a_bad_correction_is_explained_and_all_that_was_typed_is_kept(fight, gm, changes, message):
    typed = corrections(preview(fight, BANDITS), foe0_move="quick", **changes)
    answer = gm.post("add-previewed", fight.pk, **typed)
    assert (answer.status_code, fight.names) == (422, [])
    assert message in text(answer)
    assert fields(answer)["foe0-move"] == ["quick"]


def test_too_many_for_the_fight_is_said_in_the_preview(fight, gm, monkeypatch):
    monkeypatch.setattr("encounters.actions.combatants.MOST_COMBATANTS", 2)
    assert "A fight holds 2" in gm.refused(
        "add-previewed", fight.pk, **fields(preview(fight, BANDITS))
    )


def test_a_question_is_asked_in_the_preview_and_its_answer_is_previewed(fight):
    line = "Sleepy Porter AC 9 HD 1"
    asked = preview(fight, line)
    assert "Add to the fight" not in text(asked)
    answered = preview(fight, line, answer=asked.context["form"].problem.answers[0].text)
    assert "Sleepy Porter AC 9 [10]" in text(answered)
    assert fight.names == []


def test_an_empty_box_opens_with_room_to_paste(fight):
    assert "Type who arrives" in text(preview(fight, ""))


def test_a_preview_left_alone_changes_no_figure(gm):
    lines = (
        (Path(__file__).parents[1] / "bestiary/statblocks.jsonl").read_text("utf-8").splitlines()
    )
    compared = 0
    for line in lines:
        try:
            kinds = read_many_foes(json.loads(line)["text"], [])
        except Refusal:
            continue
        for read in kinds:
            shown = {"figures": ArrivalForm(None, read, gm.member.campaign, "foe")}
            page = FormReader(render_to_string("encounters/bestiary/figures.html", shown))
            form = ArrivalForm(MultiValueDict(page.data), read, gm.member.campaign, "foe")
            assert form.errors == {}
            kept = form.corrected()
            assert monster_rows.as_fields(kept.block) == monster_rows.as_fields(read.block) | {
                "unsure": []
            }
            assert (kept.count, kept.plural, kept.block.hp) == (
                read.count,
                read.plural,
                read.block.hp,
            )
            compared += 1
    assert compared >= 40


def test_markup_in_a_paste_or_a_correction_stays_text(fight, gm):
    markup = '"></textarea><xss '
    shown = preview(fight, f"Imp (AC 5; HD 1; {markup})", side=markup)
    refused = gm.post("add-previewed", fight.pk, **corrections(shown, foe0_hp=markup))
    for page in (shown, refused):
        assert "&lt;xss" in page.text
        assert "<xss" not in page.text
