from django.apps import AppConfig


class SpellbooksConfig(AppConfig):
    name = "spellbooks"

    def ready(self) -> None:
        from campaigns import limits, runner
        from campaigns.actions import clock
        from campaigns.display import viewer
        from sheets import price_list
        from sheets.actions import random_characters
        from sheets.display import magic, magic_items
        from spellbooks import spell_list
        from spellbooks.actions import scrolls_and_wands, studying
        from spellbooks.display import books, items
        from spellbooks.limits import LIMITS

        clock.nights.append(studying.refresh_after_rest)
        random_characters.finishers.append(studying.start_by_chance)
        magic.panels.append(books.sheet_panel)
        magic.caster_tests.append(books.uses_magic)
        viewer.casters.append(magic.my_casters)
        price_list.spell_lists.append(spell_list.spells)
        magic_items.copy_tests.append(items.can_be_copied)
        runner.after_actions.append(scrolls_and_wands.follow_up)
        limits.limits += LIMITS
