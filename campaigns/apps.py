from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from campaigns.actions import clock, wandering_monsters
        from campaigns.exports import campaign_and_log  # noqa: F401

        clock.watches.append(wandering_monsters.due)
        clock.ticks.append(wandering_monsters.check)
        # Each app declares how it is exported in `exports.py`, as `campaign_and_log` does for ours.
        autodiscover_modules("exports")
