from functools import partial

from reference.tables.table import DASH, TABLES, Table, chart_cell, runs, signed, table
from rules import abilities, languages, undead
from rules.checks import SAVES
from rules.classes import ANCESTRIES, CLASSES, LAST_HIT_DIE, CharacterClass
from rules.classes.definitions import ANY_SCORE
from rules.classes.rolls import chances
from rules.doors_and_searching import SEARCHES, force_door


def _levels(class_: CharacterClass) -> range:
    return range(1, class_.top_level + 1)


@table
def modifiers() -> Table:
    rows = [[scores, signed(by)] for scores, by in runs(range(3, 19), abilities.modifier)]
    return Table("Ability modifiers", ["Score", "Modifier"], rows)


@table
def classes() -> Table:
    rows = [
        [c.name, f"d{c.hit_die}", c.flat_hit_points or DASH, c.top_level] for c in CLASSES.values()
    ]
    return Table("Classes", ["Class", "Die", f"HP after {LAST_HIT_DIE}", "Top level"], rows)


@table
def experience() -> Table:
    everyone = CLASSES.values()
    rows = []
    for level in range(2, max(c.top_level for c in everyone) + 1):
        needed = [c.xp_for(level) for c in everyone]
        rows.append([level, *(f"{xp:,}" if xp else DASH for xp in needed)])
    return Table("XP to reach each level", ["Level", *(c.name for c in everyone)], rows)


def _saves(class_: CharacterClass) -> Table:
    bands = runs(_levels(class_), lambda n: (signed(class_.attack_bonus(n)), *class_.saves(n)))
    rows = [[levels, *figures] for levels, figures in bands]
    # Cut short, so that all five saves fit a phone.
    names = [save.title().replace("Paralysis", "Para.") for save in SAVES]
    return Table(class_.name, ["Level", "Hit", *names], rows)


TABLES.update({f"{key}_saves": partial(_saves, class_) for key, class_ in CLASSES.items()})


@table
def turning() -> Table:
    columns = range(1, len(undead.COLUMNS) + 1)
    chart = runs(_levels(CLASSES["cleric"]), lambda n: [undead.cell(n, each) for each in columns])
    rows = [[levels, *map(chart_cell, cells)] for levels, cells in chart]
    note = "2* is 2 HD with a special ability. Undead beyond the last column can't be turned."
    return Table("Turning, by the undead's Hit Dice", ["Level", *undead.COLUMNS], rows, note)


@table
def thief_skills() -> Table:
    thief = CLASSES["thief"]
    skills = thief.rolls
    rows = [[n, *(each.odds for each in chances(skills, n).values())] for n in _levels(thief)]
    return Table("Thief skills", ["Level", *(roll.name for roll in skills)], rows)


@table
def class_requirements() -> Table:
    rows = []
    for class_ in CLASSES.values():
        minimums = ", ".join(f"{abilities.short(name)} {least}" for name, least in class_.minimums)
        rows.append([class_.name, str(class_.prime_requisites), minimums or DASH])
    return Table("What each class asks for", ["Class", "Prime requisite", "Minimum"], rows)


@table
def xp_bonuses() -> Table:
    primes = CLASSES["fighter"].prime_requisites
    bonuses = runs(range(3, 19), lambda n: primes.xp_bonus(dict.fromkeys(primes.abilities, n)))
    rows = [[scores, f"{signed(bonus)}%"] for scores, bonus in bonuses]
    return Table("With one prime requisite", ["Score", "XP"], rows)


@table
def tongues() -> Table:
    rows = [[each.name, ", ".join(languages.spoken([each]))] for each in ANCESTRIES.values()]
    return Table("Languages by ancestry", ["Ancestry", "Speaks"], rows, wordy=True)


@table
def rerolls() -> Table:
    rows = [
        [each.name, "Any one" if each.reroll == ANY_SCORE else abilities.short(each.reroll)]
        for each in ANCESTRIES.values()
    ]
    return Table("The score to reroll", ["Ancestry", "Score"], rows)


@table
def searching() -> Table:
    rows = []
    for ancestry in ANCESTRIES.values():
        theirs = chances([*SEARCHES, *ancestry.rolls], level=1)
        rows.append([ancestry.name, *(theirs[roll.name.casefold()].odds for roll in SEARCHES)])
    return Table("Searching", ["Ancestry", *(roll.name for roll in SEARCHES)], rows)


@table
def forcing_doors() -> Table:
    return Table("Forcing a door", ["STR", "Chance"], runs(range(3, 19), force_door))
