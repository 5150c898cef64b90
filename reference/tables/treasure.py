from reference.tables.table import Table, runs, table
from rules.coins import IN_COPPER
from rules.treasure.haul import xp_for
from rules.treasure.types import CERTAIN, TYPES, HeldBy, TreasureType, gem_value


def _parts(kind: TreasureType) -> str:
    told = (p.text if p.chance == CERTAIN else f"{p.chance}%: {p.text}" for p in kind.parts)
    return "; ".join(told)


def _types(caption: str, *held_by: HeldBy, note: str = "") -> Table:
    rows = [
        [kind.letter, _parts(kind), f"{kind.average:,} gp"]
        for kind in TYPES.values()
        if kind.held_by in held_by
    ]
    return Table(caption, ["Type", "What is there", "Average"], rows, note, wordy=True)


@table
def hoards() -> Table:
    return _types("Hoards in a lair", HeldBy.LAIR, note="Averages leave out magic.")


@table
def carried_treasure() -> Table:
    return _types("Treasure that is carried", HeldBy.EACH, HeldBy.GROUP)


@table
def gems() -> Table:
    rows = [[faces, f"{value:,} gp"] for faces, value in runs(range(1, 21), gem_value)]
    return Table("A gem's value", ["d20", "Value"], rows)


@table
def coins_to_xp() -> Table:
    rows = [[f"100 {coin}", xp_for(100 * copper)] for coin, copper in IN_COPPER.items()]
    return Table("XP for coins", ["Coins", "XP"], rows)
