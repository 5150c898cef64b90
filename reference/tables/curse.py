from reference.tables.table import Table, chart_cell, percent, signed, table
from rules import lycanthropy, odds
from rules.armour import show
from rules.classes.definitions import HIGHEST_LEVEL
from rules.house_rules import PHASED
from rules.lycanthropy import BEASTS

LEVELS = range(1, HIGHEST_LEVEL + 1)


@table
def beasts() -> Table:
    def first(column: str, wanted: str) -> int:
        return next(level for level in LEVELS if lycanthropy.cell(column, level) == wanted)

    rows = [[b.name, b.hit_dice, first(key, "T"), first(key, "D")] for key, b in BEASTS.items()]
    note = "The last two columns are rows of the control chart."
    return Table("The six curses", ["Beast", "HD", "Tame at", "Mastery at"], rows, note)


@table
def control() -> Table:
    chart = [[chart_cell(lycanthropy.cell(column, n)) for column in BEASTS] for n in LEVELS]
    last = chart.index(chart[-1]) + 1
    rows = [[f"{n}+" if n == last else n, *cells] for n, cells in enumerate(chart[:last], 1)]
    # Cut short, so that all six columns fit a phone.
    names = [beast.name.removeprefix("Were").split()[-1].title() for beast in BEASTS.values()]
    return Table("Control, by kind of beast", ["Level", *names], rows)


@table
def control_chances() -> Table:
    column = next(iter(BEASTS))
    rows = [
        [cell, *(percent(odds.control(column, level, forced)) for forced in (False, True))]
        for level in LEVELS
        if isinstance(cell := lycanthropy.cell(column, level), int)
    ]
    return Table("Chance of control", ["Number", "Willing", "Forced"], rows)


@table
def beast_forms() -> Table:
    rows = [
        [b.name, show(b.ac, PHASED), signed(b.attack_bonus), b.attacks, f"{b.move} ft"]
        for b in BEASTS.values()
    ]
    note = "AC is descending, then [ascending]. The move is for one round."
    return Table("The beasts' figures", ["Beast", "AC", "To hit", "Attacks", "Move"], rows, note)
