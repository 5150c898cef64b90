from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "encounters"

    def ready(self) -> None:
        from campaigns import clock, limits, merging, runner
        from encounters import bestiary, holds, rounds
        from encounters.doing import duelling
        from encounters.limits import LIMITS
        from encounters.models.monster import Draft, Monster
        from sheets import curse, hit_points

        curse.has_acted.append(rounds.has_acted)
        hit_points.after_harm.append(duelling.break_on_damage)
        runner.after_actions.append(holds.end_broken)
        clock.nights.append(holds.end_all)
        limits.limits += LIMITS
        merging.belongings += [
            merging.Belonging(Monster, "owner", "monster", bestiary.letter_namesakes),
            merging.Belonging(Draft, "owner"),
        ]
