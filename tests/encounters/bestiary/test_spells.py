import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from encounters.bestiary import monster_rows
from encounters.bestiary.importing.files import read_file
from encounters.bestiary.importing.report import report
from encounters.bestiary.statblocks import SHIPPED, read_many_foes
from encounters.bestiary.statblocks.spells import read_spells, write_spells
from encounters.models.monster import spell_names
from rules.refusal import Refusal
from rules.spells import SPELLS

WITCH = "Witch: AC 8, HD 3, hp 9, Att 1 dagger (1d4), ML 8"
THREE = ["Sleep", "Magic Missile", "Web"]
GOBLIN = "Goblin\nAC 6\nHD 1-1\nAtt 1 spear (1d6)\nML 7"


def read(text, name="monsters.txt"):
    return [report(entry) for entry in read_file(text.encode(), name)]


@pytest.mark.parametrize("between", ["\n", "\n\n", ", ", "; ", ". ", " "])
@pytest.mark.parametrize(
    "written",
    [
        "Spells: sleep, magic missile, web",
        "SPELLS: SLEEP, MAGIC MISSILE, WEB.",
        "Spells memorised: sleep, magic missile and web",
        "Spells prepared: Sleep; Magic Missile; Web",
        "Spells known - sleep, magic missile, and web",
        "Memorized spells: sleep / magic missile / web",
        "Magic-user spells: sleep, magic missle & web",
        "**Spells:** *sleep*, _magic missile_, *web*",
        "**Spells**: *sleep, magic\nmissile, web*",
        "Spells: [[Sleep]], [[Spells#Magic Missile]], [web](web.md)",
        "Spells: sleep,\nmagic mis-\nsile, web",
        "Spells: 1st: sleep, magic missile; 2nd: web",
        "Spells (2/1): 1st—sleep, magic missile; 2nd—web",
        "Spells: (2/1) sleep, magic missile, web",
        "Spells: Level 1 – sleep, magic missile. Level 2 – web.",
        "Spells: first level: sleep, magic missile second level: web",
        "Spells: 1st level (2): sleep, magic missile; 2nd level (1): web",
        "Spells (1st): sleep, magic missile\nSpells (2nd): web",
        "Spells: Sleep (1st), Magic Missile (1st), Web (2nd level)",
        "Spells sleep, magic missile, web",
        "Casts: sleep, magic missile or web",
        "Spells: 1) sleep, magic missile; 2) web",
        "Spells: L1 sleep, magic missile; L2 web",
        "Spells:\nLevel 1: sleep, magic missile\nLevel 2: web",
        "Spells:\n- 1st level: sleep, magic missile\n- 2nd level: web",
        "Spells:\n- Sleep\n- Magic Missile\n- Web",
        "Spells:\n• Sleep\n• Magic Missile\n• Web",
        "1st level spells: sleep, magic missile\n2nd level spell: web",
    ],
)
def test_a_list_as_books_print_it_changes_no_figure(between, written):
    text = f"{WITCH}{between}{written}"
    witch, goblin = read(f"{text}\n\n{GOBLIN}")
    assert witch == read(WITCH)[0] | {"spells": THREE}
    assert goblin | {"place": ""} == read(GOBLIN)[0] | {"place": ""}
    for pasted in (text, f"{text}\n\n{GOBLIN}"):
        block = read_many_foes(pasted, SHIPPED)[0].block
        assert (list(block.spells), block.special) == (THREE, "")


