from django.apps import AppConfig


class SpellbooksConfig(AppConfig):
    name = "spellbooks"

    def ready(self) -> None:
        from campaigns import limits
        from campaigns.actions import clock
        from spellbooks.actions import studying
        from spellbooks.limits import LIMITS

        clock.nights.append(studying.wake_rested)
        limits.limits += LIMITS
