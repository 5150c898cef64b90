from reference.tables.table import DASH, Table, table
from rules import coins
from rules.gear import load
from rules.gear.things import WEAPONS
from rules.gear.wares import SHIPPED, Ware
from rules.house_rules import PHASED


def _on_sale() -> list[Ware]:
    return [ware for ware in SHIPPED if ware.price is not None]


def _price(ware: Ware) -> str:
    return coins.show_copper(ware.price) if ware.price else "Free"


@table
def weapon_prices() -> Table:
    rows = [
        [ware.gear.name, _price(ware), ware.gear.weight or DASH, ware.gear.ranges or DASH]
        for ware in _on_sale()
        if ware.gear.kind in WEAPONS
    ]
    return Table("Weapons on sale", ["Weapon", "Price", "Weight", "Ranges"], rows, wordy=True)


@table
def gear_prices() -> Table:
    rows = [
        [ware.gear.name, ware.gear.quantity, _price(ware), ware.gear.weight or DASH]
        for ware in _on_sale()
        if ware.gear.kind not in WEAPONS and not ware.animal
    ]
    return Table(
        "Armour and gear on sale", ["What", "How many", "Price", "Weight"], rows, wordy=True
    )


@table
def load_by_weight() -> Table:
    rows = [[f"{most:,}", load.show(feet, PHASED)] for most, feet in load.BY_WEIGHT]
    rows.append(["More", "Can't move"])
    return Table("Movement", ["Load, up to", "Feet a turn (a round)"], rows)


@table
def beasts_of_burden() -> Table:
    rows = [
        [ware.gear.name, _price(ware), f"{ware.animal.carries:,}", ware.animal.move]
        for ware in _on_sale()
        if ware.animal
    ]
    return Table("Beasts of burden", ["Beast", "Price", "Load", "Move"], rows, wordy=True)
