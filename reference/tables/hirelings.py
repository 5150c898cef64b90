from reference.tables.table import Table, runs, signed, table
from rules.hirelings import SORTS, loyalty, most_hirelings, reaction_modifier, show


@table
def charisma() -> Table:
    bands = runs(range(3, 19), lambda n: (reaction_modifier(n), most_hirelings(n), loyalty(n)))
    rows = [[scores, signed(by), most, loyal] for scores, (by, most, loyal) in bands]
    return Table("Charisma", ["CHA", "Reactions", "Hirelings", "Loyalty"], rows)


@table
def hirelings() -> Table:
    rows = [[sort.name, show(sort.wage)] for sort in SORTS.values()]
    return Table("Usual wages", ["Hireling", "A day"], rows, "These are our own figures.")
