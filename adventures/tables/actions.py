from collections.abc import Sequence

from adventures import access
from adventures.actions.adventures import set_wandering_table
from adventures.exploring.foes import as_rolled
from adventures.models import Adventure, RandomTable, Room
from campaigns.act import Act
from campaigns.log.lines import faces, strong
from rules import random_tables
from rules.random_tables import Result, Table


def roll_on(act: Act, table: RandomTable) -> list[Result]:
    others = [row.table for row in access.tables_of(act.campaign, table.adventure_id)]
    results = random_tables.roll(table.table, act.dice, others)
    tell(act, results)
    return results


def tell(act: Act, results: Sequence[Result]) -> None:
    for result in results:
        rolled = faces(result.rolled)
        act.say(f"{result.table.title}: ", rolled, " ", strong(as_rolled(result)), secret=True)


def add(act: Act, adventure: Adventure, table: Table) -> None:
    act.add(RandomTable, adventure=adventure, **_fields(table))
    act.say(f"The table {table.name} is added.", secret=True)


def rewrite(act: Act, stored: RandomTable, table: Table) -> None:
    old_link, new_link = f"[[{stored.title}]]", f"[[{table.title}]]"
    if act.change(stored, **_fields(table)):
        act.say(f"The table {table.name} is edited.", secret=True)
    if new_link != old_link:
        for room in Room.objects.filter(adventure=stored.adventure_id, text__contains=old_link):
            act.change(room, text=room.text.replace(old_link, new_link))


def _fields(table: Table) -> dict[str, object]:
    return {"title": table.title, "dice": table.dice, "rows": table.stored_rows}


def remove(act: Act, adventure: Adventure, table: RandomTable) -> None:
    for place, table_id in adventure.wandering_tables.items():
        if table_id == table.pk:
            set_wandering_table(act, adventure, place, None)
    act.remove(table)
    act.say(f"The table “{table}” is removed.", secret=True)


def use_for_wanderers(
    act: Act, adventure: Adventure, place: str, table: RandomTable | None
) -> None:
    if set_wandering_table(act, adventure, place, table):
        source = f"“{table}”" if table else "the usual tables"
        act.say(f"Wanderers in the {place} now come from {source}.", secret=True)
