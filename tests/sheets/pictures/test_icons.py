"""The shipped icons, and the one that a creature has until somebody chooses."""

import re
from pathlib import Path

import pytest
from django.conf import settings

from encounters.bestiary.statblocks import SHIPPED
from rules.house_rules import PHASED
from sheets.icons import ICONS, icon_for
from sheets.models import Creature
from sheets.pictures.display import usual_icon
from sheets.stats import Stats

STATIC = Path(settings.ASSETS, "static")


def test_exactly_the_icons_that_are_used_are_shipped():
    styles = "".join(path.read_text() for path in STATIC.glob("css/*.css"))
    used = {icon.file for icon in ICONS.values()} | set(re.findall(r"game-icons/(.+?)\.", styles))
    assert {path.stem for path in STATIC.glob("vendor/game-icons/*.svg")} == used
    assert all(f".picture.{icon.tone}," in styles for icon in ICONS.values())


def test_every_shipped_monster_has_an_icon_of_its_own_kind():
    assert [block.name for block in SHIPPED if not icon_for(block.name)] == []


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("Giant rat", "rat"),
        ("Rat, giant", "rat"),
        ("Hill giant", "giant"),
        ("Stone giant", "stone-giant"),
        ("Tiger beetle", "insect"),
        ("Crab spider", "spider"),
        ("Goblin archer", "goblin"),
        ("WOLVES", "wolf"),
        ("Harpies", "harpy"),
        ("Doppelgänger", "doppelganger"),
        ("Priest of the Spider", "priest"),
        ("Swarm of bats", "bat"),
        ("Pirate", "pirate"),
    ],
)
def test_a_name_suggests_an_icon(name, key):
    assert icon_for(name).key == key


@pytest.mark.parametrize(
    ("fields", "key"),
    [
        ({"kind": "monster", "name": "Xorn"}, "monster"),
        ({"kind": "monster", "name": "龍"}, "monster"),
        ({"kind": "pet", "name": "Biter the war dog"}, "hound"),
        ({"kind": "pet", "name": "Dobbin", "carries": 2000}, "mule"),
        ({"kind": "pet", "name": "Biter"}, "beast"),
        ({"kind": "hireling", "name": "Dob", "attacks": "spear 1d6"}, "spearman"),
        ({"kind": "hireling", "name": "Little Imp"}, "peasant"),
    ],
)
def test_everyone_has_an_icon_without_choosing(fields, key):
    assert usual_icon(Stats(Creature(**fields), PHASED)).key == key
