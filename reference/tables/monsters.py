from dataclasses import replace

from reference.tables.table import Table, percent, runs, signed, table
from rules import experience, morale, surprise_and_reaction
from rules.checks import SAVES
from rules.monsters import HitDice


@table
def monster_figures() -> Table:
    def figures(size: str) -> tuple[object, ...]:
        hd = HitDice.parse(size.replace("Normal human", "NH"))
        return signed(hd.attack_bonus), *hd.saves

    bands = runs(["Normal human", "½", *map(str, range(1, 23))], figures)
    rows = [[sizes, *each] for sizes, each in bands]
    head = ["HD", "To hit", *map(str.title, SAVES)]
    return Table("By Hit Dice", head, rows, "Anything bigger uses the last row.")


@table
def monster_xp() -> Table:
    def worth(size: str) -> tuple[int, int]:
        hd = HitDice.parse(size.replace("+", "+1").replace("Under 1", "½"))
        return experience.monster_xp(hd), experience.monster_xp(
            replace(hd, stars=1)
        ) - experience.monster_xp(hd)

    small = [f"{dice}{plus}" for dice in range(1, 7) for plus in ("", "+")]
    bands = runs(["Under 1", *small, *map(str, range(7, 22))], worth)
    rows = [[sizes, f"{base:,}", f"{each:,}"] for sizes, (base, each) in bands]
    further = worth("22")[0] - worth("21")[0]
    note = f"1−1 is under 1. From 7 up, ignore a plus. Each die past 21 adds {further} to both."
    return Table("XP for a monster", ["HD", "XP", "Each asterisk"], rows, note)


@table
def morale_chances() -> Table:
    rows = [[score, percent(morale.chance(score))] for score in range(2, morale.FEARLESS + 1)]
    return Table("Chance that they hold", ["Morale", "Holds"], rows)


@table
def reaction() -> Table:
    return Table(
        "Reaction",
        ["2d6", "How they are"],
        runs(range(2, 13), surprise_and_reaction.attitude),
        wordy=True,
    )
