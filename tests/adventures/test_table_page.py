import re

from tests.factories import put
from tests.fights import Tracker


def buttons(seat):
    return set(
        re.findall(r'<a class="btn(?: small)?" href="[^"]*">([^<]*)', seat.get("table").text)
    )


def test_a_table_is_offered_only_what_it_plays(gm, player, hero):
    further = {"Grimoire", "The cursed", "The fallen"}
    gm.tap("use-preset", preset="B/X")
    assert not further & (buttons(gm) | buttons(player))
    assert all(name in gm.read("table") for name in further), "They are still in a menu."
    gm.tap("use-preset", preset="Phased")
    gm.edit("infect", hero)
    put(hero, dead=True, hp=0, died_at=0)
    assert further <= buttons(gm)
    assert further & buttons(player) == {"The fallen"}


def test_prepared_fights_fold_away_below_the_one_under_way(gm, hero):
    Tracker(gm, "ogre").start()
    for _ in range(6):
        gm.tap("new-fight")
    in_view, _, folded = gm.get("table").text.partition('<details id="other-fights">')
    assert (in_view.count('class="choice'), folded.count('class="choice')) == (3, 4)
    assert "Under way" in in_view
    assert "4 more to come" in folded
