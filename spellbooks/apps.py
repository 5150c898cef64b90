from django.apps import AppConfig


class SpellbooksConfig(AppConfig):
    name = "spellbooks"

    def ready(self) -> None:
        from campaigns import limits
        from campaigns.actions import clock
        from spellbooks.actions import studying
        from spellbooks.limits import LIMITS

        clock.nights.append(studying.refresh_after_rest)
        limits.limits += LIMITS
