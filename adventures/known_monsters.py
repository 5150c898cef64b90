"""The monsters that an adventure can name without giving their figures there and then."""

from adventures.models import Room
from adventures.reading import read_room
from adventures.reading.found import StatLine
from campaigns.models import Member
from encounters.bestiary import monster_rows
from rules.stat_block import StatBlock


def known_monsters(me: Member, adventure_id: int | None) -> list[StatBlock]:
    """Those of its introduction and appendices come before the GM's bestiary."""
    sections = me.campaign.snapshot.filter(Room, adventure_id=adventure_id or 0, is_room=False)
    own = [
        block.foes.block
        for section in sections
        for block in read_room(section.text)
        if isinstance(block, StatLine) and block.foes
    ]
    return [*own, *monster_rows.blocks(me.user_id)]
