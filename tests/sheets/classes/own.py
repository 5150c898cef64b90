"""A campaign's own classes and ancestries, made as its GM would."""

from sheets import stats
from sheets.display.skills import powers_card
from tests.factories import fresh

RANGER = {
    "name": "Ranger",
    "hit_die": 10,
    "experience": "2,250, 4,500, 10,000, 20,000",
    "attack_and_saves": "1: +1, 11 12 13 14 15\n3: +3, 9 10 11 12 13",
    "prime_requisites": "STR and WIS",
    "missile_bonus": 2,
    "languages": "Pixie",
    "traits": "Woodwise: never lost",
    "rolls": "Track (secret): 2-in-6, 3-in-6 from 3\nListen: 3-in-6",
}


def add_ranger(gm, **changes):
    return gm.edit("copy-class", "class", "fighter", **RANGER | changes)


def add_gnome(gm, **changes):
    gnome = {"name": "Gnome", "reroll": "wisdom", "dark_sight": 90, "languages": "Gnomish"}
    return gm.edit("new-ancestry", **gnome | changes)


def stats_of(creature):
    return stats.load_one(fresh(creature), fresh(creature.campaign))


def powers(creature):
    return powers_card(stats_of(creature), creature.campaign)


def figures(creature):
    who = stats_of(creature)
    return (
        *(who.class_.name, who.class_.hit_die, who.attack_bonus, who.saves, who.next_level_xp),
        *(who.xp_bonus, who.missile_bonus, powers(creature)),
    )
