from adventures.models import RandomTable
from tests.adventures.factories import AdventureFactory
from tests.whole_games.filling import GM_ONLY


def tables_by_hand(game):
    gm, adventure = game.gm, AdventureFactory(campaign=game.campaign, in_play=False)
    rows = f"1-3 1d4 crows, {GM_ONLY}\n4-6 Fog"
    table = game.edit(gm, "add-table", adventure, title="Omens", dice="", lines=rows).added(
        RandomTable
    )
    game.edit(gm, "edit-table", table, title="Ill omens", dice="", lines=rows)
    game.tap(gm, "roll-on-table", table)
    game.tap(gm, "use-for-wanderers", table, use="yes")
    game.tap(gm, "remove-table", table)


SCENES = [tables_by_hand]
