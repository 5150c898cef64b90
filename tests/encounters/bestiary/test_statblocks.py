import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from encounters.bestiary.statblocks import SHIPPED, Question, read_block, read_foes
from rules.monster_attacks import read_attacks, write_attacks
from rules.refusal import Refusal

LINES = Path(__file__).with_name("statblocks.jsonl").read_text(encoding="utf-8").splitlines()
CASES = {case["id"]: case for case in map(json.loads, LINES)}
READABLE = [case for case in CASES.values() if not {"ask", "refuse"} & set(case["expect"])]


def figures(text):
    block = read_block(text)
    return {
        "name": block.name,
        "count": read_foes(text, ()).count.maximum,
        "hd_dice": block.hit_dice.dice,
        "hd_modifier": block.hit_dice.modifier,
        "hp": block.hp[0] if len(block.hp) == 1 else list(block.hp),
        "ac_ascending": block.ac,
        "attack_bonus": block.attack_bonus,
        "attacks": [
            {"times": attack.times, "name": attack.name or None, "damage": attack.damage or None}
            for routine in block.attacks
            for attack in routine
        ],
        "morale": block.morale,
    }


def answers(text):
    with pytest.raises(Question) as asked:
        read_block(text)
    return [read_block(answer.text) for answer in asked.value.answers]


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_blocks_as_books_print_them(case):
    expect = case["expect"]
    if case in READABLE:
        read = figures(case["text"])
        assert {key: read[key] for key in expect} == expect
    else:
        with pytest.raises(Refusal) as refused:
            read_block(case["text"])
        assert isinstance(refused.value, Question) == ("ask" in expect)


@pytest.mark.parametrize("case", READABLE, ids=lambda case: case["id"])
@pytest.mark.parametrize("newline", [" ", "\r\n", "  \n\n"])
def test_line_breaks_change_no_figure(case, newline):
    text = case["text"]
    pasted = figures("\ufeff" + newline.join(text.splitlines()))
    assert pasted | {"name": ""} == figures(text) | {"name": ""}


