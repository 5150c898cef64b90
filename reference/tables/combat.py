from reference.tables.table import Table, percent, runs, signed, table
from rules import attacks, dying
from rules.armour import UNARMOURED, flip
from rules.combat import aiming
from rules.gear.things import UNARMED
from rules.gear.wares import SHIPPED
from rules.sequences.phases import MAGIC, MELEE, MISSILES, Phases
from rules.sequences.side_by_side import A_SIDES_TURN
from rules.weapons import Weapon

LETTERS = {MISSILES: "A", MELEE: "B", MAGIC: "C"}
FATES = {"lives": "You live", "bargain": "Death offers a bargain", "dies": "You die"}


@table
def phases() -> Table:
    rows = [
        [n + 1, f"{LETTERS[n]}: {name}" if n in LETTERS else name]
        for n, name in enumerate(phase.name for phase in Phases.phases)
    ]
    return Table("A round, in order", ["Step", "Phase"], rows, wordy=True)


@table
def side_by_side() -> Table:
    rows = [[n, stage.name.capitalize()] for n, stage in enumerate(A_SIDES_TURN, 1)]
    return Table("A side's turn, in order", ["Step", "What"], rows, wordy=True)


@table
def lengths() -> Table:
    def order(*, opening: bool) -> list[str]:
        arms = [Weapon("", "", (), length=length) for length in aiming.LENGTHS]
        arms.sort(key=lambda weapon: aiming.melee_rank(weapon, opening=opening))
        return [weapon.length.title() for weapon in arms]

    rows = [["As you close", *order(opening=True)], ["Afterwards", *order(opening=False)]]
    return Table("Who strikes first", ["When", "First", "Second", "Last"], rows)


@table
def mishaps() -> Table:
    rows = [[face, mishap.capitalize()] for face, mishap in enumerate(attacks.MISHAPS, 1)]
    return Table("Mishaps", [f"d{len(rows)}", "What happens"], rows, wordy=True)


@table
def cover() -> Table:
    rows = [
        [f"{hidden}%", signed(attacks.CONCEALMENT[hidden]), signed(penalty)]
        for hidden, penalty in attacks.COVER.items()
        if hidden
    ]
    return Table("Penalty to hit", ["Hidden", "Concealment", "Cover"], rows)


@table
def last_breath() -> Table:
    bands = runs(range(2, 13), dying.fate)
    rows = [[roll, FATES[fate], percent(dying.chances()[fate])] for roll, fate in bands]
    return Table("The Last Breath", ["2d6", "Your fate", "Chance"], rows, wordy=True)


@table
def armour() -> Table:
    suits = {"None": UNARMOURED} | {w.gear.name: w.gear.ac for w in SHIPPED if w.gear.ac}
    rows = [[name, ac, flip(ac)] for name, ac in suits.items()]
    return Table("Armour class", ["Armour", "Ascending", "Descending"], rows)


@table
def ranges() -> Table:
    rows = [[name.title(), signed(bonus)] for name, bonus in attacks.RANGES.items()]
    return Table("Shooting at range", ["Range", "To hit"], rows)


@table
def weapons() -> Table:
    alike: dict[tuple[str, str], list[str]] = {}
    for thing in (UNARMED, *(ware.gear for ware in SHIPPED)):
        if thing.damage:
            alike.setdefault((thing.damage, thing.length or thing.kind), []).append(thing.name)
    rows = [
        [", ".join(names).capitalize(), damage, length.title()]
        for (damage, length), names in alike.items()
    ]
    return Table("Weapons", ["Weapon", "Damage", "Length"], rows, wordy=True)
