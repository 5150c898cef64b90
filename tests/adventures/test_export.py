from adventures.models import Room
from adventures.models.exploring import Wanderer
from encounters.models import Fight
from sheets.models import Creature
from tests.adventures.pictures.factories import PictureFactory
from tests.adventures.treasure.hoarding import take
from tests.campaigns.exports.carrying import assert_same, exported, imported
from tests.factories import put


def end_the_fight(gm):
    gm.tap("end-fight", Fight.objects.get(state="running"))


def test_a_played_adventure_comes_back_the_same(gm, hero):
    put(gm.campaign, watches={"dungeon": [2, 0]})  # Only the wanderer that is called for.
    gm.tap("add-sample-dungeon")
    chapel = Room.objects.get(key="4")
    PictureFactory(adventure=chapel.adventure)
    gm.tap("fight-room", chapel)
    gm.tap("kill", who=Creature.objects.filter(kind="monster").first().pk)
    end_the_fight(gm)
    take(gm, chapel)
    gm.roll([7, 3, 3, 4, 4, 3, 4], "call-wanderer")
    gm.tap("fight-wanderer", Wanderer.objects.get())
    end_the_fight(gm)
    gm.tap("end-night")

    original = exported(gm)
    copy = imported(gm, original)
    assert_same(original, exported(copy))
    page = copy.read("adventure")
    assert page.startswith("4. Chapel of Low Water")
    assert all(told in page for told in ("1 slain", "Taken: 340 sp", "154 gp and 25 XP of foes"))
    assert Wanderer.everything.get(campaign=copy.campaign).fight.campaign == copy.campaign