@pytest.mark.parametrize(
    ("fields", "attacks"),
    [
        ("#AT 2 claws or 1 rock; D 1-4/1-4 or 1-6", "2 × claws 1d4 or rock 1d6"),
        ("#AT 3 (claw/claw/bite), DG 1d3/1d3/1d6 + fever", "2 × claw 1d3, bite 1d6 + fever"),
        ("#AT 3 (2 claws, bite), DG 1d6/1d6/1d10", "2 × claws 1d6, bite 1d10"),
        ("#AT 2; D 1d4x2", "2 × 1d4"),
        ("AT 1 @ 1d6", "1d6"),
        ("#AT 1 (sword); D 1d8+1 (sword +1)", "sword 1d8+1"),
        ("#At 1 tail, 1 bite, Dam 1d4 bite, 2d6 tail", "tail 2d6, bite 1d4"),
        ("#At 1 bite, 1 gaze, Dam 1d8 bite, special gaze", "bite 1d8, gaze + special"),
        ("#At 1 bite + hug, Dam 1d6 + 2d6 hug", "bite 1d6 + hug 2d6"),
        ("#At 2 hands, Dam 1d4 hand, all plus chill", "2 × hands 1d4 + chill"),
        ("Att 2 × claw (1d3) 1 × bite (1d6)", "2 × claw 1d3, bite 1d6"),
        ("Att 2 × claw (1d3), 1 ×\nbite\n(1d6)", "2 × claw 1d3, bite 1d6"),
        ("Att [2 × claw (1d8), bite (4d8)] or breath", "2 × claw 1d8, bite 4d8 or breath"),
        (
            "#At 1 horn, 1 bite or breath, 1 tail, Dam 1d4 horn, 2d8 bite or breath, 1d6 tail",
            "horn 1d4, bite 2d8, tail 1d6 or horn 1d4, breath, tail 1d6",
        ),
        ("spear d6 or bow d8", "spear 1d6 or bow 1d8"),
        ("#At 1 horn/butt or 1 kick, Dam 1d4 butt, 2d4 kick", "1 × horn/butt 1d4 or kick 2d4"),
        ("#At 1 bite + hug, Dam 1d6 bite, 2d6 hug", "bite 1d6 + hug 2d6"),
        ("#At 1 bite + 1 squeeze, Dam 1d4 bite, 2d4 squeeze", "bite 1d4, squeeze 2d4"),
        ("#At 1 fist or by weapon, Dam 1d12 fist, 1d6 or by weapon", "fist 1d12 or weapon 1d6"),
        ("#At 1 bite or 1 gaze, Dam 1d8", "bite 1d8 or gaze"),
        ("#At 1 touch, Dam drain (1 level)", "touch + drain + 1 level"),
        ("Att 1 × tusk/bite (2d6)", "1 × tusk/bite 2d6"),
        ("Att 1 × talons or beak (1d6)", "talons 1d6 or beak 1d6"),
        ("Att 2 or 4 × sword (1d6)", "2 × sword 1d6 + up to 4 times"),
        ("Att 1 × bite (1d6 × 10)", "bite 1d6×10"),
        ("Att 1 × weapon (1d4 or by weapon – 1)", "weapon 1d4"),
        ("Att none", ""),
        ("Atk +3, Dmg 1d4/1d6", "1d4, 1d6"),
        ("Atk +2/+2, Dmg 1d4", "2 × 1d4"),
        ("#AT 2 at +2; D 1-6", "2 × 1d6"),
        ("#AT 1; D 1-8 (longsword +2)", "longsword +2 1d8"),
        ("#AT 1; D 1-10 +2 for strength", "1d10+2"),
        ("Dmg 1d6 (2d6 on a charge)", "1d6 + on a charge: 2d6"),
        ("#AT 3 (2 claws, bite), DG 1d3 each/1d10", "2 × claws 1d3, bite 1d10"),
        (
            "#At 1 touch or 1 weapon, Dam 1d6 + drain or by weapon",
            "touch 1d6 + drain or weapon 1d6",
        ),
        ("Att 2 × ten-\ntacle (1d6), 1 × two-\nhander (1d8)", "2 × tentacle 1d6, two-hander 1d8"),
    ],
)
def test_attacks_are_paired_with_their_damage(fields, attacks):
    assert write_attacks(read_block(f"Ape: AC 6; HD 4; {fields}; ML 7").attacks) == attacks


@pytest.mark.parametrize(
    ("fields", "readings"),
    [
        ("#AT 1 bite; D 1d4/1d8", ["bite 1d4, 1d8", "bite 1d4 or 1d8", "bite 1d4"]),
        ("#AT 3; D 1-4/1-8", ["2 × 1d4, 1d8", "3 × 1d4 or 3 × 1d8", "1d4, 1d8"]),
        ("#AT 3/2; D 1-8", ["1d8", "2 × 1d8"]),
        ("#AT 1d4 barbs; D 1d6", ["barbs 1d6", "2 × barbs 1d6", "4 × barbs 1d6"]),
    ],
)
def test_lists_that_do_not_pair_up_are_asked_about(fields, readings):
    read = answers(f"Ape: AC 6; HD 4; {fields}; ML 9")
    assert [write_attacks(block.attacks) for block in read] == readings
    assert {block.morale for block in read} == {9}


def test_morale_out_of_twenty():
    rated = read_block("Ape\nAC 6\nHD 4\nMORALE: Elite (13-14)")
    assert (rated.morale, rated.special) == (8, "MORALE Elite (13-14)")
    assert rated.attacks == read_block("Ape AC 6 HD 4").attacks
    assert [block.morale for block in answers("Ape: AC 6; HD 4; ML 14")] == [9, 12]


@pytest.mark.parametrize("printed", ["1½", "1 1/2", "11/2", "1.5"])
def test_one_and_a_half_hit_dice_are_asked_about(printed):
    assert [str(b.hit_dice) for b in answers(f"Ape: AC 6; HD {printed}")] == ["1+2", "1", "2"]


