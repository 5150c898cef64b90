"""An edit in the admin has the consequences that it would have at the table."""

import pytest

from encounters.models import Combatant
from sheets.models import Creature, Gates, Light
from tests.admin import act_on, an_admin, change_url, edit, url
from tests.factories import EffectFactory, ItemFactory, character, fresh, put
from tests.fights import Tracker
from tests.seat import fields


@pytest.fixture
def owner(gm):
    put(gm.campaign, at_zero="bleeds")
    return an_admin()


def untick(owner, row, name):
    form = fields(owner.get(change_url(row)))
    del form[name]
    owner.post(change_url(row), form)


def rounds_pass(gm, rounds):
    for _ in range(rounds):
        gm.tap("pass-time", unit="round")


@pytest.mark.parametrize("hp", [0, -2])
def test_c9_hit_points_set_to_nothing_start_the_bleeding(owner, gm, hero, hp):
    edit(owner, hero, hp=hp)
    assert gm.said.startswith("In the admin")
    rounds_pass(gm, 2)
    assert fresh(hero).hp == hp - 1


def test_c9_so_does_adding_a_character_who_is_down(owner, gm):
    add = url(Creature, "add")
    typed = {"campaign": gm.campaign.pk, "name": "Wat", "kind": "character", "hp": -1, "max_hp": 4}
    owner.post(add, fields(owner.get(add)) | typed)
    rounds_pass(gm, 2)
    assert Creature.objects.get().hp == -2


def test_c9_raising_them_stops_it_and_undo_starts_it_again(owner, gm, hero):
    gm.tap("hit-points", who=hero.pk, amount=8)
    gm.tap("hit-points", who=hero.pk, amount=3)
    edit(owner, hero, hp=-1)
    assert fresh(hero).bleeding_since is None
    gm.undo()
    assert fresh(hero).bleeding_since is not None


def test_the_dead_stop_bleeding_and_the_raised_have_a_hit_point(owner, gm, hero):
    gm.tap("hit-points", who=hero.pk, amount=8)
    edit(owner, hero, dead="on")
    assert (fresh(hero).bleeding_since, fresh(hero).died_at) == (None, gm.campaign.calendar)
    untick(owner, hero, "dead")
    assert (fresh(hero).hp, fresh(hero).died_at) == (1, None)


def test_only_a_character_bleeds(owner, gm, hero):
    gm.tap("hit-points", who=hero.pk, amount=8)
    edit(owner, hero, kind="monster")
    assert (fresh(hero).dead, fresh(hero).bleeding_since) == (True, None)


class TestAtTheGates:
    @pytest.fixture
    def visit(self, owner, gm, hero):
        put(hero, hp=-5)
        gm.tap("describe-gates", hero, text="Fog")
        return Gates.objects.get()

    def test_c10_new_hit_points_end_the_visit(self, owner, hero, visit):
        edit(owner, hero, hp=3)
        assert fresh(visit).outcome == "lived"

    @pytest.mark.parametrize(("outcome", "after"), [("died", (-5, True)), ("lived", (0, False))])
    def test_c10_its_outcome_reaches_the_character(self, owner, hero, visit, outcome, after):
        edit(owner, visit, outcome=outcome)
        assert (fresh(hero).hp, fresh(hero).dead) == after


def test_a_clock_put_forward_bleeds_and_burns(owner, gm, hero):
    gm.tap("new-light", kind="torch")
    put(Light.objects.get(), ends_at=fresh(gm.campaign).clock + 3)
    gm.tap("hit-points", who=hero.pk, amount=8)
    edit(owner, gm.campaign, clock=fresh(gm.campaign).clock + 3)
    assert (fresh(hero).hp, Light.objects.count()) == (-2, 0)


def test_a_clock_can_still_be_put_back(owner, gm):
    put(gm.campaign, clock=50)
    edit(owner, gm.campaign, clock=20)
    assert fresh(gm.campaign).clock == 20


def test_c11_one_who_is_back_no_longer_waits(owner, hero):
    put(hero, away=True, waiting=True)
    untick(owner, hero, "away")
    assert not fresh(hero).waiting


def test_armour_that_changes_hands_is_taken_off(owner, player, hero):
    mail = ItemFactory(owner=hero, name="Chain mail", kind="armour", ac=14, worn=True)
    edit(owner, mail, owner=character(player.member, name="Wat").pk)
    assert not fresh(mail).worn


@pytest.mark.parametrize("part", ["combatant", "group", "side"])
def test_x8_the_beaten_still_count_once_they_are_archived(owner, gm, hero, part):
    fight = Tracker(gm, "ogre").start()
    EffectFactory(creature=fight.creature("Ogre"), name="Asleep")
    place = Combatant.objects.get(creature__name="Ogre")
    act_on(owner, "archive", {"combatant": place, "group": place.group}.get(part, place.group.side))
    gm.tap("end-fight", fight.pk)
    assert "Ogre: asleep" in gm.said
