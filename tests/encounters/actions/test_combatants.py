from django.urls import reverse

from encounters.models import Monster
from tests.factories import MonsterFactory, character, fresh, put
from tests.fights import Tracker
from tests.seat import fields, text

OGRE = "Ogre (AC 5; HD 4+1; hp 19; MV 90' (30'); #AT 1 club; D 1-10; Save F4; ML 10)"


def test_shorthand_a_bare_name_and_a_pasted_line_all_make_foes(gm):
    fight = Tracker(gm, "8 gob", "6 cultists hd2 ac7", OGRE, "Thing in the dark")
    assert [(u.name, len(u.members)) for u in fight.roster.units.values()] == [
        ("Goblins", 8),
        ("Cultists", 6),
        ("Ogre", 1),
        ("Thing in the dark", 1),
    ]
    assert (fight.creature("Cultist 6").hit_dice, fight.creature("Cultist 6").ac) == ("2", 12)
    assert (fight.creature("Ogre").hp, fight.creature("Ogre").attacks) == (19, "club 1d10")


def test_x6_each_of_a_group_has_its_own_hit_points(gm):
    fight = Tracker(gm)
    gm.roll([2, 1, 8], "add-foes", fight.pk, text="d4 goblins")
    assert [fight.creature(name).hp for name in fight.names] == [1, 7]


def test_numbers_never_change_or_get_reused(gm):
    fight = Tracker(gm, "3 goblins")
    fight.remove("Goblin 1", "Goblin 3")
    fight.add("2 goblins")
    gm.undo()
    fight.add("goblin")
    assert fight.names == ["Goblin 2", "Goblin 6"]
    assert len(fight.roster.units) == 1


def test_a_second_of_a_kind_is_numbered_and_the_first_keeps_its_name(gm):
    assert Tracker(gm, "ogre", "ogre").names == ["Ogre", "Ogre 2"]


def test_an_ambiguous_line_asks_and_the_answer_adds_it(gm):
    fight = Tracker(gm)
    line = "Sleepy Porter AC 9 HD 1"
    asked = gm.post("add-foes", fight.pk, text=line)
    assert (asked.status_code, fight.names) == (422, [])
    fight.add(line, answer=asked.context["refusal"].answers[0].text)
    assert fight.names == ["Sleepy Porter"]


def test_a_prepared_fight_takes_whoever_is_there_when_it_starts(gm, player, hero):
    fenn, ula = character(player.member, name="Fenn"), character(player.member, name="Ula")
    put(ula, away=True)
    fight = Tracker(gm, "orc")
    put(fenn, away=True)
    put(ula, away=False)
    character(player.member, name="Newcomer")
    assert sorted(fight.start().names) == ["Newcomer", "Orc", "Ula", "Ysolde"]
    gm.tap("bring-in", fight.pk, fenn)
    assert "Fenn" in fight.names


def test_removing_a_character_leaves_the_sheet(gm, hero):
    Tracker(gm, "orc").start().remove("Ysolde")
    assert not fresh(hero).archived


def test_a_groups_figures_are_edited_together(gm):
    fight = Tracker(gm, "2 goblins")
    gm.edit("edit-group", fight.pk, fight.group("Goblins"), ac="2", morale=11)
    assert {(fight.creature(n).ac, fight.creature(n).morale) for n in fight.names} == {(17, 11)}


class TestBestiary:
    def test_a_pasted_block_is_shown_then_saved_then_found_by_name(self, gm):
        read = gm.client.post(reverse("bestiary"), {"text": OGRE.replace("Ogre", "Bog brute")})
        assert not Monster.objects.exists()
        gm.client.post(reverse("new-monster"), fields(read))
        brute = Tracker(gm, "2 bog br").creature("Bog brute 2")
        assert (brute.ac, brute.hit_dice, brute.morale) == (14, "4+1", 10)

    def test_text_that_is_no_stat_block_is_refused_and_kept(self, gm):
        response = gm.client.post(reverse("bestiary"), {"text": "A quiet room"})
        assert response.status_code == 422
        assert "A quiet room" in text(response)

    def test_editing_an_entry_changes_no_fight(self, gm):
        url = reverse("edit-monster", args=[MonsterFactory(owner=gm.member.user, ac=13).pk])
        fight = Tracker(gm, "bog hound")
        gm.client.post(url, fields(gm.client.get(url)) | {"ac": "0"})
        assert (Monster.objects.get().ac, fight.creature("Bog hound").ac) == (19, 13)