@pytest.mark.parametrize("gap", [" ", "\t"])
def test_columns_that_have_lost_their_rules_are_asked_about(gap):
    text = "Ant\nArmor Class:_17_15\nHit Dice:_4_2\nDamage:_2d6_1d10".replace("_", gap)
    small = answers(text)[1]
    assert (small.ac, str(small.hit_dice), write_attacks(small.attacks)) == (15, "2", "1d10")


@pytest.mark.parametrize(
    "heading", ["Bailiff Small Fairy—Sentient—Lawful", "Bailiff, Medium humanoid, neutral."]
)
def test_a_subtitle_is_no_part_of_the_name(heading):
    assert read_block(f"{heading} AC 15 HD 3").name == "Bailiff"


@pytest.mark.parametrize(
    ("printed", "saves"),
    [
        ("SV D8 W9 P10 B13 S12 (Halfling 1)", (8, 9, 10, 13, 12)),
        ("Save F4", (10, 11, 12, 13, 14)),
        ("Save As: Magic-User: 6", (11, 12, 11, 14, 12)),
        ("Save D1", (8, 9, 10, 13, 12)),
        ("Sv NM", (14, 15, 16, 17, 18)),
        ("Save 14", (14, 14, 14, 14, 14)),
        ("Save 3", None),
        ("SV By HD", None),
    ],
)
def test_saves(printed, saves):
    assert read_block(f"Ape: AC 6, HD 3, {printed}, ML 7").saves == saves


@pytest.mark.parametrize(
    ("printed", "ac"),
    [
        ("AC 14 [5]", 14),
        ("AC 5 (14)", 14),
        ("AC 5 (7)", 14),
        ("AC -2", 21),
        ("AAC 9", 9),
        ("AC 9, THAC0 19", 10),
        ("AC 9, AB +1", 9),
        ("AC as chain and shield", 15),
        ("AC: no hit roll required", 0),
    ],
)
def test_armour_class(printed, ac):
    assert read_block(f"Ape: HD 3, {printed}").ac == ac


@pytest.mark.parametrize(
    ("text", "hit_dice", "hp"),
    [
        ("Giant: HD 8+1d4; AC 4", "8+2", ()),
        ("Rat: 1 HD, 4 hp, AC 7", "1", (4,)),
        ("Captain (F3): AC 2; hp 18", "3", (18,)),
        ("Captain: AC 2; F3; hp 18", "3", (18,)),
        ("Rats: AC 7; HD 1/2; hp 2, 3x3, 5", "1/2", (2, 3, 3, 3, 5)),
        ("2 rats: AC 7; HD 1/2; hp 4x2", "1/2", (4, 4)),
        ("Ape: AC 6, HD 4, hp 19, 2 claws (1d4)", "4", (19,)),
        ("Troll: HD 6+3; AC 4; Special: regains 3 hp a round", "6+3", ()),
    ],
)
def test_hit_dice_and_hit_points(text, hit_dice, hp):
    block = read_block(text)
    assert (str(block.hit_dice), block.hp) == (hit_dice, hp)


def test_figures_in_the_description_are_not_the_monsters():
    text = "Drake\nAC 3, HD 5, ML 8 (10 at the nest)\n" + "It grows with age. " * 20
    text += "\nAttack Bonus\n+2\n+3"
    block = read_block(text)
    assert block.attack_bonus is None
    assert "10 at the nest" in block.special
    assert "It grows with age." in block.special
    assert block.source == text


def test_each_answer_about_armour_reads_its_own_way():
    assert [block.ac for block in answers("Porter AC 9 HD 1")] == [10, 9]
    assert [block.ac for block in answers("Porter AC 10 HD 1")] == [9, 10]


