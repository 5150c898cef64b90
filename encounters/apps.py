from importlib import import_module
from pkgutil import iter_modules

from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "encounters"

    def ready(self) -> None:
        from campaigns import limits, runner
        from campaigns.accounts import merge_users
        from campaigns.actions import clock
        from encounters import actions
        from encounters.actions import (
            clinging,
            combatants,
            holds,
            interruptions,
            rounds,
            special_attacks,
            spells,
        )
        from encounters.bestiary import monster_rows
        from encounters.display import player_view, spell_lines
        from encounters.limits import LIMITS
        from encounters.models.monster import Draft, Monster
        from sheets import targets
        from sheets.actions import hit_points, lycanthropy, rolls
        from sheets.display import prompts
        from sheets.pictures.actions import lookalikes
        from spellbooks.actions import spellcasting

        # A line's handler is known once its file has been read.
        for module in iter_modules(actions.__path__):
            import_module(f"{actions.__name__}.{module.name}")

        lycanthropy.has_acted.append(rounds.has_acted)
        hit_points.after_harm.append(interruptions.after_harm)
        rolls.after_failed_saves.append(interruptions.after_failed_saves)
        spellcasting.must_wait.append(spells.must_wait)
        runner.after_actions += [holds.end_broken, clinging.end_loosened]
        clock.nights += [holds.end_all, special_attacks.refill]
        targets.in_a_fight.append(spell_lines.candidates)
        prompts.finders.append(player_view.saves_due)
        lookalikes.append(combatants.rest_of_group)
        limits.limits += LIMITS
        merge_users.belongings += [
            merge_users.Belonging(Monster, "owner", "monster", monster_rows.letter_namesakes),
            merge_users.Belonging(Draft, "owner"),
        ]
