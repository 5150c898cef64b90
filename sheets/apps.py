from django.apps import AppConfig


class SheetsConfig(AppConfig):
    name = "sheets"

    def ready(self) -> None:
        from campaigns import limits, runner
        from campaigns.accounts import merge_users
        from campaigns.actions import clock
        from campaigns.log import history
        from sheets import access
        from sheets.actions import (
            conditions,
            dying,
            each_round,
            hit_points,
            light,
            lycanthropy,
            regeneration,
            skills,
        )
        from sheets.hirelings import wages
        from sheets.limits import LIMITS
        from sheets.models import Portrait

        clock.steps.append(conditions.end_expired)
        clock.ticks += [
            each_round.hurt_or_heal,
            regeneration.regenerate,
            dying.bleed,
            lycanthropy.advance_changes,
            light.burn,
        ]
        clock.alarms += [each_round.due, dying.due, conditions.due, lycanthropy.due, light.due]
        clock.counting += [
            conditions.counting,
            lycanthropy.counting,
            dying.is_anyone_bleeding,
            regeneration.is_anyone_rising,
        ]
        clock.confirmations += [dying.confirm_passing_time, conditions.confirm_passing_time]
        clock.nights += [lycanthropy.allow_changes_again, skills.refill, dying.bring_in_the_waiting]
        clock.rest_days.append(hit_points.heal_by_resting)
        runner.after_actions.append(wages.stop_or_resume)
        history.hidden_names.append(access.hidden_creatures)
        limits.limits += LIMITS
        merge_users.belongings.append(merge_users.Belonging(Portrait, "uploaded_by"))
