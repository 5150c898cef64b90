"""Players learn nothing of foes that hide, nor what a name would give away."""

import pytest

from adventures.exploring.foes import read_rows
from adventures.room_foes.printed import foes_in_text
from encounters.bestiary.statblocks import SHIPPED
from encounters.models import Fight
from sheets.models import Creature

pytestmark = pytest.mark.same_on_any_database

FIGURES = "AC 5, HD 4, Att 1 x 1d12"
HALL = (
    "4 goblins wait. A hidden troll waits behind the arras. "
    "2 invisible stalkers (AC 3, HD 8, Att 1 x 4d4) watch unseen."
)
# Those who start hidden are in brackets.
CASES = [
    ("A hidden troll waits behind the arras.", "[Troll]"),
    ("2 concealed kobolds watch the door.", "[2 Kobolds]"),
    ("3 lurking ghouls", "[3 Ghouls]"),
    ("3 ghouls lurk in the niches.", "[3 Ghouls]"),
    ("4 orcs wait in ambush.", "[4 Orcs]"),
    ("4 orcs lie in wait.", "[4 Orcs]"),
    ("2 goblins hide behind the barrels.", "[2 Goblins]"),
    ("A wight is hidden in the urn.", "[Wight]"),
    ("5 pixies, invisible, follow the party.", "[5 Pixies]"),
    ("Hidden in the rafters are 4 stirges.", "[4 Stirges]"),
    ("Behind the curtain lurks an ogre.", "[Ogre]"),
    ("6 bandits camp here. They are hiding among the rocks.", "[6 Bandits]"),
    ("2 orcs and an ogre lurk here.", "[2 Orcs], [Ogre]"),
    ("4 goblins eat, and a troll lurks above.", "4 Goblins, [Troll]"),
    ("The beggar is really a werewolf.", "[Werewolf]"),
    ("A doppelganger posing as the queen sits here.", "[Doppelgänger]"),
    (f"3 bandits disguised as monks ({FIGURES}) pray.", "[3 Bandits]"),
    (f"A doppelganger posing as the queen ({FIGURES}) sits here.", "[Doppelganger]"),
    (f"**Doppelganger posing as the queen**: {FIGURES}", "[Doppelganger]"),
    (f"The queen, really a doppelganger ({FIGURES}), sits here.", "[Doppelganger]"),
    (f"Old Tom (secretly a werewolf): {FIGURES}", "[Old Tom]"),
    (f"Disguised assassin: {FIGURES}", "[Assassin]"),
    (f"2 Orcs (in ambush): {FIGURES}", "[2 Orcs]"),
    (f"3 orcs in ambush: {FIGURES}", "[3 Orcs]"),
    (f"Brother Ott, the traitor: {FIGURES}", "Brother Ott"),
    (f"Lurker in the Well: {FIGURES}", "Lurker in the Well"),
    ("4 goblins guard a hidden door.", "4 Goblins"),
    ("4 goblins guard a chest hidden under straw.", "4 Goblins"),
    ("3 orcs wear hide armour.", "3 Orcs"),
    ("2 ogres make no effort to hide.", "2 Ogres"),
    ("A hidden door opens on 3 zombies.", "3 Zombies"),
    ("Hidden under the bed is a box guarded by 2 skeletons.", "2 Skeletons"),
]


def shown(bands):
    return ", ".join(f"[{foes.title}]" if foes.hidden else foes.title for foes in bands)


def in_a_room(text):
    return shown(each.foes for each in foes_in_text(text, "1", tuple(SHIPPED)))


def seen_by(player):
    return "".join(player.get(page).text for page in ("log", "screen")) + player.read("fight")


def hidden():
    return set(Creature.objects.filter(hidden=True).values_list("name", flat=True))


@pytest.mark.parametrize(("text", "foes"), CASES)
def test_who_starts_hidden_in_a_room_and_among_wanderers(text, foes):
    assert in_a_room(text) == foes
    assert shown(read_rows([text], SHIPPED)) == foes


def test_the_prose_hides_a_stat_line_and_the_read_aloud_does_not():
    line = f"3 Candle Ghouls: {FIGURES}"
    assert in_a_room(f"The ghouls hide under the pews.\n\n{line}") == "[3 Candle Ghouls]"
    assert in_a_room(f"> Ghouls lurk by the altar.\n\n{line}") == "3 Candle Ghouls"


def test_players_see_only_those_in_sight(gm, player, hero, write):
    gm.tap("fight-room", write(HALL))
    assert hidden() == {"Troll", "Stalker"}
    seen = seen_by(player).lower()
    assert "goblins" in seen
    assert not any(word in seen for word in ("troll", "stalker", "invisible"))


def test_the_gm_chooses_who_is_hidden_and_a_second_fight_remembers(gm, hero, write):
    room = write("4 goblins wait. A hidden troll waits.")
    gm.tap("fight-room", room, may_hide=[0, 1], hidden=0)
    assert hidden() == {"Goblin"}
    gm.tap("end-fight", Fight.objects.get())
    gm.tap("fight-room", room)
    assert (hidden(), Creature.objects.filter(hidden=True).count()) == ({"Goblin"}, 8)
