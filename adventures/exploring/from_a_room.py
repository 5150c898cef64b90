"""Taking wanderers, and how often they come, from what a room's text prints."""

from adventures import access
from adventures.actions.adventures import put_in_play
from adventures.exploring import foes, sources
from adventures.live_text.markdown import plain_text
from adventures.live_text.wandering_checks import Checks, checks_in
from adventures.models import RandomTable, Room
from adventures.reading import read_room
from adventures.reading.figures import FIGURE, HP_ROW
from adventures.reading.found import Prose
from adventures.reading.limits import LONGEST_TITLE
from adventures.room_foes.printed import Printed
from campaigns.act import Act
from campaigns.models import Campaign
from encounters.bestiary.statblocks import Foes
from rules.exploring import Watch
from rules.random_tables import LONGEST_ROW
from rules.stat_block import StatBlock


def checks_beside(room: Room, block: int) -> Checks:
    """In the prose above that block of the room, or else below it."""
    blocks = read_room(room.text)
    for near in (blocks[max(0, block - 2) : block + 1], blocks[block + 1 : block + 2]):
        prose = [plain_text(each.text) for each in near if isinstance(each, Prose)]
        if (checks := checks_in("\n\n".join(prose))) != Checks():
            return checks
    return Checks()


def new_watch(campaign: Campaign, checks: Checks) -> Watch | None:
    """None if they would change nothing."""
    watch = campaign.watch(place_meant(campaign))
    return None if checks.in_place_of(watch) == watch else checks.in_place_of(watch)


def place_meant(campaign: Campaign) -> str:
    """A GM who is getting ready in a safe place means the dungeon."""
    return "dungeon" if campaign.place == "safe" else campaign.place


def title_for(room: Room, printed: Printed) -> str:
    return f"{printed.foes.plural} of {room}"[:LONGEST_TITLE]


def use_foes(act: Act, room: Room, printed: Printed) -> None:
    """They become a table of one row, which the GM can add to."""
    title, rows = title_for(room, printed), [[1, 6, _row(printed.foes)]]
    tables = access.tables_of(act.campaign, room.adventure_id)
    table = next((each for each in tables if each.title == title), None) or act.add(
        RandomTable, adventure_id=room.adventure_id, title=title, dice="1d6", rows=rows
    )
    use_table(act, room, table, printed.block)


def _row(band: Foes) -> str:
    name = band.block.name if str(band.count) == "1" else band.plural
    who = f"{band.count} {'hidden ' if band.hidden else ''}{name}"
    return who if band.from_bestiary else f"{who}: {_figures(band.block)}"[:LONGEST_ROW]


def _figures(block: StatBlock) -> str:
    """As printed, but on one line, where boxes to tick wouldn't be read as hit points."""
    lines = block.source.splitlines()
    kept = lines[:1] + [line for line in lines[1:] if not HP_ROW.match(line)]
    figures = foes.without_marks("; ".join(line.rstrip(" ,;") for line in kept))
    name, colon, rest = figures.partition(": ")
    if colon and not FIGURE.search(f"{name}: {rest[:3]}"):
        figures = rest
    if block.hp and kept != lines:
        figures = f"{figures.rstrip('.')}; hp {', '.join(map(str, block.hp))}"
    notes = [line for line in block.special.splitlines() if line not in figures]
    return ". ".join([figures.rstrip("."), *notes])


def use_table(act: Act, room: Room, table: RandomTable, block: int) -> None:
    campaign, adventure = act.campaign, access.find_adventure(act.me, room.adventure_id)
    put_in_play(act, adventure)
    place = place_meant(campaign)
    sources.choose(act, table, place)
    if watch := new_watch(campaign, checks_beside(room, block)):
        act.change(campaign, watches=campaign.watches | {place: [watch.turns, watch.chance]})
        act.say(f"{place.title()}: {watch}.", secret=True)
