"""Where the party is, and what a room remembers."""

from adventures import access
from adventures.actions.adventures import put_in_play
from adventures.models import Room
from adventures.room_foes.memory import Memory
from campaigns.act import Act
from campaigns.actions import wandering_monsters
from rules.refusal import Refusal


def enter(act: Act, room: Room) -> None:
    adventure = access.find_adventure(act.me, room.adventure_id)
    if adventure.party_at_id == room.pk and adventure.in_play and room.visited:
        return
    is_setting_out = adventure.party_at_id is None
    act.say(f"The party enters {room}.", secret=True)
    act.change(adventure, party_at=room)
    act.change(room, visited=True)
    put_in_play(act, adventure)
    # After that it is only offered, since a module can key a village too.
    if is_setting_out and act.campaign.place == "safe":
        wandering_monsters.go_to(act, "dungeon")
        act.show()  # Phones say when the party has no light.


def restock(act: Act, room: Room, memory: Memory) -> None:
    """Its foes are as its text gives them again. They are new creatures, with their own XP."""
    if memory.fight:
        raise Refusal("This room's fight isn't over. End it first.")
    if memory.room_fights:
        act.say(f"{room} is restocked.", secret=True)
    for room_fight in memory.room_fights:
        act.remove(room_fight)
