"""The middle of the Adventure page: one room's text, foes and treasure."""

from typing import Any

from adventures import access
from adventures.display.foe_cards import foe_card, others_beaten
from adventures.exploring import from_a_room
from adventures.live_text.drawing import LiveText
from adventures.live_text.wandering_checks import ABOUT_WANDERERS, Checks
from adventures.models import Adventure, RandomTable, Room
from adventures.pictures.display import map_panel
from adventures.reading import read_room
from adventures.reading.found import Block, ReadAloud, StatLine, TableLine
from adventures.room_foes.known_monsters import KnownMonsters
from adventures.room_foes.memory import Memory, remember, tally
from adventures.room_foes.printed import Printed, printed_foes
from adventures.treasure.display import cards_of
from adventures.treasure.finding.repeats import says_it_all
from campaigns.models import Campaign, Member

# A longer table is folded. Beyond so many rows in all, a table is only a link and a Roll button.
MOST_ROWS_OPEN = 12
MOST_ROWS_DRAWN = 300


def room_page(me: Member, adventure: Adventure, room: Room, known: KnownMonsters) -> dict[str, Any]:
    campaign, blocks = me.campaign, read_room(room.text)
    memory = remember(campaign, room, printed_foes(room, known))
    tables = _tables_in(me, adventure, blocks)
    rows = [row.text for table in tables.values() for row in table.table.rows][:MOST_ROWS_DRAWN]
    live = LiveText(adventure, [*(block.text for block in blocks), *rows], room)
    parts = [_part(block, live, tables, set(rows)) for block in blocks]
    for place, part in enumerate(parts):
        part |= {"index": place, "foes": [], "hoards": []}
        if part["kind"] == "table":
            part["offer"] = _table_offer(campaign, adventure, room, part["table"], place)
    cards = []
    for place, band in enumerate(memory.bands):
        if band.printed:
            cards.append(foe_card(band, place, campaign.house, known))
            parts[band.printed.block]["foes"].append(cards[-1])
            if band.wanders:
                cards[-1]["offer"] = _foes_offer(campaign, adventure, room, band.printed)
    for hoard in cards_of(campaign, room) if parts else ():
        parts[min(hoard["block"], len(parts) - 1)]["hoards"].append(hoard)
        hoard["as_printed"] = _fold_into_the_card(hoard, blocks, parts)
    is_here = adventure.party_at_id == room.pk and adventure.in_play
    return _buttons(room, memory, cards) | {
        "room": room,
        "parts": parts,
        "map": map_panel(me, adventure.pk),
        "is_here": is_here,
        "way_on": None if room.is_room else _way_on(adventure),
        "offers_dungeon": is_here and campaign.place == "safe",
        "is_cleared": memory.is_cleared,
        "fates": tally(met.fate for band in memory.bands for met in band.met),
        "others_beaten": others_beaten(campaign, memory),
        "may_restock": bool(memory.room_fights) and not memory.fight,
    }


def _way_on(adventure: Adventure) -> dict[str, Any] | None:
    """The party can't be in an introduction or an appendix, so those lead to a room."""
    rooms = access.rooms_of(adventure).filter(is_room=True).values_list("pk", flat=True)
    if adventure.party_at_id and (here := rooms.filter(pk=adventure.party_at_id).first()):
        return {"room": here, "label": "Back to the party"}
    first = rooms.first()
    return {"room": first, "label": "On to the first room"} if first else None


def _fold_into_the_card(
    hoard: dict[str, Any], blocks: tuple[Block, ...], parts: list[dict[str, Any]]
) -> list[str]:
    """Takes the text that the card would only repeat off the page, and returns its HTML."""
    folded: list[str] = []
    # A list and its heading are blocks of their own.
    for at in range(hoard["block"], -1, -1) if hoard["found"] else ():
        part = parts[at]
        has_other_cards = part["foes"] or any(each is not hoard for each in part["hoards"])
        if part["kind"] != "prose" or has_other_cards:
            break
        if not says_it_all(hoard["found"], blocks[at].text):
            break
        part["kind"] = "hoard"
        folded.insert(0, part["html"])
    return folded


def _tables_in(
    me: Member, adventure: Adventure, blocks: tuple[Block, ...]
) -> dict[str, RandomTable]:
    """Those that stand in the room, by casefolded title."""
    titles = {block.title.casefold() for block in blocks if isinstance(block, TableLine)}
    if not titles:
        return {}
    listed = RandomTable.objects.filter(adventure=adventure.pk).values_list("pk", "title")
    ids = [pk for pk, title in listed if title.casefold() in titles]
    tables = me.campaign.snapshot.filter(RandomTable, id__in=ids)
    return {table.title.casefold(): table for table in tables}


def _part(
    block: Block, live: LiveText, tables: dict[str, RandomTable], drawn: set[str]
) -> dict[str, Any]:
    if isinstance(block, TableLine) and (table := tables.get(block.title.casefold())):
        rows = table.table.rows
        rows = rows if all(row.text in drawn for row in rows) else ()
        return {
            "kind": "table",
            "table": table,
            "columns": block.columns,
            "rows": [(row.numbers, live.html(row.text)) for row in rows],
            "is_long": len(rows) > MOST_ROWS_OPEN,
        }
    part = {"kind": "prose", "html": live.html(block.text)}
    if isinstance(block, StatLine):
        return part | {"kind": "stat line", "line": block}
    return part | {"kind": "read-aloud"} if isinstance(block, ReadAloud) else part


def _foes_offer(
    campaign: Campaign, adventure: Adventure, room: Room, printed: Printed
) -> dict[str, object]:
    """To take wanderers from a stat line."""
    table_id = adventure.wandering_tables[from_a_room.place_meant(campaign)]
    in_use = campaign.snapshot.filter(RandomTable, id=table_id or 0)
    is_in_use = any(table.title == from_a_room.title_for(room, printed) for table in in_use)
    checks = from_a_room.checks_beside(room, printed.block)
    return _offer(campaign, checks, is_in_use=is_in_use and adventure.in_play)


def _table_offer(
    campaign: Campaign, adventure: Adventure, room: Room, table: RandomTable, block: int
) -> dict[str, object] | None:
    """To take them from a wandering table, if the text beside it says how to check."""
    is_in_use = table.pk == adventure.wandering_tables[from_a_room.place_meant(campaign)]
    if not is_in_use and not ABOUT_WANDERERS.search(table.title):
        return None
    checks = from_a_room.checks_beside(room, block)
    if checks == Checks():
        return None
    return _offer(campaign, checks, is_in_use=is_in_use and adventure.in_play)


def _offer(campaign: Campaign, checks: Checks, *, is_in_use: bool) -> dict[str, object]:
    watch = from_a_room.new_watch(campaign, checks)
    return {"is_in_use": is_in_use, "watch": str(watch) if watch else ""}


def _buttons(room: Room, memory: Memory, cards: list[dict[str, Any]]) -> dict[str, Any]:
    """Reaction and Fight are for the whole room, and go on the first card that has foes left."""
    cards = [card for card in cards if not card["wanders"]]
    ready = [card for card in cards if card["can_fight"]]
    unbeaten = [card for card in cards if not card["is_beaten"]]
    lead = next(iter(unbeaten or (cards if memory.fight else [])), None)
    return {
        "room_fight": memory.fight,
        "lead": lead["place"] if lead and room.is_room else None,
        "has_cards": bool(cards),
        "is_choosing": room.is_room and len(ready) > 1 and not memory.fight,
    }
