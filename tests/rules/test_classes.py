import pytest

from rules import languages
from rules.abilities import ABILITIES
from rules.classes import ANCESTRIES, CLASSES, ClassFeature, KindOfMagic
from rules.classes.ancestries import shipped_ancestry_named
from rules.classes.reading import READERS, read_class, read_experience
from rules.classes.rolls import as_dice, chances, read_rolls
from rules.classes.shipped import CLASS_FIELDS
from rules.dice import parse
from rules.doors_and_searching import force_door, with_everyones
from rules.refusal import Refusal


def scores(**given):
    return {ability: given.get(ability[:3], 10) for ability in ABILITIES}


def test_k1_a_class_is_read_from_its_fields():
    ranger = read_class(
        "ranger",
        CLASS_FIELDS["fighter"]
        | {
            "experience": "2,250 4,500 10,000",
            "attack_and_saves": "Levels 1–2: +1, 12 13 14 15 16\n3 2 10/11/12/13/14",
            "minimums": "con 9 and Wisdom 13",
            "casting": "divine",
            "traits": "Woodwise: never lost: not once",
        },
    )
    assert (ranger.top_level, ranger.xp_for(3), ranger.xp_for(5)) == (4, 4500, None)
    assert [ranger.attack_bonus(level) for level in (1, 2, 3, 9)] == [1, 1, 2, 2]
    assert ranger.saves(3) == (10, 11, 12, 13, 14)
    assert ranger.unmet_minimums(scores(con=9, wis=12)) == {"wisdom": 13}
    assert (ranger.casting, ranger.features) == (KindOfMagic.DIVINE, (ClassFeature.CLEAVING,))
    assert [(t.name, t.line) for t in ranger.traits] == [("Woodwise", "never lost: not once")]


@pytest.mark.parametrize("text", ["500,1000,2000", "500, 1,000, 2,000", "500\n1,000\n2000;"])
def test_k1_xp_is_read_with_commas_of_either_kind(text):
    assert read_experience(text) == (500, 1000, 2000)


@pytest.mark.parametrize(
    ("field", "text", "message"),
    [
        ("experience", "2000, lots", "“lots” won't do"),
        ("experience", "2000, -4000", "“-4000” won't do"),
        ("experience", "2000, 2000", "Level 3 must take more XP than level 2"),
        ("experience", " ".join(map(str, range(1, 37))), "level 36 at most"),
        ("attack_and_saves", "2: +0, 1 2 3 4 5", "first line must be for level 1"),
        ("attack_and_saves", "1: +0, 1 2 3 4", "five saves"),
        ("attack_and_saves", "1: +0, 1 2 3 4 31", "each save 1 to 30"),
        ("attack_and_saves", "1: 0 1 2 3 4 5\n1: 0 1 2 3 4 5", "1 follows 1"),
        ("prime_requisites", "Luck", "“luck” isn't an ability"),
        ("prime_requisites", "STR, DEX, CON", "two prime requisites at most"),
        ("minimums", "CON", "an ability and a score"),
        ("traits", "a" * 41, "a short name and a colon"),
        ("traits", "A: b\n" * 41, "room for 40"),
        ("rolls", "Track", "a short name and a chance"),
        ("rolls", "Track: 35", "“35” isn't a chance"),
        ("rolls", "Track: 10% from 4, 20% from 3", "must rise"),
    ],
)
def test_k1_a_field_that_cant_be_read_says_why(field, text, message):
    with pytest.raises(Refusal, match=message):
        READERS[field](text)


def test_k1_a_named_roll_goes_by_level():
    rolls = read_rolls("Track (secret): 10% from 2, 20%, 50% from level 6")
    odds = [[c.odds for c in chances(rolls, level).values()] for level in (1, 2, 3, 5, 6, 20)]
    assert odds == [[], ["10%"], ["20%"], ["20%"], ["50%"], ["50%"]]
    assert chances(rolls, 2)["track"].secret


@pytest.mark.parametrize(
    ("key", "given", "bonus"),
    [
        *(("fighter", {"str": n}, b) for n, b in [(5, -20), (6, -10), (9, 0), (13, 5), (16, 10)]),
        ("dwarf", {"str": 15}, 5),
        ("cleric", {"wis": 13}, 5),
        ("magic-user", {"int": 18}, 10),
        ("thief", {"dex": 8}, -10),
        ("elf", {"int": 16, "str": 12}, 0),
        ("elf", {"int": 16, "str": 13}, 10),
        ("elf", {"int": 13, "str": 18}, 5),
        ("elf", {"int": 3, "str": 3}, 0),
        ("halfling", {"dex": 3, "str": 13}, 5),
        ("halfling", {"dex": 13, "str": 13}, 10),
    ],
)
def test_k2_the_prime_requisites_give_the_xp_bonus(key, given, bonus):
    assert CLASSES[key].prime_requisites.xp_bonus(scores(**given)) == bonus


def test_k3_languages():
    assert list(map(languages.extra, (3, 12, 13, 15, 16, 17, 18))) == [0, 0, 1, 1, 2, 2, 3]
    spoken = languages.spoken([ANCESTRIES["dwarf"]], "goblin, Ogre")
    assert spoken == ("Common", "Dwarvish", "Gnomish", "Goblin", "Kobold", "Ogre")
    assert not set(spoken) & set(languages.left_to_learn(spoken))


def test_k4_the_traits_of_the_ancestries():
    def figures(name):
        found = ((key, getattr(t, name)) for key, each in ANCESTRIES.items() for t in each.traits)
        return {key: figure for key, figure in found if figure}

    assert figures("dark_sight") == {"dwarf": 60, "elf": 60}
    assert figures("immunities") == {"elf": ("a ghoul's paralysis",)}
    assert (figures("missile_bonus"), figures("ac_against_large")) == (
        {"halfling": 1},
        {"halfling": 2},
    )


@pytest.mark.parametrize(
    ("text", "key"), [("Wood  ELF", "elf"), ("Dwarf", "dwarf"), ("half-elf", None), ("Shelf", None)]
)
def test_x2_an_ancestry_is_known_by_its_last_word(text, key):
    assert shipped_ancestry_named(text) is ANCESTRIES.get(key)


def test_x14_thief_skills():
    def odds(level):
        return [each.odds for each in chances(CLASSES["thief"].rolls, level).values()]

    assert odds(1) == ["87%", "10%", "10%", "20%", "15%", "20%", "2-in-6"]
    assert odds(14) == [*["99%"] * 5, "125%", "5-in-6"]
    assert [parse(as_dice(chance)).mean * 100 for chance in ("36%", "125%")] == [36, 100]


@pytest.mark.parametrize(
    ("origins", "in_6"),
    [
        ([], "111"),
        ([ANCESTRIES["dwarf"]], "212"),
        ([ANCESTRIES["elf"]], "221"),
        ([ANCESTRIES["halfling"]], "211"),
        ([CLASSES["thief"], ANCESTRIES["elf"]], "421"),
    ],
)
def test_e1_the_best_chance_to_listen_or_search_counts(origins, in_6):
    found = with_everyones([roll for each in origins for roll in each.rolls], 7, strength=10)
    searches = [found[name] for name in ("listen", "secret door", "find trap")]
    assert [(each.odds, each.secret) for each in searches] == [(f"{n}-in-6", True) for n in in_6]


def test_e1_forcing_a_door_goes_by_strength():
    assert "".join(force_door(score)[0] for score in (8, 9, 12, 13, 15, 16, 17, 18)) == "12233445"
