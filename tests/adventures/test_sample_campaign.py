from collections import Counter

from adventures.models import Room
from adventures.sample import sample_campaign
from campaigns.models import Campaign
from encounters.models import Fight
from encounters.state.roster import Roster
from sheets.models import Creature
from tests.seat import Seat


def test_the_sample_is_as_described_and_is_added_once(db):
    assert sample_campaign.install() == sample_campaign.install()
    roster = Roster(
        Fight.objects.get(state="running"), Campaign.objects.get(name="The Sunken Stair")
    )
    creatures = [who.creature for who in roster.everyone.values()]
    assert Counter(c.name if c.is_monster else c.kind for c in creatures) == {
        "character": 5,
        "hireling": 6,
        "Goblin": 30,
        "Wolf": 4,
        "Grukk the Chief": 1,
        "Lurker in the Well": 1,
    }
    assert [c.name for c in creatures if c.hidden] == ["Lurker in the Well"]


def test_the_fight_is_in_a_keyed_dungeon(db):
    user, _ = sample_campaign.install()
    gm = Seat(user.seats.get())
    assert [room.key for room in Room.objects.filter(is_room=True).order_by("position")] == list(
        "12345678"
    )
    page = gm.read("adventure")
    assert page.startswith("7. Grukk's Hall")
    assert "Wandering monsters in use" in page
    wolf = Creature.objects.filter(name="Wolf").first()
    gm.tap("hit-points", who=wolf.pk, amount=99)
    assert "1 slain" in gm.read("adventure")
