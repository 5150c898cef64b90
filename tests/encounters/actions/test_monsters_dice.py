"""A player's action may roll for a monster. The player neither sees nor types those dice."""

import pytest

from spellbooks.models import Word
from tests.factories import character, put
from tests.fights import Tracker
from tests.seat import fields

pytestmark = pytest.mark.same_on_any_database


def begin(gm, preset="Phased"):
    gm.post("use-preset", preset=preset)
    return Tracker(gm, "lurker hd6 hp50").start(6, 1)


def prompts(player, fight, kind, face):
    """Carry out a line with real dice that all show `face`. Returns every label asked for."""
    line = next(line for line in fight.lines if line.kind == kind)
    response, labels = player.post("do", fight.pk, line=line.key, dice="mine"), []
    while response.status_code == 202:
        sent = fields(response)
        asked = {n: [face(n)] * len(v) for n, v in sent.items() if "face:" in n and not v[0]}
        labels += [name.removeprefix("face:") for name in asked]
        response = player.post("do", fight.pk, **sent | asked)
    assert response.status_code == 200
    return labels


def held_by_the_hidden(gm, preset):
    fight = begin(gm, preset)
    action = "grapple" if preset == "Phased" else "manoeuvre"
    fight.declare("Lurker", action, "Ysolde", manoeuvre="grapple", sure="yes")
    gm.tap("conceal", fight.pk, who=fight.ids("Lurker"))
    if preset == "Phased":
        fight.go_to("Melee")
    return fight


@pytest.mark.parametrize(("preset", "roll"), [("Phased", "grapple"), ("BCPRPG", "opposed roll")])
def test_breaking_free_of_a_hidden_grappler(gm, player, hero, preset, roll):
    fight = held_by_the_hidden(gm, preset)
    put(gm.campaign, open_odds=True)
    assert "% ·" not in player.read("fight")
    assert prompts(player, fight, "break_free", lambda label: 1) == [f"Ysolde: {roll}"]
    assert "against" in gm.said
    assert "against" not in player.said


def test_faces_sent_for_the_monster_are_not_taken(gm, player, hero):
    fight = held_by_the_hidden(gm, "Phased")
    key = next(line.key for line in fight.lines if line.kind == "break_free")
    faces = {"face:Ysolde: grapple": 8, "face:Lurker: grapple": [1] * 6}
    player.tap("do", fight.pk, line=key, dice="mine", **faces)
    assert [throw["typed"] for throw in gm.last.dice] == [True, False]


def test_grappling_shows_no_hit_dice_even_of_a_monster_in_sight(gm, player, hero):
    fight = begin(gm)
    fight.declare("Ysolde", "grapple", "Lurker")
    fight.go_to("Melee")
    assert prompts(player, fight, "grapple", lambda label: 1) == ["Ysolde: grapple"]


def test_a_choked_monsters_save(gm, player, hero):
    fight = begin(gm)
    fight.declare("Ysolde", "grapple", "Lurker", sure="yes")
    fight.declare("Ysolde", "choke", "Lurker")
    fight.next(5)
    fight.go_to("Melee")
    assert prompts(player, fight, "choke", lambda label: 1) == []
    assert "Lurker against Paralysis" in gm.said


def test_the_effect_on_a_monster_whose_duel_a_players_blow_breaks(gm, player, other_player, hero):
    mage = character(other_player.member, name="Mage", character_class="magic-user", level=6)
    fight = begin(gm)
    gm.edit("edit-book", fight.creature("Lurker"), given="on")
    gm.tap("learn-words", mage, words="Fire")
    for route in ("memorise", "cast"):
        gm.tap(route, mage, word=Word.objects.get().pk)
    fight.declare("Lurker", "counter")
    fight.go_to("Magic")
    fight.do(3, 3)
    fight.declare("Ysolde", "melee", "Lurker")
    fight.go_to("Melee")
    labels = prompts(player, fight, "melee", lambda label: 1 if "damage" in label else 19)
    assert "Lurker, Effect" in gm.said
    assert [label for label in labels if not label.startswith("Ysolde")] == []


def test_a_hidden_attackers_roll_is_not_in_the_players_log(gm, player, hero):
    fight = begin(gm)
    gm.tap("conceal", fight.pk, who=fight.ids("Lurker"))
    attack = {"actors": fight.ids("Lurker"), "action": "melee", "targets": hero.pk, "single": "on"}
    gm.roll([19, 1], "declare", fight.pk, **attack)
    assert player.said == "Something hits Ysolde. 1 damage (7 of 8)."
