import pytest

from adventures.reading import foes_named_in, read_room
from adventures.reading.found import Comment, Prose, ReadAloud, TableLine
from encounters.bestiary.statblocks import SHIPPED
from rules.monster_attacks import write_attacks
from tests.adventures.reading.cases import stat_lines

pytestmark = pytest.mark.same_on_any_database


def test_typed_text_needs_no_blank_lines():
    text = "> It is dark.\n[[Omens]]\n### Altar\n- a cup\n  - wine\n4 goblins hd1 ac7\nThey sing."
    *blocks, goblins, last = read_room(text)
    assert blocks == [
        ReadAloud("It is dark."),
        TableLine("[[Omens]]", "Omens"),
        Prose("### Altar"),
        Prose("- a cup\n  - wine"),
    ]
    assert (goblins.foes.title, goblins.foes.block.ac, last) == (
        "4 Goblins",
        12,
        Prose("They sing."),
    )


@pytest.mark.parametrize(
    ("text", "foes"),
    [
        ("Behind the altar crouch four ghouls (AC 6, HD 2).", ["4 Ghouls"]),
        ("An ogre sleeps here (AC 5, HD 4+1).", ["Ogre"]),
        ("4 orcs with a net (AC 6, HD 1) wait.", ["4 Orcs"]),
        ("Grukk the Fat (F3, AC 5, hp 12, D 1-8) snores.", ["Grukk the Fat"]),
        ("Four skeletons rise.\nAC 7, HD 1, ML 12", ["4 Skeletons"]),
        ("Six orcs play dice.\n\nOrcs: AC 6, HD 1, ML 8", ["6 Orcs"]),
        ("Orc: AC 6, HD 1, ML 8. Wolf: AC 7, HD 2+2, ML 8.", ["Orc", "Wolf"]),
        ("The Thing in the Well: AC 5, HD 2", ["The Thing in the Well"]),
        ("Lurker in the Well: AC 6 [13], HD 5, hp 24", ["Lurker in the Well"]),
        ("Thing from Below the Stair: AC 6, HD 5", ["Thing from Below the Stair"]),
        ("Old woman in grey: AC 6, HD 5", ["Old woman in grey"]),
        ("The ogre sleeps in the corner: AC 5, HD 4", ["Ogre"]),
        ("Six tomb guards sleep here (AC 5, HD 1).", ["6 Tomb guards"]),
        ("Two ogres guard the door (AC 5, HD 4).", ["2 Ogres"]),
        ("A guard dog (AC 7, HD 2) barks.", ["Guard dog"]),
        ("Two huge, hairy spiders (AC 6, HD 1) drop.", ["2 Hairy spiders"]),
        ("Eight hungry **stirges** (AC 7, HD 1) roost.", ["8 Stirges"]),
        ("The Bat King sleeps among them (AC 5, HD 2).", ["Bat King"]),
        ("**Goblins (hp 3, 4, 5):** AC 6 [13], HD 1-1", ["3 Goblins"]),
        ("Ann (T2): AC 13, #At 1 dagger, Dam 1d4, ML 8", ["Ann"]),
        ("Grey Mould: AC always hit, HD 2*, ML 12", ["Grey Mould"]),
        ("> [!danger] 3 Wreckers\n> AC 7 [12], HD 1", ["3 Wreckers"]),
        ("### The Door\nAC 2, HD 6, ML 12", ["The Door"]),
        ("Two dozen rats (AC 7, HD 1) swarm.", ["24 Rats"]),
        ("**Sgt. Pike:** AC 4, HD 2", ["Sgt. Pike"]),
        ("**Ambush!**\n**3 Bandits** wait here.\nAC 6, HD 1", ["3 Bandits"]),
        ("Falling bell: attacks as HD 3, THAC0 17, 2d6 damage", []),
        ("Door: AC 5, 20 hp, takes 1d6 damage from fire", []),
        ("Dice rattle (2 orcs: AC 6, HD 1).", ["2 Orcs"]),
        ("An ogre (stats: AC 5, HD 4) snores.", ["Ogre"]),
        ("Guards (4) – AC 5, HD 1, hp 5 each", ["4 Guards"]),
        ("### Goblin\n- **AC** 6 [13]\n- **HD** 1-1\n- **ML** 7", ["Goblin"]),
        (
            "| Foe | No. | AC | HD |\n|-|-|-|-|\n| Orc | 3 | 6 | 1 |\n| Elf | 1 | 5 | 1 |",
            ["3 Orcs", "Elf"],
        ),
        ("The door has AC 5 and 20 hp. It falls as a 2 HD monster.", []),
        ("The rope (AC 11, 2 hp) can be cut.", []),
        ("Lose 1d4 HP and take 2 STR damage.", []),
    ],
)
def test_who_has_figures(text, foes):
    assert [line.foes.title for line in stat_lines(text)] == foes


def test_only_a_quote_callout_is_read_aloud():
    text = "> [!warning]- Mind the step\n> It is wet.\n\n> [!quote]\n> Water drips."
    assert read_room(text) == (Prose("**Mind the step**\nIt is wet."), ReadAloud("Water drips."))


