from django.apps import AppConfig


class SpellbooksConfig(AppConfig):
    name = "spellbooks"

    def ready(self) -> None:
        from campaigns import limits
        from campaigns.actions import clock
        from campaigns.display import viewer
        from sheets.actions import random_characters
        from sheets.display import magic
        from spellbooks.actions import studying
        from spellbooks.display import books
        from spellbooks.limits import LIMITS

        clock.nights.append(studying.refresh_after_rest)
        random_characters.finishers.append(studying.start_by_chance)
        magic.panels.append(books.sheet_panel)
        magic.caster_tests.append(books.uses_magic)
        viewer.casters.append(magic.my_casters)
        limits.limits += LIMITS
