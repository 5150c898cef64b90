"""The table that wanderers come from. The dungeon has one, and the outdoors another."""

from adventures import access
from adventures.actions.adventures import set_wandering_table
from adventures.models import RandomTable
from campaigns.act import Act
from campaigns.models import Campaign
from rules.random_tables import Table
from rules.wandering_tables import WANDERING_TABLES, shipped_table


def is_outdoors(campaign: Campaign) -> bool:
    return campaign.place != "dungeon"


def kind_of_place(campaign: Campaign) -> str:
    return "wilderness" if is_outdoors(campaign) else "dungeon"


def own_tables(campaign: Campaign) -> list[RandomTable]:
    """Those of the adventure in play."""
    adventure = access.in_play(campaign)
    return access.tables_of(campaign, adventure.pk) if adventure else []


def own_table(campaign: Campaign) -> RandomTable | None:
    adventure = access.in_play(campaign)
    chosen = adventure.wandering_tables[kind_of_place(campaign)] if adventure else None
    return next((table for table in own_tables(campaign) if table.pk == chosen), None)


def shipped_key(campaign: Campaign) -> str:
    return campaign.outdoor_table if is_outdoors(campaign) else campaign.dungeon_table


def table_in_use(campaign: Campaign) -> tuple[Table, list[Table]]:
    """With the others that its rows can name."""
    if own := own_table(campaign):
        return own.table, [each.table for each in own_tables(campaign)]
    return shipped_table(shipped_key(campaign), outdoors=is_outdoors(campaign)), []


def choose(act: Act, choice: RandomTable | str, place: str) -> None:
    """One of the adventure's, or the key of a shipped one."""
    own = choice if isinstance(choice, RandomTable) else None
    if adventure := access.in_play(act.campaign):
        set_wandering_table(act, adventure, place, own)
    if isinstance(choice, str):
        column = "dungeon_table" if place == "dungeon" else "outdoor_table"
        act.change(act.campaign, **{column: choice})
    if act.changes:
        title = WANDERING_TABLES[choice].title if isinstance(choice, str) else choice.title
        act.say(f"Wanderers in the {place} now come from “{title}”.", secret=True)
