from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "encounters"

    def ready(self) -> None:
        from campaigns import limits, runner
        from campaigns.accounts import merge_users
        from campaigns.actions import clock
        from encounters.actions import duels, holds, rounds
        from encounters.bestiary import monster_rows
        from encounters.limits import LIMITS
        from encounters.models.monster import Draft, Monster
        from sheets.actions import hit_points, lycanthropy

        lycanthropy.has_acted.append(rounds.has_acted)
        hit_points.after_harm.append(duels.break_on_damage)
        runner.after_actions.append(holds.end_broken)
        clock.nights.append(holds.end_all)
        limits.limits += LIMITS
        merge_users.belongings += [
            merge_users.Belonging(Monster, "owner", "monster", monster_rows.letter_namesakes),
            merge_users.Belonging(Draft, "owner"),
        ]
