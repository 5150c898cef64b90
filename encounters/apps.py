from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "encounters"

    def ready(self) -> None:
        from campaigns import limits, merging
        from encounters import bestiary, rounds
        from encounters.doing import duelling
        from encounters.limits import LIMITS
        from encounters.models.monster import Draft, Monster
        from sheets import curse, hit_points

        curse.has_acted.append(rounds.has_acted)
        hit_points.after_harm.append(duelling.break_on_damage)
        limits.limits += LIMITS
        merging.belongings += [
            merging.Belonging(Monster, "owner", "monster", bestiary.letter_namesakes),
            merging.Belonging(Draft, "owner"),
        ]
