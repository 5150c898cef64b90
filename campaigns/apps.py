from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from campaigns.actions import clock, wandering_monsters

        clock.alarms.append(wandering_monsters.due)
        clock.ticks.append(wandering_monsters.check)