@pytest.mark.parametrize(
    ("written", "spells", "notes"),
    [
        ("Spell: fireball", ["Fire Ball"], None),
        ("Spells: magic missile x2, 2 × sleep", ["Magic Missile"] * 2 + ["Sleep"] * 2, None),
        (
            "Spells: sleep (2), web (x2), hex ×2",
            ["Sleep", "Sleep", "Web", "Web", "hex", "hex"],
            None,
        ),
        ("Spells: Zog's itch, sleep and ice knife", ["Zog's itch", "Sleep", "ice knife"], None),
        (
            "Spells: smoke and mirrors, stinking\ncloud",
            ["smoke and mirrors", "stinking cloud"],
            None,
        ),
        ("Spells: sleep; grease; web", ["Sleep", "grease", "Web"], None),
        ("Spells: sleep, spell turning, web", ["Sleep", "spell turning", "Web"], None),
        ("Spells: two webs, one sleep", ["Web", "Web", "Sleep"], None),
        ("Spells: 2/day: web; at will: sleep", ["Web", "Web", "Sleep"], None),
        ("She has a scroll\nSpells: web", ["Web"], "She has a scroll"),
        ("Spellbook: in bed\nSpells: web", ["Web"], "Spellbook: in bed"),
        ("Immune to fire Spells: web", ["Web"], "Immune to fire"),
        ("Spells: Hex\n", ["Hex"], None),
        (
            "Spells: purify food and water, silence, 15' radius",
            ["Purify Food and Water", "Silence 15' Radius"],
            None,
        ),
        (
            "Spells: prot. from evil 10' r., darkness",
            ["Protection from Evil 10' Radius", "Darkness"],
            None,
        ),
        (
            "Spells: cure light wounds (reversed)",
            ["Cause Light Wounds"],
            "cure light wounds (reversed)",
        ),
        (
            "Spells: sleep (on the guards first), web",
            ["Sleep", "Web"],
            "sleep (on the guards first)",
        ),
        ("Spells: sleep, web; hates dwarves", ["Sleep", "Web"], "hates dwarves"),
        ("Spells: sleep, web. She flees at once.", ["Sleep", "Web"], "She flees at once."),
        ("Spells: sleep, web Gear: robes", ["Sleep", "Web"], "Gear: robes"),
        ("Spells: sleep, web XP 65", ["Sleep", "Web"], None),
        ("Spells: sleep, dagger +1", ["Sleep"], "dagger +1"),
        ("Special: spells (sleep, web)", ["Sleep", "Web"], "spells (sleep, web)"),
        ("She has memorised sleep and web.", ["Sleep", "Web"], "She has memorised sleep and web."),
        ("Spells known: sleep, web\nSpells prepared: web", ["Web"], "Spells known: sleep, web"),
    ],
)
def test_names_counts_and_where_a_list_ends(written, spells, notes):
    (witch,) = read(f"{WITCH}\n{written}")
    assert (witch["spells"], witch["special"]) == (spells, notes)


@pytest.mark.parametrize(
    "written",
    [
        "Saves: Death 12, Wands 13, Paralysis 14, Breath 15, Spells 16",
        "Saves: Death: 12, Wands: 13, Paralysis: 14, Breath: 15, Spells: 16",
        "Gaze: save vs spells or sleep",
        "Song: save vs. spells: sleep",
        "Immune to spells: sleep, charm person",
        "Immune to mind-affecting spells (charm, hold, sleep).",
        "It can cast a charm like the spell charm person.",
        "Immune To Spells: sleep, charm person",
        "Spells: none",
        "Spells: 2/1",
        "Spells: 2 first level, 1 second level",
        "Spells: Each has one 1st level spell memorised.",
        "Spells: see below",
        "Carries a scroll of two spells: sleep, web",
        "Her spellbook has these spells: sleep, web",
        "Spellbook: 1st: sleep; 2nd: web",
        "Casts as a 5th-level magic-user.",
    ],
)
def test_other_talk_of_spells_is_no_list(written):
    (witch,) = read(f"{WITCH}\n{written}")
    assert (witch["spells"], witch["caster_level"]) == ([], None)


@pytest.mark.parametrize(
    "written",
    [
        "Casts as a 5th-level magic-user: fire ball",
        "Casts spells as a level 5 wizard. Spells: fire ball",
        "Spells: as a 5th-level magic-user (fire ball)",
        "Spells (as MU5): fire ball",
        "Spells: fire ball\nCaster level: 5",
    ],
)
def test_a_stated_caster_level_is_kept_apart_from_hit_dice(written):
    (witch,) = read(f"{WITCH}\n{written}")
    assert (witch["spells"], witch["caster_level"], witch["hd_dice"]) == (["Fire Ball"], 5, 3)


