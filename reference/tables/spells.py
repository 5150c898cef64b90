from itertools import groupby
from operator import attrgetter

from reference import spell_lists
from reference.tables.table import DASH, Table, percent, table
from rules import magic_dice
from rules.spells import CLERIC, MAGIC_USER, SPELLS, Misfortune
from rules.spells.wording import applied, level_name


def _names(school: str) -> Table:
    rows = [
        [level_name(school, level), "; ".join(spell.name for spell in alike)]
        for level, alike in groupby(SPELLS.of(school), attrgetter("level"))
    ]
    caption = f"{SPELLS.list_names[school]} spells"
    link = (f"What the {caption} do", spell_lists.url(school))
    return Table(caption, ["Level", "Spells"], rows, wordy=True, link=link)


def _misfortunes(caption: str, first: str, table: tuple[Misfortune, ...]) -> Table:
    rows = [[n, each.text, applied(each.effects) or DASH] for n, each in enumerate(table, 1)]
    return Table(caption, [first, "What happens", "What it does"], rows, wordy=True)


def _mishaps(key: str) -> Table:
    school = SPELLS.schools[key]
    return _misfortunes(f"{school.name} mishaps", f"d{len(school.mishaps)}", school.mishaps)


def _dooms(key: str) -> Table:
    school = SPELLS.schools[key]
    return _misfortunes(f"{school.name} dooms", "No.", school.dooms)


@table
def magic_user_spells() -> Table:
    return _names(MAGIC_USER)


@table
def cleric_spells() -> Table:
    return _names(CLERIC)


@table
def magic_dice_risks() -> Table:
    counts = range(1, magic_dice.MOST_DICE + 1)
    rows = [[count, percent(magic_dice.chance_of_trouble(count))] for count in counts]
    return Table("Pushing your luck", ["Dice", "Mishap or doom"], rows)


@table
def candle_spells() -> Table:
    return _names("candle")


@table
def candle_mishaps() -> Table:
    return _mishaps("candle")


@table
def candle_dooms() -> Table:
    return _dooms("candle")


@table
def bell_spells() -> Table:
    return _names("bell")


@table
def bell_mishaps() -> Table:
    return _mishaps("bell")


@table
def bell_dooms() -> Table:
    return _dooms("bell")