@pytest.mark.parametrize("marks", ["%% {} %%", "<!-- {} -->", "%%\n{}\n%%"])
def test_what_a_comment_tells_of_is_not_in_the_room(marks):
    comment = marks.format("50% chance of 2 rats: AC 7, HD 1")
    assert read_room(f"> Sacks.{comment}\n\nDust.") == (
        ReadAloud("Sacks."),
        Comment("(50% chance of 2 rats: AC 7, HD 1)"),
        Prose("Dust."),
    )


@pytest.mark.parametrize(
    "why", ["for strength", "due to Strength", "(Str)", "(includes strength bonus)"]
)
def test_the_reason_for_a_bonus_is_a_note(why):
    (orc,) = read_room(f"Orc: AC 14, HD 2, #At 1 longsword, Dam 1d8+1 {why}, ML 8")
    assert write_attacks(orc.foes.block.attacks) == "longsword 1d8+1"
    assert orc.foes.block.special.lower() == f"damage 1d8+1 ({why.strip('()').lower()})"


def test_a_sentence_keeps_its_figures():
    text = "Two rats (AC 7, HD 1) and a cat (AC 6, HD 1) fight."
    prose, *lines = read_room(text)
    assert prose == Prose(text)
    assert [(line.name, line.count, line.is_in_a_sentence) for line in lines] == [
        ("rats", 2, True),
        ("cat", None, True),
    ]


def test_printed_hit_points_and_xp_come_through():
    text = "3 Orcs: AC 14, HD 1, #At 1 spear,\nDam 1d6, XP 25 ea.\nHP 4 ☐☐☐☐ 2 ☐☐\n1 ☐"
    (orcs,) = read_room(text)
    assert (orcs.foes.block.hp, orcs.foes.block.xp, orcs.text) == ((4, 2, 1), 25, text)


def test_a_monster_takes_its_own_trait_and_not_the_trap_below():
    (ghoul,) = stat_lines(
        "Ghoul: AC 6, HD 2*, Att 2 × claw (1d3 + paralysis), ML 9\n"
        "- **Paralysis:** For 3 turns (save versus paralysis).\n"
        "- **Needle:** Save versus poison or die."
    )
    (attack,) = ghoul.foes.block.special_attacks
    assert (attack.name, attack.effects.lasts) == ("Paralysis", "3 turns")


def test_what_follows_the_figures_is_still_prose():
    orc, purse = read_room("Orc: AC 6, HD 1, ML 8. He has a purse of 30 gp.")
    assert (orc.text, purse) == ("Orc: AC 6, HD 1, ML 8.", Prose("He has a purse of 30 gp."))


def test_cairn_figures_become_armour_hit_dice_and_a_choice_of_attacks():
    (horror,) = stat_lines("Horror: 9 HP, 2 Armor, 16 STR, 11 DEX, 4 WIL, bite (d10), acid (d8)")
    block = horror.foes.block
    assert (block.ac, str(block.hit_dice), block.hp) == (14, "2", (9,))
    assert [[attack.damage for attack in routine] for routine in block.attacks] == [
        ["1d10"],
        ["1d8"],
    ]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Cultist: AC 9, HD 1", "descending or ascending"),
        ("500 rats: AC 7, HD 1", "1 to 200"),
        ("3d0 rats: AC 7, HD 1", "at least one side"),
    ],
)
def test_figures_that_cannot_be_read_say_why(text, problem):
    (line,) = read_room(text)
    assert line.foes is None
    assert problem in line.problem


@pytest.mark.parametrize(
    ("text", "foes"),
    [
        ("2d4 giant rats", ["2d4 Giant rats"]),
        ("three skeletons", ["3 Skeletons"]),
        ("Slate kobolds | 2d4", ["2d4 Slate kobolds"]),
        ("Bandits (2d4)", ["2d4 Bandits"]),
        ("Rat, Giant (1d8)", ["1d8 Giant rats"]),
        ("1d6 [[Goblin]]s and an ogre", ["1d6 Goblins", "Ogre"]),
        ("1d6 goblin archers", ["1d6 Goblin archers"]),
        ("Goblins", ["2d4 Goblins"]),
        ("1d4 Reivers: AC 13, HD 1, Dam 1d6", ["1d4 Reivers"]),
        ("Reiver | 1d6 | AC 6, HD 1", ["1d6 Reivers"]),
        ("2 goblins hide behind the door", ["2 Goblins"]),
        ("A goblin hides here", ["Goblin"]),
        ("3 goblin hides", []),
        ("3 turns until goblins come", []),
        ("2 goblets, 3 goblin skulls and a skeleton key", []),
        ("A dead ghoul", []),
        ("The goblins of room 5 come", []),
        ("900 goblins", []),
    ],
)
def test_foes_named_in_a_row(text, foes):
    assert [each.title for each in foes_named_in(text, SHIPPED)] == foes


def test_a_longer_name_takes_the_figures_of_the_one_it_ends_in():
    (foes,) = foes_named_in("5 brine goblins (hp 1, 2, 3, 4, 5) dragging a sledge", SHIPPED)
    goblin = next(block for block in SHIPPED if block.name == "Goblin")
    assert (foes.title, foes.block.name) == ("5 Brine goblins", "Brine goblin")
    assert (foes.block.attacks, foes.block.hp) == (goblin.attacks, (1, 2, 3, 4, 5))


def test_printed_figures_win_over_the_bestiary():
    (foes,) = foes_named_in("2 goblins (AC 2, HD 5)", SHIPPED)
    assert (foes.block.ac, foes.from_bestiary) == (17, False)