def test_choosing_a_size_chooses_the_figures_that_go_with_it():
    middle = answers(CASES["sb09"]["text"])[1]
    assert (str(middle.hit_dice), middle.hp, middle.attack_bonus) == ("9*", (40,), 7)
    assert write_attacks(middle.attacks) == "scour 2d6"
    assert [b.hp for b in answers(CASES["sb12"]["text"])] == [(13,), (18,), (22,), (27,), (31,)]
    weevils = answers(CASES["sb19"]["text"])
    assert [(b.ac, str(b.hit_dice)) for b in weevils] == [(18, "5"), (16, "3"), (14, "1")]


def test_some_questions_can_only_be_answered_by_retyping():
    assert answers(CASES["sb44"]["text"]) == []


def test_two_monsters_are_not_read_as_one():
    with pytest.raises(Refusal, match="more than one monster"):
        read_block("Ogre AC 5 HD 4+1 D 1-10.\nOrc AC 6 HD 1 D 1-6")


SCRAPS = [
    *'()[]|,;:/-+*\n"½',
    *[" or ", " AC ", " HD ", " hp ", " #AT ", " D ", " ML ", " SV ", " THAC0 ", " hidden ", " x"],
    *["0", "9", "1d6", "2d", "3-7", "9" * 12, "٣", "²", "İ", "ſ", " to ", "claw", ""],
]


@st.composite
def mangled(draw):
    text = draw(st.sampled_from(["", *(case["text"] for case in CASES.values())]))
    for scrap in draw(st.lists(st.sampled_from(SCRAPS), min_size=1, max_size=6)):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + scrap + text[at + draw(st.integers(0, 5)) :]
    return text


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(mangled())
def test_mangled_text_is_refused_or_gives_a_monster_that_can_be_stored(text):
    try:
        foes = read_foes(text, SHIPPED)
    except Refusal:
        return
    block = foes.block
    assert 1 <= len(block.name) <= 60
    assert 2 <= block.morale <= 12
    assert len(block.hp) in (0, 1, foes.count.maximum) or foes.count.minimum != foes.count.maximum
    assert read_attacks(write_attacks(block.attacks)) == block.attacks


@pytest.mark.parametrize("opening", ["", "Ape HD ", "Ape HD 1 Att ", "Ape HD 1 #AT 1 bite D "])
@pytest.mark.parametrize(
    "scrap",
    [
        "(",
        "1/",
        "1d4 ",
        "1 or ",
        "d4+",
        "a, ",
        "the ",
        "a ",
        "Ab ",
        "*a",
        "[a",
        "1+",
        "a/",
        "AC 1 ",
    ],
)
def test_the_longest_text_of_one_scrap_is_dealt_with(opening, scrap):
    """A pattern that backtracks badly would never return from one of these."""
    with suppress(Refusal):
        assert read_foes((opening + scrap * 5000)[:5000], SHIPPED).count.minimum == 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Thug: HD 2, AC 13, Atk +3, Dmg 1d8", {"attack_bonus": 3}),
        ("Thug: HD 2, AC 13, #AT 1 at -1, D 1-8", {"attack_bonus": -1}),
        ('Zed (AC 9; MV 12"; MU 6; hp 15)', {"hd_dice": 6}),
        ("Rat\nHD 1 Def leather Bite 1d4", {"ac_ascending": 12}),
        ("3 Bandits: AC 13, HD 1\nHP 5 ☐☐☐☐☐\n4 ☐☐☐☐\n7 ☐☐☐☐☐ ☐☐", {"hp": [5, 4, 7]}),
        ("They are dicing here with their sergeant (AC 4, HD 3)", {"name": "sergeant"}),
    ],
)
def test_terse_and_chatty_dialects(text, expected):
    assert figures(text).items() >= expected.items()


@pytest.mark.parametrize(
    ("ending", "notes"),
    [
        ("fears fire)", "fears fire"),
        ("fears fire (a lot))", "fears fire (a lot)"),
        ("fears fire) lurks here.", "fears fire; lurks here."),
    ],
)
def test_the_bracket_round_the_figures_stays_out_of_the_notes(ending, notes):
    assert read_block(f"Bandit (AC 6; HD 1; ML 7; {ending}").special == notes
