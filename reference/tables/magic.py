from collections.abc import Callable

from reference.tables.table import DASH, Table, percent, signed, table
from rules import duel, odds, spell_slots, words
from rules.classes import CLASSES, CharacterClass
from rules.conditions import RISING
from rules.time import duration

MEMORISED = ("Darkness", "Mind", "Water", "Free")
# In each spell of the example, the Word that is kept comes last.
SPELLS = (("Water", "Darkness"), ("Free", "Mind"), ("Mind", "Darkness"), ("Darkness",))


@table
def day_of_casting() -> Table:
    left = list(MEMORISED)
    rows = [["At dawn", DASH, ", ".join(left)]]
    for spell in SPELLS:
        spent = words.crossed_off(spell, spell[-1])
        left = [word for word in left if word not in spent]
        kept = next((word for word in spell if word not in spent), DASH)
        rows.append([" + ".join(spell), kept, ", ".join(left) or "Nothing"])
    return Table("Four Words, four spells", ["Spell", "Kept", "Still memorised"], rows, wordy=True)


@table
def spell_guide() -> Table:
    guides = {level: words.guide(level) for level in range(1, CLASSES["magic-user"].top_level + 1)}
    rows = [
        [level, f"{g.range} ft", f"{g.area} ft", g.targets, f"{g.damage_dice}d6"]
        for level, g in guides.items()
    ]
    return Table("A spell's reach", ["Level", "Range", "Area", "Targets", "Damage"], rows)


def _slots(class_: CharacterClass, slots_at: Callable[[int], tuple[int, ...]]) -> Table:
    days = {level: slots_at(level) for level in range(1, class_.top_level + 1)}
    most = max(map(len, days.values()))
    rows = [[level, *day, *[DASH] * (most - len(day))] for level, day in days.items()]
    head = [class_.name, *range(1, most + 1)]
    return Table("Slots a day, by spell level", head, rows)


@table
def cleric_slots() -> Table:
    return _slots(CLASSES["cleric"], spell_slots.cleric_slots)


@table
def magic_user_slots() -> Table:
    return _slots(CLASSES["magic-user"], spell_slots.magic_user_slots)


@table
def duel_chances() -> Table:
    rows = [
        [signed(lead), *map(percent, odds.duel(10 + lead, 10).values())] for lead in range(-6, 7)
    ]
    note = "The lead is the caster's level less the countercaster's."
    return Table("Chances in a duel", ["Lead", "Caster", "Locked", "Counter"], rows, note)


def _upshot(effect: duel.Backlash) -> str:
    if effect.blast:
        return "Save against Breath or be knocked down"
    if effect.condition == RISING:
        return "Spend the next round getting up"
    if effect.ask is None:
        return f"{effect.condition} for {duration(effect.rounds)}"
    dice = effect.ask.notation
    return f"{effect.condition} for {dice} hours" if effect.condition else f"{dice} damage"


@table
def duel_effects() -> Table:
    rows = [[effect.face, effect.told.capitalize(), _upshot(effect)] for effect in duel.EFFECTS]
    return Table("Effects", [f"d{len(rows)}", "What happens", "What it does"], rows, wordy=True)
