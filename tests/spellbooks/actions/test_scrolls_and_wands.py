import pytest

from rules.gear.magic_items import MAGIC_ITEMS
from sheets.models import Effect, Item
from spellbooks.models import Casting, Ruling, Spell
from tests.campaigns.exports.carrying import assert_same, exported, imported
from tests.factories import ItemFactory, character, fresh, put
from tests.fights import Tracker
from tests.seat import fields
from tests.spellbooks.casting import caster_of

pytestmark = pytest.mark.same_on_any_database


@pytest.fixture
def mage(gm, player):
    put(gm.campaign, arcane_casting="slots")
    return character(player.member, character_class="magic-user", hp=8)


def gain(seat, who, things, **more):
    seat.tap("gain", who, things=things, **more)
    return Item.objects.latest("pk")


def aimed(seat, who, item, *targets):
    form = fields(seat.get("aim-spell", who, way="item", item=item.pk))
    return form | {"at": ",".join(map(str, targets))}


def declare(seat, who, item, *targets):
    seat.tap("cast", who, **aimed(seat, who, item, *targets))


def test_m5_a_scroll_casts_its_spell_once_and_costs_no_slot(gm, player, mage):
    scroll = gain(player, mage, "scroll of shield")
    form = aimed(player, mage, scroll)
    player.tap("cast", mage, **form)
    assert player.said.startswith("Ysolde casts Shield from Scroll of shield (0 left).")
    assert (Effect.objects.get().least_ac, caster_of(mage).book.pk) == (15, None)
    assert "none left" in player.refused("cast", mage, **form)
    player.undo()
    assert (Effect.objects.count(), fresh(scroll).quantity) == (0, 1)


def test_m5_a_wand_casts_once_a_charge_and_is_saved_against_as_one(gm, player, mage):
    wand = gain(player, mage, "wand of fire balls (2 charges)")
    fight = Tracker(gm, "ogre").start(6, 1)
    before = fight.hp("Ogre")[0]
    declare(gm, mage, wand, *fight.ids("Ogre"))
    assert fresh(wand).charges == 2
    fight.go_to("Magic")
    fight.do(*[1] * 6, 20)
    assert "Wands" in gm.said
    assert (before - fight.hp("Ogre")[0], fresh(wand).charges) == (3, 1)


def test_m5_every_shipped_thing_is_used_and_undone(gm, mage):
    friend = character(gm.member, name="Fenn", hp=1)
    for key, shipped in MAGIC_ITEMS.items():
        purpose = "" if shipped.form == "staff" else shipped.form
        item = ItemFactory(owner=mage, spell=key, charges=1, purpose=purpose)
        if shipped.form == "potion":
            gm.tap("use-item", item, at=friend.pk)
        else:
            gm.tap("cast", mage, way="item", item=item.pk, at=friend.pk)
        assert fresh(item).charges == 0, key
        gm.undo()
    assert (fresh(friend).hp, Effect.objects.count()) == (1, 0)


@pytest.mark.parametrize(
    ("thing", "state"), [("scroll of sleep", "lost"), ("wand of sleep (1 charge)", "begun")]
)
def test_m5_a_blow_loses_a_scroll_but_not_a_wand(gm, player, mage, thing, state):
    item = gain(player, mage, thing)
    fight = Tracker(gm, "orc").start(6, 1)
    declare(player, mage, item, *fight.ids("Orc"))
    fight.go_to("Missiles")
    fight.do(seat=player)
    fight.hurt("Ysolde", 1)
    fight.go_to("Magic")
    if fight.lines[0].kind == "concentrate":
        fight.do(1)
    assert Casting.objects.get().state == state
    assert 0 in (fresh(item).quantity, fresh(item).charges)


@pytest.mark.parametrize(("thing", "can_be"), [("scroll of web", True), ("wand of web", False)])
def test_m5_only_a_scroll_can_be_countered(gm, player, mage, thing, can_be):
    fight = Tracker(gm, "orc").start(1, 6)
    orc = fight.creature("Orc")
    declare(gm, orc, gain(gm, orc, thing), mage.pk)
    fight.go_to("Missiles")
    fight.do()
    page = player.read("fight")
    assert ("Counter Orc" in page) == can_be
    assert "web" not in page.lower()


def test_m5_a_monsters_wand_is_the_gms_secret(gm, player, mage):
    fight = Tracker(gm, "orc").start(1, 6)
    orc = fight.creature("Orc")
    wand = gain(gm, orc, "wand of negation (4 charges)")
    assert f"item={wand.pk}" in gm.get("powers", who=orc.pk).text
    player.refused("cast", mage, way="item", item=wand.pk, status=409)
    gm.tap("cast", orc, **aimed(gm, orc, wand, mage.pk), at_once="on")
    assert player.said.startswith("Orc casts a spell. Ysolde:")
    assert "from Wand of negation (3 left)" in gm.said


@pytest.mark.parametrize(
    ("route", "data"),
    [("hand-over", {"to": "stash", "quantity": 1}), ("drop-item", {}), ("use-item", {})],
)
def test_m5_a_spell_is_called_off_if_its_scroll_goes(gm, player, mage, route, data):
    scroll = gain(player, mage, "scroll of shield")
    Tracker(gm, "orc").start()
    assert player.url("magic-items", mage) in player.get("fight").text
    declare(player, mage, scroll)
    player.tap(route, scroll, **data)
    assert player.said.endswith("so Shield is called off.")
    assert not Casting.objects.exists()
    player.undo()
    assert Casting.objects.get().item == scroll


