import pytest

from sheets.models import Light
from tests.factories import CreatureFactory, ItemFactory, fresh, put


@pytest.fixture
def torches(hero):
    ItemFactory(owner=hero, name="Sword", kind="melee")
    ItemFactory(owner=hero, name="Shield", kind="shield", worn=True)
    return ItemFactory(owner=hero, name="Torches", purpose="torch", quantity=6)


def hireling(gm, name, **fields):
    return CreatureFactory(campaign=gm.campaign, name=name, **{"kind": "hireling"} | fields)


def test_x12_everyone_is_told_when_a_dungeon_is_dark(gm, player):
    assert "No light" not in gm.read("table")
    before = fresh(gm.campaign).player_revision
    gm.tap("go-to", place="dungeon")
    assert fresh(gm.campaign).player_revision > before
    assert all("No light" in seat.read("table") for seat in (gm, player))
    gm.tap("new-light", kind="torch")
    assert "No light" not in gm.read("table")
    gm.tap("tend-light", Light.objects.get(), do="douse")
    assert "No light" in gm.read("table")


def test_a_torch_goes_to_a_hireling_with_a_hand_free(gm, torches):
    hireling(gm, "Rex", kind="pet")
    hireling(gm, "Col", attacks="short bow 1d6")
    hireling(gm, "Wat", away=True)
    hireling(gm, "Nib", attacks="club 1d4")
    gm.tap("new-light", kind="torch")
    assert gm.said == "Nib's torch is lit, for 6 turns. Torches from Ysolde: 5 left."


def test_a_lantern_stays_with_its_owner(gm, hero, torches):
    hireling(gm, "Nib")
    ItemFactory(owner=hero, name="Lantern", purpose="lantern")
    gm.tap("new-light", kind="lantern")
    assert Light.objects.get().bearer == hero


def test_a_torch_goes_to_whoever_is_picked_if_they_can_hold_it(gm, hero, torches):
    nib = hireling(gm, "Nib")
    gm.tap("new-light", kind="torch", who=hero.pk)
    assert Light.objects.get().bearer == hero
    put(nib, hp=0, dead=True)
    assert "Nib can't carry" in gm.refused("new-light", kind="torch", who=nib.pk)
