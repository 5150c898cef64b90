"""Whichever way a spell is cast, a fight treats it alike."""

import pytest

from spellbooks.models import Casting
from tests.factories import character, put
from tests.fights import Tracker
from tests.spellbooks.casting import buttons, memorise, ready
from tests.word_spells import word

pytestmark = pytest.mark.same_on_any_database

DART = {"amount": "1d6+1", "most": "1"}
# The faces that each way rolls as a spell goes off or is lost.
OWN_DICE = {"words": [], "slots": [], "dice": [4]}


def teach(gm, caster, way, names="magic missile"):
    """Returns what a page would send to cast the last of them."""
    gm.edit("edit-book", caster, given="on", way=way)
    if way == "words":
        return {"word": word(caster, f"Dart{caster.pk}", DART)}
    gm.tap("list-spells", caster, way=way, names=names)
    if way == "slots":
        memorise(gm, caster, "Magic Missile")
    return dict(buttons(gm, caster))["Magic Missile"]


def fight_with(gm, player, sequence="phases"):
    put(gm.campaign, sequence=sequence)
    mage = character(player.member, character_class="magic-user", hp=20, max_hp=20)
    return mage, Tracker(gm, "shaman hd1 hp20")


@pytest.mark.parametrize("way", OWN_DICE)
def test_p12_an_interrupted_spell_costs_as_much_as_one_that_is_cast(gm, player, way):
    mage, fight = fight_with(gm, player)
    spell = teach(gm, mage, way)
    fight.start(6, 1)
    player.tap("cast", mage, **spell, at=fight.ids("Shaman")[0])
    fight.go_to("Melee")
    fight.hurt("Ysolde", 1)
    fight.next()
    fight.do(1, *OWN_DICE[way])
    assert (Casting.objects.get().state, ready(mage), fight.hp("Shaman")) == ("lost", {}, [20])


@pytest.mark.parametrize(
    ("way", "rival"), [("words", "slots"), ("slots", "dice"), ("dice", "words")]
)
def test_d3_any_way_duels_any_other(gm, player, way, rival):
    mage, fight = fight_with(gm, player)
    spell = teach(gm, mage, way)
    teach(gm, fight.creature("Shaman"), rival)
    fight.start(6, 1)
    player.tap("cast", mage, **spell, at=fight.ids("Shaman")[0])
    fight.declare("Shaman", "counter")
    fight.go_to("Magic")
    fight.resolve(6, 1, 3, *OWN_DICE[way], 2)
    assert (fight.hp("Shaman"), fight.conditions("Shaman")) == ([17], ["No spellcasting"])


@pytest.mark.parametrize("sequence", ["phases", "sides", "turns"])
@pytest.mark.parametrize(("names", "round_"), [("magic missile", 1), ("shield, magic missile", 2)])
def test_m4_a_spell_from_the_book_goes_off_a_round_later(gm, player, sequence, names, round_):
    mage, fight = fight_with(gm, player, sequence)
    spell = teach(gm, mage, "dice", names)
    fight.start()
    player.tap("cast", mage, **spell, at=fight.ids("Shaman")[0])
    for _ in range(20):
        if "spell" in [line.kind for line in fight.lines]:
            break
        fight.next()
    assert fight.at[0] == round_
