"""What potions, scrolls and wands are read to do, and the rules for using them."""

from dataclasses import replace

import pytest

from rules.gear import magic, read_gear_list, reading, secrets, sorts
from rules.gear.magic_items import MAGIC_ITEMS
from rules.gear.things import Gear
from rules.gear.wares import SHIPPED
from rules.refusal import Refusal
from rules.spells import SPELLS, SpellList


def one(typed):
    (thing,) = read_gear_list(typed)
    return thing


def does(typed):
    return magic.magic_of(one(typed), SPELLS)


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        *[("scroll of sleep", "sleep"), ("Scroll: web", "web"), ("scroll w/ sleep", "sleep")],
        *[("spell scroll (fireball)", "fire-ball"), ("2 Sleep Scrolls", "sleep")],
        *[("shield scroll", "shield"), ("scroll of sleep (level 1)", "sleep")],
        *[("cleric scroll of light", "cleric-light"), ("MU scroll - light", "light")],
        *[("scroll of purify food and water", "purify-food-and-water"), ("Scroll, web", "web")],
        ("scroll of protection from undead", "scroll-of-protection-from-undead"),
        ("wand of magic missiles (7 charges)", "magic-missile"),
        *[("WAND OF FIREBALLS [5]", "wand-of-fire-balls"), ("wand of fear (2)", "wand-of-fear")],
        *[("potion of speed", "potion-of-speed"), ("3 healing potions", "potion-of-healing")],
        *[("Potion, Healing", "potion-of-healing"), ("staff of healing", "staff-of-healing")],
        *[("oak staff", ""), ("scroll case", ""), ("antidote", ""), ("sword of light", "")],
    ],
)
def test_m5_a_name_says_what_a_thing_does(typed, key):
    (read,) = reading.read(typed)
    assert (read.gear.spell, read.gear.effects, read.doubt) == (key, None, "")


def test_m5_each_shipped_thing_is_read_as_itself():
    for key, item in MAGIC_ITEMS.items():
        assert {one(f"{item.form} of {name}").spell for name in item.names} == {key}


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("potion of healing (2d4+2)", "heals 2d4+2"),
        ("healing herbs", "heals 1d6+1"),
        ("potion of cure serious wounds", "heals 2d6+2"),
        ("potion of speed", "Hasted for 1d6+6 turns"),
        ("wand of fire balls", "6d6 fire damage, save against Wands for half"),
        ("wand of fire balls (8d6)", "8d6 fire damage, save against Wands for half"),
        ("wand of magic missiles", "3 hits of 1d6+1 damage"),
        ("scroll of darkness", "casts Darkness"),
    ],
)
def test_m3_it_is_said_in_the_one_vocabulary(typed, said):
    assert magic.in_words(one(typed), does(typed)) == said


@pytest.mark.parametrize(
    ("typed", "doubt"),
    [
        ("scroll of light", "a magic-user's"),
        ("scroll of slep", "Did you mean Sleep?"),
        ("potion of glowing", "isn't known"),
        ("potion of extra-healing", "Taken to heal 1d6+1"),
        ("rod of sleep (3 charges)", "as the spell Sleep"),
        ("wand of cold", "never run out"),
        ("scroll: sleep, shield", "not as a spell"),
    ],
)
def test_m5_a_guess_is_marked(typed, doubt):
    assert doubt in reading.read(typed)[-1].doubt


@pytest.mark.parametrize(
    "typed",
    [
        *["scroll: sleep, web", "scroll (sleep, web)", "scroll of sleep and web"],
        *["scroll of 2 spells (sleep & web)", "2 scrolls (sleep, web)", "scroll of sleep, web"],
    ],
)
def test_m5_several_spells_are_a_scroll_each(typed):
    things = read_gear_list(f"{typed}, rope")
    assert [(each.spell, each.quantity) for each in things] == [("sleep", 1), ("web", 1), ("", 1)]


def test_m5_a_count_belongs_to_its_own_spell():
    assert [each.quantity for each in read_gear_list("scroll (sleep x2, web)")] == [2, 1]


@pytest.mark.parametrize(
    "typed", ["scroll (sleep, web) 300 gp", "scroll (sleep, web) x2", "3 scrolls: sleep, web"]
)
def test_m5_a_figure_for_several_spells_is_refused(typed):
    with pytest.raises(Refusal, match="Write each scroll by itself"):
        read_gear_list(typed)


def test_m5_a_campaigns_own_spell_is_found():
    own = replace(SPELLS.by_key["web"], key="own-tar", name="Tar")
    own = replace(own, uses=(replace(own.uses[0], name="Tar"),))
    (scroll,) = read_gear_list("scroll of tar", SHIPPED.amended([], SpellList([own])))
    assert scroll.spell == "own-tar"


def test_m5_a_wands_save_is_against_wands_and_a_scrolls_is_the_spells():
    saves = [does(f"{form} of hold person").uses[0].effects.save for form in ("wand", "scroll")]
    assert saves == ["wands", "spells"]


@pytest.mark.parametrize(
    ("typed", "reader", "level"),
    [
        *[("scroll of fireball", 1, 5), ("scroll of fireball", 8, 8), ("scroll of sleep", 1, 1)],
        *[("scroll of raise dead", 2, 7), ("wand of sleep", 9, 6)],
    ],
)
def test_m5_the_level_that_it_works_at(typed, reader, level):
    assert magic.level_of(one(typed), does(typed), reader) == level
    assert magic.level_of(replace(one(typed), cast_at=3), does(typed), reader) == 3


def test_m5_only_a_clerics_scroll_is_reversed_as_it_is_read():
    def ways_round(typed):
        return {use.is_reversed for use in does(typed).uses}

    assert ways_round("scroll of darkness") == {True}
    assert ways_round("cleric scroll of light") == {True, False}


@pytest.mark.parametrize(
    ("typed", "user", "is_theirs"),
    [
        *[("wand of fear", {}, False), ("wand of fear", {"arcane": True}, True)],
        ("scroll of bless", {"arcane": True}, False),
        ("scroll of bless", {"divine": True}, True),
        ("scroll of web", {"thiefs_level": 9}, False),
        ("scroll of web", {"thiefs_level": 10}, True),
        ("scroll of protection from magic", {}, True),
    ],
)
def test_m5_who_may_use_it(typed, user, is_theirs):
    advice = magic.advice(one(typed), does(typed), **{"arcane": False, "divine": False} | user)
    assert (not advice) == is_theirs


def test_m5_a_bare_name_is_only_offered_and_can_be_told_to_do_nothing():
    stored = Gear("Scroll of Sleep", purpose="scroll")
    assert magic.magic_of(stored, SPELLS).is_offered
    assert not does("scroll of sleep").is_offered
    assert magic.magic_of(sorts.change(one("scroll of sleep"), "gear"), SPELLS) is None


@pytest.mark.parametrize(
    "typed", ["potion of healing (2d4+2)", "wand of cold (3 charges)", "scroll of darkness"]
)
def test_g5_magic_is_hidden_and_comes_back_whole(typed):
    looks, truth = secrets.disguise(one(typed))
    assert magic.magic_of(looks, SPELLS) is None
    assert secrets.reveal(looks, truth) == one(typed)
