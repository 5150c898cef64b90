from collections import Counter

from adventures import sample_campaign
from campaigns.models import Campaign
from encounters.models import Fight
from encounters.state.roster import Roster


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
