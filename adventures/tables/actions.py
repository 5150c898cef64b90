from collections.abc import Sequence

from adventures import access
from adventures.models import RandomTable
from campaigns.act import Act
from campaigns.log.lines import faces, strong
from rules import random_tables
from rules.random_tables import Result


def roll_on(act: Act, table: RandomTable) -> list[Result]:
    others = [row.table for row in access.tables_of(act.campaign, table.adventure_id)]
    results = random_tables.roll(table.table, act.dice, others)
    tell(act, results)
    return results


def tell(act: Act, results: Sequence[Result]) -> None:
    for result in results:
        rolled = faces(result.rolled)
        act.say(f"{result.table.title}: ", rolled, " ", strong(result.text), secret=True)
