"""Many blocks in one text, for the bestiary and for the tracker."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from encounters.bestiary.statblocks import (
    SHIPPED,
    Question,
    read_block,
    read_many_foes,
    split_blocks,
)
from rules.monster_attacks import write_attacks
from rules.refusal import Refusal
from tests.encounters.bestiary.test_statblocks import CASES, READABLE

BLOCKS = [case["text"] for case in READABLE]
CHAPTER = """# Monsters

## Bears
They are all large.

### Moss Bear
*Eats berries*

**Armor Class**: 6 [13]

**Hit Dice**: 4

* **Hug**: 2d8 more.
* **Leader:** AC 4 [15], HD 6.

### Cellar Bear
#### Stats
Armour Class
5 [14]
Hit Dice
7

### Paper Bear
AC 5, Att bite (1d4), ML 7

## Birds
They fly.
"""


def figures(block):
    return replace(block, special="", source="", leftovers=())


def read(text):
    return [entry.read().block for entry in split_blocks(text)]


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from(BLOCKS), min_size=1, max_size=5), st.sampled_from(["\n", "\r\n\r\n"])
)
def test_blocks_read_together_as_they_do_apart(blocks, gap):
    together = read(gap.join(block.strip() for block in blocks))
    assert list(map(figures, together)) == [figures(read_block(block)) for block in blocks]


def test_a_chapter_gives_each_monster_its_name_line_and_notes():
    moss, cellar, paper = split_blocks(CHAPTER)
    assert [(e.title, e.place) for e in (moss, cellar, paper)] == [
        ("Moss Bear", "line 6"),
        ("Cellar Bear", "line 16"),
        ("Paper Bear", "line 23"),
    ]
    assert moss.read().block.special == "Eats berries\nHug: 2d8 more.\nLeader: AC 4 [15], HD 6."
    assert cellar.read().block.ac == 14
    assert "Birds" not in paper.source
    with pytest.raises(Refusal, match="no Hit Dice"):
        paper.read()


def test_blocks_within_a_rooms_sentence():
    text = (
        "12. CRYPT. Behind the altar crouch four ghouls (AC 6; HD 2*) and an ogre (AC 5; HD 4+1)."
    )
    readings = [entry.read() for entry in split_blocks(text)]
    assert [(str(r.count), r.block.name) for r in readings] == [("4", "ghouls"), ("1", "ogre")]


def test_an_age_table_is_no_second_monster():
    table = "\n".join(["Age Table", "Hit Dice", *["8", "9", "10", "11"], "Attack Bonus", "+8"])
    (drake,) = read(f"Drake\nAC 3\nHD 9\nML 9\n\n{'It grows with age. ' * 400}\n\n{table}")
    assert (str(drake.hit_dice), drake.attack_bonus) == ("9", None)
    assert drake.special.endswith("+8")


@pytest.mark.parametrize(
    "table",
    [
        "| Monster | AC | HD | Dmg | ML |\n|--|--|--|--|--|\n| **Fen imp** | 2 | 1-1 | 1-6 | 7 |\n"
        "| Trader | 9 | 1 | 2-8 | 8 |",
        "Monster\tAC\tHD\tDmg\tML\nFen imp\t2\t1-1\t1-6\t7\nTrader\t9\t1\t2-8\t8",
        "Monster   AC  HD   Dmg  ML\nFen imp   2   1-1  1-6  7\nTrader    9   1    2-8  8",
        "Die Monster No. AC HD Dmg ML\n1 Fen imp 1-8 2 1-1 1-6 7\n2 Trader 1-4 9 1 2-8 8",
    ],
)
def test_a_table_with_a_monster_in_each_row(table):
    rows = [
        (b.name, b.ac, str(b.hit_dice), write_attacks(b.attacks), b.morale) for b in read(table)
    ]
    assert rows == [("Fen imp", 17, "1-1", "1d6", 7), ("Trader", 10, "1", "2d4", 8)]


def test_a_row_that_does_not_line_up_is_reported():
    (row,) = split_blocks("Monster No. AC HD Dmg ML\nTrader 1-4 9 1 by weapon 8")
    with pytest.raises(Refusal, match="line up"):
        row.read()


def test_a_table_of_one_takes_the_heading_above_it():
    (moss,) = read("## Moss\n\n| AC | HD |\n|--|--|\n| 5 [14] | 3 |\n\nLikes rain.")
    assert (moss.name, moss.ac, moss.special) == ("Moss", 14, "Likes rain.")


def test_an_obsidian_trait_is_kept_and_gives_no_figures():
    trait = 'traits:\n  - name: Chief\n    desc: "Has thick hide."\nroll-moral: 2d6'
    (lurker,) = read(CASES["sb45"]["text"].replace("roll-moral: 2d6", trait))
    assert lurker.name == "Hedge Lurker"
    assert "Chief: Has thick hide" in lurker.special


class TestTheTracker:
    def foes(self, text):
        return [(str(f.count), f.block.name, f.block.ac) for f in read_many_foes(text, SHIPPED)]

    @pytest.mark.parametrize(
        "text",
        [
            "8 gob, 2 ogres",
            "8 gob ml9 and 2 ogres",
            "8 gob\r\n2 ogre",
            "8 Goblins (AC 6; HD 1-1; D 1-6)\n2 Ogres (AC 5; HD 4+1; D 1-10)",
            "8 gob\n2 Ogres (AC 5; HD 4+1; D 1-10)",
            "Name\tCount\tAC\tHD\nGoblin\t8\t6\t1-1\nOgre\t2\t5\t4+1",
        ],
    )
    def test_several_kinds_at_once(self, text):
        assert self.foes(text) == [("8", "Goblin", 13), ("2", "Ogre", 14)]

    @pytest.mark.parametrize("text", ["4 orcs\nBig ones.\nAC 2, HD 2", "4 orcs ac2 hp 5, 6, 7, 8"])
    def test_one_kind_stays_one(self, text):
        assert self.foes(text) == [("4", "Orc", 17)]

    @pytest.mark.parametrize("text", ["2 ogres, troll", "2 ogres and hidden troll"])
    def test_a_known_monster_needs_no_count_to_be_another_kind(self, text):
        assert self.foes(text) == [("2", "Ogre", 14), ("1", "Troll", 15)]

    @pytest.mark.parametrize("text", ["2 ogres, hidden", "2 rats, giant", "2 zealots, angry"])
    def test_a_comma_may_also_describe_one_kind(self, text):
        assert len(self.foes(text)) == 1

    def test_an_answer_keeps_the_other_foes(self):
        with pytest.raises(Question, match=r"^Porter: Is AC 9") as asked:
            self.foes("Imp: AC 5, HD 2\nPorter: AC 9, HD 1\n8 gob")
        assert self.foes(asked.value.answers[1].text) == [
            ("1", "Imp", 14),
            ("1", "Porter", 9),
            ("8", "Goblin", 13),
        ]

    @pytest.mark.parametrize(
        ("text", "cause"),
        [
            ("2 imps hd2\n2 apes hd2 ml40", "^apes: Morale"),
            ("2 orcs\n" * 31, "30 kinds"),
            ("", "Name the foes"),
        ],
    )
    def test_a_refusal_names_its_cause(self, text, cause):
        with pytest.raises(Refusal, match=cause):
            self.foes(text)