def test_a_list_can_come_among_the_figures():
    (witch,) = read("Witch (AC 8; Spells: Level 1: sleep, magic missile, web, hp 9, ML 8)")
    assert (witch["spells"], witch["hp"], witch["morale"], witch["hd_dice"]) == (THREE, 9, 8, None)


def spell_item(name, memorized):
    return {"type": "spell", "name": name, "system": {"memorized": memorized}}


def actor(*items):
    system = {"hp": {"hd": "3d8"}, "aac": {"value": 11}}
    return json.dumps({"name": "Witch", "type": "monster", "system": system, "items": items})


FENCE = "```statblock\nname: Witch\nac: 8\nhit_dice: 3\n{}\n```"
ABILITY = {"name": "Spells", "system": {"description": "<p>Sleep, <i>magic missile</i>, web.</p>"}}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", 'Name,AC,HD,Spells,Notes\nWitch,8,3,"sleep, magic missile, web",Old'),
        ("a.csv", "Name;AC;HD;Spells known\nWitch;8;3;1st: sleep, magic missile. 2nd: web"),
        ("a.md", "|Name|AC|HD|Spells|\n|-|-|-|-|\n|Witch|8|3|*sleep*, *magic missile*, *web*|"),
        ("a.md", "## Witch\nAC 8, HD 3\n\n### Spells\n- sleep\n- magic missile\n- web"),
        ("a.md", FENCE.format('spells: ["sleep", "magic missile", "web"]')),
        ("a.md", FENCE.format("spells:\n  - 1st level: sleep, magic missile\n  - 2nd level: web")),
        ("a.md", FENCE.format("traits:\n  - name: Spells\n    desc: sleep, magic missile, web")),
        ("a.json", json.dumps([{"name": "Witch", "ac": 8, "hd": 3, "spells": THREE}])),
        ("a.json", actor(*(spell_item(name, 0) for name in THREE))),
        ("a.json", actor(spell_item("Knock", 0), *(spell_item(name, 1) for name in THREE))),
        ("a.json", actor(ABILITY)),
    ],
)
def test_every_kind_of_file_brings_them(name, text):
    assert read(text, name)[0]["spells"] == THREE


def test_a_monster_with_a_question_keeps_its_spells():
    text = "Witch: AC 9, HD 3. Spells: sleep"
    assert read(text)[0]["spells"] == ["Sleep"]
    with pytest.raises(Refusal) as asked:
        read_many_foes(text, ())
    assert read_many_foes(asked.value.answers[0].text, ())[0].block.spells == ("Sleep",)


def test_typed_spells_take_the_place_of_a_bestiary_entrys():
    usual, typed = (
        read_many_foes(t, SHIPPED)[0] for t in ("3 elves", "3 elves spells: sleep, web")
    )
    assert (usual.block.spells, typed.block.spells) == (("Magic Missile",), ("Sleep", "Web"))
    assert (typed.title, typed.from_bestiary) == ("3 Elves", True)


def test_every_listed_name_is_read_back_as_it_is_written():
    for spell in SPELLS:
        names = tuple(name for use in spell.uses for name in [use.name] * 2)
        assert read_spells(write_spells(names)) == names


@settings(max_examples=100)
@given(st.lists(st.sampled_from([*"()[],;:./\n -*#'2x×", "and", "web", "hex", "1st"]), max_size=12))
def test_any_list_is_read_or_refused_and_keeps_the_figures(parts):
    with suppress(Refusal):
        spell_names(list(read_spells("".join(parts))))
    with suppress(Refusal):
        assert read(f"{WITCH}\nSpells: {''.join(parts)}")[0]["morale"] == 8


def test_too_many_are_refused():
    with pytest.raises(Refusal, match="99 spells at most"):
        read(f"{WITCH}. Spells: sleep x100")


def test_a_monster_without_spells_has_the_fingerprint_that_it_had():
    assert monster_rows.fingerprint(SHIPPED[0]).startswith("edf20cd73ca82b243e0d")