def test_m5_the_stash_is_within_reach_only_outside_a_fight(gm, player, mage):
    player.tap("stash-gain", things="2 scrolls of shield")
    scroll = Item.objects.get()
    assert "Ysolde casts it" in player.read("ask-to-use", scroll)
    declare(player, mage, scroll)
    Tracker(gm, "orc").start()
    assert "in the stash" in player.refused("cast", mage, **aimed(player, mage, scroll))
    assert fresh(scroll).quantity == 1


def test_m3_the_gm_changes_what_a_wand_does_this_once(gm, mage):
    wand = gain(gm, mage, "wand of cold (2 charges)")
    form = fields(gm.get("cast-as-ruled", mage, way="item", item=wand.pk))
    gm.tap("cast-as-ruled", mage, **form | {"amount": "3", "save": "", "targets": mage.pk})
    assert (fresh(mage).hp, fresh(wand).charges, Ruling.objects.count()) == (5, 1, 0)


def test_m5_a_fighter_is_advised_and_not_stopped(player, hero):
    declare(player, hero, gain(player, hero, "wand of trap detection"))
    assert "By the book, this is for arcane casters." in player.said
    assert Item.objects.get().quantity == 1


def test_m5_a_stored_scroll_is_offered_its_spell_and_can_simply_be_used(gm, player, mage):
    scroll = ItemFactory(owner=mage, name="Scroll of Sleep", purpose="scroll", quantity=2)
    assert "Guessed from its name: Casts Sleep" in player.read("ask-to-use", scroll)
    player.tap("use-item", scroll, plain="yes")
    assert player.said == "Ysolde uses one: Scroll of Sleep (1 left)."
    fight = Tracker(gm, "orc").start(6, 1)
    declare(player, mage, scroll, *fight.ids("Orc"))
    fight.go_to("Magic")
    assert fight.lines[0].needs_a_decision
    gm.edit("release-spell", fight.pk, Casting.objects.get())
    assert fight.conditions("Orc") == ["Asleep"]


def test_g5_the_gm_aims_what_an_unidentified_wand_truly_does(gm, player, mage):
    wand = gain(gm, mage, "wand of cold (3 charges)", unidentified="on")
    fight = Tracker(gm, "orc").start(6, 1)
    declare(player, mage, wand, *fight.ids("Orc"))
    assert "Truly: Wand of cold (3 charges). 6d6 cold damage" in gm.said
    assert "It is aimed at Orc" in gm.said
    fight.go_to("Magic")
    seen = player.read("fight") + player.read("magic", mage) + player.read("log")
    assert "cold" not in seen.lower()
    assert "6d6" not in seen
    gm.edit("release-spell", fight.pk, Casting.objects.get(), targets=fight.ids("Orc"))
    assert (fresh(wand).gm_name, Ruling.objects.count()) == ("Wand of cold (2 charges)", 0)
    assert "6d6" not in player.read("grimoire")


def test_m5_an_export_keeps_what_things_do_and_a_spell_under_way(gm, player, mage):
    scroll = gain(player, mage, "potion of healing (2d4+2), scroll of darkness")
    Tracker(gm, "orc").start()
    declare(player, mage, scroll)
    original = exported(gm)
    copy = imported(gm, original)
    assert_same(original, exported(copy))
    assert Casting.objects.get(campaign=copy.campaign).item.gear == scroll.gear


class TestCopying:
    def test_m5_it_takes_a_tap_spends_the_scroll_and_undoes(self, player, mage):
        scroll = gain(player, mage, "scroll of web")
        for page in (player.get("magic", mage), player.get("edit-item", scroll)):
            assert player.url("copy-scroll", scroll) in page.text
        player.tap("copy-scroll", scroll)
        assert (Spell.objects.get().key, fresh(scroll).quantity) == ("web", 0)
        player.undo()
        assert (Spell.objects.count(), fresh(scroll).quantity) == (0, 1)

    @pytest.mark.parametrize(
        ("thing", "why"),
        [
            ("scroll of web", "already has Web"),
            ("scroll of bless", "a cleric's spell"),
            ("scroll of protection from magic", "isn't known to be a scroll of a spell"),
            ("wand of sleep", "isn't known to be a scroll of a spell"),
        ],
    )
    def test_m5_a_refusal_keeps_the_scroll(self, player, mage, thing, why):
        player.tap("copy-scroll", gain(player, mage, "Scroll: web"))
        assert why in player.refused("copy-scroll", gain(player, mage, thing))

    def test_m5_it_takes_a_book_of_spells_and_a_quiet_moment(self, gm, player, mage):
        fighter = character(player.member, name="Hask")
        his, hers = gain(player, fighter, "scroll of web"), gain(player, mage, "scroll of web")
        assert "Copy into" not in player.read("edit-item", his)
        assert "no spellbook" in player.refused("copy-scroll", his)
        put(gm.campaign, arcane_casting="words")
        assert "holds Words" in player.refused("copy-scroll", hers)
        Tracker(gm, "orc").start()
        assert "in a fight" in player.refused("copy-scroll", hers)
