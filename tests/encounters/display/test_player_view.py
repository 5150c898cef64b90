"""A hidden monster's name is in no byte that a player is sent."""

import pytest

from rules.house_rules import PRESETS
from tests.factories import fresh, put
from tests.fights import Tracker

pytestmark = pytest.mark.same_on_any_database

LURKER = "Lurker (AC 3; HD 9; hp 777; Att tentacle (1d4); ML 11)"


@pytest.fixture(params=PRESETS)
def fight(request, gm, hero):
    gm.post("use-preset", preset=request.param)
    fight = Tracker(gm, "3 goblins")
    fight.add(LURKER, hidden="on", side="new")
    gm.edit("edit-side", fight.pk, fight.side("Side 3"), name="Lurker's brood")
    gm.edit("edit-fight", fight.pk, name="Lurker ambush")
    return fight.start()


def everything_sent_to(player, hero, lurker):
    responses = [
        player.get(name) for name in ("table", "fight", "screen", "log", "stream", "house-rules")
    ]
    for creature in (hero, lurker):
        responses += [player.get(name, creature) for name in ("sheet", "gear", "notes", "playing")]
        responses.append(player.get("edit-sheet", creature, "who"))
        responses.append(player.post("hit-points", who=creature.pk, heal="yes"))
        responses.append(player.post("add-condition", who=creature.pk, name="Seen"))
    return "".join(f"{response.headers}{response.text}" for response in responses).lower()


def test_whatever_it_does_and_whatever_is_done_to_it(fight, gm, player, hero):
    lurker, group = fight.creature("Lurker"), fight.group("Lurker")
    for _ in range(7):
        fight.next()
        assert "lurker" not in player.get("fight").text.lower()
    gm.tap("hit-points", who=[lurker.pk, hero.pk], amount=1)
    gm.undo()
    gm.tap("redo", gm.last)
    gm.tap("add-condition", who=lurker.pk, name="Slowed", count=1)
    gm.tap("save", who=[lurker.pk, hero.pk], against="death")
    gm.tap("morale", fight.pk, group, outcome="holds")
    gm.tap("gain", lurker, things="10 gp")
    fight.declare("Ysolde", "melee", "Lurker")
    gm.roll(
        [19, 1], "declare", fight.pk, actors=lurker.pk, action="melee", targets=hero.pk, single="on"
    )
    assert player.said.startswith("Something hits Ysolde")
    fight.next(6)
    fight.remove("Lurker")
    sent = everything_sent_to(player, hero, lurker)
    assert "goblin" in sent
    assert not [word for word in ("lurker", "tentacle", "slowed") if word in sent]


def test_a_secret_does_not_even_make_a_phone_refresh(fight, gm):
    before = fresh(gm.campaign).player_revision
    fight.hurt("Lurker", 5)
    gm.undo()
    fight.add("hidden 2 ghouls")
    Tracker(gm, "troll")
    assert fresh(gm.campaign).player_revision == before


def test_it_is_as_missing_as_a_creature_that_never_was(fight, player):
    lurker, nobody = (player.get("sheet", pk) for pk in (fight.creature("Lurker").pk, 99999))
    assert (lurker.status_code, lurker.text) == (nobody.status_code, nobody.text)


def test_revealed_it_is_seen_without_figures_and_hidden_again_it_leaves_the_log(
    fight, gm, player, hero
):
    lurker = fight.creature("Lurker")
    gm.tap("conceal", fight.pk, who=lurker.pk, hidden="no")
    fight.hurt("Lurker", 600)
    page = player.read("fight")
    assert "Lurker near death" in page
    assert not [figure for figure in ("777", "177", "tentacle", "ML") if figure in page]
    gm.tap("conceal", fight.pk, who=lurker.pk, hidden="yes")
    assert "lurker" not in everything_sent_to(player, hero, lurker)


def test_a_prepared_fight_is_unknown_to_players(gm, player, hero):
    fight = Tracker(gm, LURKER)
    fight.hurt("Lurker", 1)
    assert "lurker" not in everything_sent_to(player, hero, fight.creature("Lurker"))


def test_a_monsters_ac_is_not_in_a_players_log(gm, player, hero):
    fight = Tracker(gm, LURKER).start()
    gm.roll([12], "declare", fight.pk, actors=hero.pk, action="melee", targets=fight.ids("Lurker"))
    assert "against 3 [16]" in gm.said
    assert player.said.strip() == "Ysolde misses Lurker: [12]."


class TestNamesThatGiveItAway:
    @pytest.fixture(params=PRESETS)
    def fight(self, request, gm, hero):
        gm.post("use-preset", preset=request.param)
        put(gm.campaign, side_initiative="round")
        fight = Tracker(gm, "goblin")
        fight.add("Vampire lord hd9", side="new")
        fight.add("3 wolves", side=fight.side("Vampire lord").pk)
        return fight

    def hide(self, fight, name="Vampire lord", hidden="yes"):
        fight.gm.tap("conceal", fight.pk, who=fight.ids(name), hidden=hidden)

    def seen(self, fight, player, hero):
        fight.gm.tap("surprise", fight.pk, unaware=[side.pk for side in fight.roster.sides])
        fight.next(6)
        pages = [player.get(name) for name in ("fight", "screen", "log", "export-log")]
        pages += [fight.gm.get("screen"), player.get("declare", fight.pk, who=hero.pk)]
        assert {page.status_code for page in pages} == {200}
        return "".join(page.text for page in pages).lower()

    @pytest.mark.parametrize("when", ["before the start", "afterwards", "and removed"])
    def test_a_side_named_after_the_hidden_goes_by_those_in_sight(self, fight, player, hero, when):
        if when == "before the start":
            self.hide(fight)
        fight.start()
        self.hide(fight)
        if when == "and removed":
            fight.remove("Vampire lord")
        seen = self.seen(fight, player, hero)
        assert "<h2>wolves</h2>" in seen
        assert "vampire" not in seen

    def test_the_gm_keeps_the_name_and_players_get_it_with_the_reveal(self, fight, gm, player):
        self.hide(fight)
        fight.start()
        assert fight.side("Vampire lord")
        self.hide(fight, hidden="no")
        assert "<h2>Vampire lord</h2>" in player.get("fight").text

    def test_names_that_the_gm_typed_and_lines_already_in_the_log(self, fight, gm, player, hero):
        gm.edit("edit-side", fight.pk, fight.side("Foes"), name="The vampire's servants")
        gm.edit("edit-group", fight.pk, fight.group("Wolves"), name="Wolves of the Vampire")
        fight.start()
        gm.tap("morale", fight.pk, fight.group("Wolves of the Vampire"), outcome="holds")
        assert "Wolves of the Vampire" in player.said
        fight.declare("Wolves of the Vampire", "melee", "Ysolde")
        fight.declare("Ysolde", "melee", "Wolf 1", "Wolf 2")
        self.hide(fight)
        assert "vampire" not in self.seen(fight, player, hero)

    def test_a_name_that_those_in_sight_share_gives_nothing_away(self, fight, gm, player):
        fight.add("hidden Goblin king hd3")
        gm.edit("edit-side", fight.pk, fight.side("Foes"), name="Goblin raiders")
        fight.start()
        assert "Goblin raiders" in player.read("fight")
