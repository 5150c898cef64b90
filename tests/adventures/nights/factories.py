import factory

from adventures.models.nights import CampaignNotes, Night
from tests.factories import PlayStateFactory


class CampaignNotesFactory(PlayStateFactory):
    class Meta:
        model = CampaignNotes

    text = "The miller lies."


class NightFactory(PlayStateFactory):
    class Meta:
        model = Night

    campaign = factory.SelfAttribute("last_entry.campaign")
    number = 1
    recap = "They went down the stair."
