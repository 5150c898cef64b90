import pytest

from spellbooks.models import Casting, Word
from tests.factories import character
from tests.fights import Tracker


@pytest.fixture
def mage(player):
    mage = character(player.member, character_class="magic-user", level=2)
    player.tap("learn-words", mage, words="Darkness, Mind, Water, Free, Fire")
    return mage


def ids(*texts):
    return [Word.objects.filter(text=text).latest("pk").pk for text in texts]


def ready():
    return [
        word.text for word in Word.objects.order_by("pk").filter(memorised=True, crossed_off=False)
    ]


@pytest.fixture
def studied(player, mage):
    player.tap("memorise", mage, word=ids("Darkness", "Mind", "Water", "Free"))
    return mage


def test_w1_a_fighter_has_no_book_until_the_gm_gives_one(gm, player, hero):
    assert "no book" in player.refused("learn-words", hero, words="Fire")
    player.edit("edit-book", hero, given="on")
    player.refused("learn-words", hero, words="Fire")
    gm.edit("edit-book", hero, given="on")
    player.tap("learn-words", hero, words="Fire")


def test_a_rolled_word_already_known_gives_way_to_the_next(gm, player, mage):
    gm.edit("edit-word-list", text="1. Ash\n2. Fire\n3. Salt")
    player.roll([2], "roll-words", mage)
    assert player.said == "Ysolde learns [2] Salt."


def test_w2_no_more_than_2_plus_level(player, mage):
    assert "4 Words at most (2 + level)" in player.refused(
        "memorise", mage, word=ids(*map(str, Word.objects.all()))
    )


def test_w2_t4_once_a_rest_and_the_same_again_in_one_tap(gm, player, studied):
    player.tap("cast", studied, word=ids("Mind"))
    assert "once for each night's rest" in player.refused("memorise", studied, same="yes")
    gm.tap("pass-time", unit="night")
    assert "Same as yesterday" in player.read("magic", studied)
    player.tap("memorise", studied, same="yes")
    assert ready() == ["Darkness", "Mind", "Water", "Free"]


def test_w2_memorising_replaces_what_was_left(gm, player, studied):
    gm.tap("pass-time", unit="night")
    player.tap("memorise", studied, word=ids("Fire"))
    assert ready() == ["Fire"]


def test_w5_the_published_example(player, studied):
    for words, keep, left in [
        (["Water", "Darkness"], "Darkness", ["Darkness", "Mind", "Free"]),
        (["Free", "Mind"], "Mind", ["Darkness", "Mind"]),
        (["Mind", "Darkness"], "Darkness", ["Darkness"]),
        (["Darkness"], "", []),
    ]:
        player.tap("cast", studied, word=ids(*words), keep=keep)
        assert ready() == left


@pytest.mark.parametrize(
    ("words", "rule"),
    [
        (["Darkness", "Mind", "Water", "Free"], "one, two or three Words"),
        (["Fire", "Mind"], "only memorised Words, and Fire"),
    ],
)
def test_w3_a_player_is_refused_and_the_gm_can_override(gm, player, studied, words, rule):
    spell = {"word": ids(*words), "keep": "Mind"}
    assert rule in player.refused("cast", studied, answer="anyway", **spell)
    assert "Do it anyway" in gm.refused("cast", studied, **spell)
    gm.tap("cast", studied, answer="anyway", **spell)
    assert "sets the rule aside" in gm.said


def test_w4_the_word_to_keep_must_be_chosen(player, studied):
    assert "to keep" in player.refused("cast", studied, word=ids("Mind", "Free"))


def test_w6_w7_the_draft_shows_the_guide_and_the_suggestion(player, studied):
    draft = player.read("draft-spell", studied, word=ids("Free", "Mind"))
    assert "Level 2 ? 20 ft range · 5 ft area · 2 targets · 1d6" in draft
    assert "2 Words suggest: 30 ft range · 10 ft area · 3 targets · 2d6" in draft


def test_a_ruling_comes_up_when_anyone_combines_those_words_again(
    gm, player, other_player, studied
):
    player.tap("cast", studied, word=ids("Water", "Darkness"), keep="Water", name="Ink Tide")
    gm.edit("rule-on-spell", Casting.objects.get(), ruling="Blinds swimmers.")
    assert all(part in other_player.read("grimoire") for part in ("Ink Tide", "Blinds swimmers."))
    elf = character(other_player.member, name="Elf", character_class="elf")
    other_player.tap("learn-words", elf, words="darkness, water")
    other_player.tap("memorise", elf, word=ids("Darkness", "Water"))
    assert "Blinds swimmers." in other_player.read(
        "draft-spell", elf, word=ids("Darkness", "Water")
    )


def test_a_monsters_spell_is_seen_but_not_its_name_or_words(gm, player, hero):
    shaman = Tracker(gm, "shaman hd3").start().creature("Shaman")
    gm.edit("edit-book", shaman, given="on")
    gm.tap("learn-words", shaman, words="Rot")
    gm.tap("memorise", shaman, word=ids("Rot"))
    assert "Memorised Words" in gm.read("powers", who=shaman.pk)
    gm.tap("cast", shaman, word=ids("Rot"), at_once="on")
    assert player.said == "Shaman casts a spell."
    assert "Rot" not in player.read("grimoire").partition("Words to roll on")[0] + player.read(
        "log"
    )


def test_w2_the_book_names_the_days_words_and_offers_no_second_choice(gm, player):
    oz = character(player.member, name="Oz", character_class="magic-user")
    player.tap("learn-words", oz, words="Ice, Echo, Feather")
    assert "Memorise these" in player.read("magic", oz)
    chosen = Word.objects.filter(creature=oz).exclude(text="Feather")
    player.tap("memorise", oz, word=[word.pk for word in chosen])
    assert "Memorised for today: Echo, Ice" in player.read("magic", oz)
    assert "Memorise these" not in player.read("magic", oz)
    assert "Memorise these instead" in gm.read("magic", oz)
