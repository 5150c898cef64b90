"""Which creatures in a room's prose are there to be fought. The cases are model-labelled."""

import pytest

from adventures.room_foes.printed import foes_in_text
from encounters.bestiary.statblocks import SHIPPED

pytestmark = pytest.mark.same_on_any_database

PRESENT = [
    ("5 stirges roost among the rafters.", "5 Stirges"),
    ("An owlbear dens at the back of the cave.", "Owlbear"),
    ("Two harpies nest on the ledge.", "2 Harpies"),
    ("A wyvern lairs beyond the rockfall.", "Wyvern"),
    ("3 kobolds trap rats for the pot.", "3 Kobolds"),
    ("Four gnolls skin a deer by the fire.", "4 Gnolls"),
    ("A bugbear heads the watch.", "Bugbear"),
    ("If the lid is lifted, 4 skeletons climb out.", "4 Skeletons"),
    ("If the gong is struck 2 gargoyles wake.", "2 Gargoyles"),
    ("Beneath a faded mural, 3 orcs play at dice.", "3 Orcs"),
    ("6 bandits argue over a painting.", "6 Bandits"),
    ("The door is guarded by two hobgoblins.", "2 Hobgoblins"),
    ("A ghoul gnaws on a dead mule.", "Ghoul"),
    ("Having killed the cook, 3 zombies stand idle.", "3 Zombies"),
    ("There are 7 giant rats in the grain.", "7 Giant rats"),
    ("2 wolves track anyone who leaves the path.", "2 Wolves"),
    ("An ogre tells 3 goblins to hurry.", "Ogre, 3 Goblins"),
    ("Once a shrine, it now houses 5 troglodytes.", "5 Troglodytes"),
    ("Behind the tapestry stand 2 acolytes.", "2 Acolytes"),
    ("When the water drains, a giant leech is left in the mud.", "Giant leech"),
]
ONLY_MENTIONED = [
    "If the party has defeated the 3 ogres she offers them a bed.",
    "Unless the 6 kobolds were driven off, the rope is cut.",
    "A tapestry depicts two griffons over a burning town.",
    "The fresco shows a knight spearing a red dragon.",
    "Four gargoyles are carved into the lintel.",
    "The hermit warns of a troll under the bridge.",
    "A note mentions 20 bandits camped by the ford.",
    "The reeve pays 50 gp for killing the 2 werewolves.",
    "Three orcs lie dead by the door.",
    "5 dwarves died here when the roof fell.",
    "An ogre once lived in this cave.",
    "Years ago a vampire ruled from this seat.",
    "The prisoner says that 8 gnolls took his sister.",
    "There is bedding enough for 12 goblins.",
    "The 4 hobgoblins have already left.",
    "The banner bears a lion on a red field.",
    "He was bitten by a wererat last spring.",
    "She is afraid of the 2 wights.",
    "Legend has it that a medusa built the maze.",
    "Scratches on the wall were made by an owlbear.",
    "The mosaic on the floor is of 3 harpies.",
    "Two trolls were seen near the bridge last week.",
    "Graffiti boasts that 9 kobolds beat a knight.",
    "The map marks a hydra in the lake.",
]


def titles(text):
    return ", ".join(each.foes.title for each in foes_in_text(text, "1", tuple(SHIPPED)))


@pytest.mark.parametrize(("text", "foes"), PRESENT)
def test_those_who_are_there_get_a_card(text, foes):
    assert titles(text) == foes


@pytest.mark.parametrize("text", ONLY_MENTIONED)
def test_those_only_spoken_of_get_none(text):
    assert titles(text) == ""
