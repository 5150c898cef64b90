"""Matching a list of damage to a list of attacks: by name where it can, and else by order."""

import re
from collections.abc import Sequence
from dataclasses import replace

from encounters.bestiary.statblocks.names import singular
from rules.monster_attacks import Attack, Routine, check_times, gather

# What can remain of "sword +1" or "bite (lion or dragon)" once the attack's own name is gone.
SCRAPS = re.compile(r"\d*|per|by|or .*|.* or")
# When one roll is given for several attacks, it is meant for the blows and not for the powers.
BLOWS = re.compile(
    r"claw|bite|talon|beak|ho[or][fvn]|kick|butt|gore|tusk|sting|tail|fist|slam|tentacle|touch"
    r"|weapon|sword|axe|spear|bow|dagger|club|mace|sling|javelin|staff|hammer|lance|dart|strike"
)
POWERS = re.compile(r"gaze|breath|spell|magic|special|web|song|charm|howl|wail|shriek|spore")
WEAPON_WITH_A_BONUS = re.compile(r"weapon [-+]\d+")

Routines = tuple[Routine, ...]


def pair(
    routines: Sequence[Routine], entries: Sequence[Attack], counted: Sequence[str]
) -> list[Routines]:
    """The routines with their damage: one reading, or several if the lists leave it open.

    `counted` are the words that had a number before them, which a power seldom does.
    """
    entries = [replace(entry, times=1) for entry in entries for _ in range(entry.times)]
    check_times(len(entries))
    blows = sum(attack.times for routine in routines for attack in routine)
    if len(entries) == blows or len(entries) > sum(map(len, routines)):
        # "2 claws/1 bite" against "1d3/1d3/1d6" has a roll for every blow.
        single = [tuple(replace(a, times=1) for a in r for _ in range(a.times)) for r in routines]
        unnamed = not any(entry.name for entry in entries if entry.damage)
        routines = single if len(entries) == blows or unnamed else routines
    attacks = [attack for routine in routines for attack in routine]
    chosen = _by_name(attacks, entries)
    spare = [i for i in range(len(entries)) if i not in chosen.values()]
    wanting = [i for i in range(len(attacks)) if i not in chosen]

    def reading(picks: dict[int, int], extras: Sequence[int] = ()) -> Routines:
        armed = [_arm(a, entries[picks[i]]) if i in picks else a for i, a in enumerate(attacks)]
        for j in extras:
            _add_effect(armed, entries[j])
        queue = iter(armed)
        return tuple(gather([next(queue) for _ in routine]) for routine in routines)

    if len(entries) == 1 and spare:
        hitting = [0, *(i for i in wanting[1:] if _may_hurt(attacks[i], counted))]
        all_hit = reading(dict.fromkeys(hitting, 0))
        if all(BLOWS.search(attacks[i].name.lower()) for i in hitting[1:]):
            return [all_hit]
        return [all_hit, reading({0: 0})]
    chosen |= dict(zip(wanting, spare, strict=False))
    extras = spare[len(wanting) :]
    loose = [j for j in extras if entries[j].damage and not _owner(attacks, entries[j])]
    if not loose or all(attack.damage for attack in attacks):
        return [reading(chosen, [j for j in extras if j not in loose])]
    return _with_loose_rolls(reading(chosen, [j for j in extras if j not in loose]), entries, loose)


def _may_hurt(attack: Attack, counted: Sequence[str]) -> bool:
    name = attack.name.lower()
    has_number = not counted or name.partition(" ")[0] in map(str.lower, counted)
    return not POWERS.search(name) and bool(has_number or BLOWS.search(name))


def _owner(attacks: Sequence[Attack], entry: Attack) -> list[int]:
    """The attacks whose effect this entry is the damage of, as with "bite + hug" and "2d6 hug"."""
    said = _words(f"{entry.name} {entry.note}")
    return [i for i, attack in enumerate(attacks) if _words(attack.note) & said]


def _add_effect(attacks: list[Attack], entry: Attack) -> None:
    owners = _owner(attacks, entry)
    for i in owners or [len(attacks) - 1]:
        said = entry.damage if owners else f"+ {entry.name} {entry.note}"
        attacks[i] = replace(attacks[i], note=f"{attacks[i].note} {said}".strip(" +"))


def _with_loose_rolls(
    base: Routines, entries: Sequence[Attack], loose: list[int]
) -> list[Routines]:
    """Rolls that no attack claims are further attacks, or alternatives, or only remarks."""
    extra = gather(entries[j] for j in loose)
    *others, last = base
    readings = [(*others, (*last, *extra)), (*base, *((attack,) for attack in extra)), base]
    if (rest := last[-1].times - len(loose)) > 0:  # "3 bites" for "1d6 snake, 1d8 panther"
        readings[0] = (*others, (*last[:-1], replace(last[-1], times=rest), *extra))
    return readings


def _by_name(attacks: Sequence[Attack], entries: Sequence[Attack]) -> dict[int, int]:
    """For each attack that an entry names, the index of that entry."""
    mentions = [_words(f"{entry.name} {entry.note}") for entry in entries]
    chosen: dict[int, int] = {}
    for i, attack in enumerate(attacks):
        name, used = _words(attack.name), set(chosen.values())
        fits = [(len(name & words), j not in used, -j) for j, words in enumerate(mentions)]
        shared, _, earliest = max(fits)
        if shared:
            chosen[i] = -earliest
    return chosen


def _arm(attack: Attack, entry: Attack) -> Attack:
    if attack.damage:
        return attack
    if WEAPON_WITH_A_BONUS.fullmatch(entry.name) and not entry.damage:
        if attack.name.lower() in ("weapon", "weapons"):
            return _arm(replace(attack, name=entry.name), replace(entry, name=""))
        note = " + ".join(filter(None, [entry.name, attack.note]))
        return _arm(replace(attack, note=note), replace(entry, name=""))
    damage, said = entry.damage, [entry.name, entry.note]
    base, _, extra = damage.rpartition("+")
    of_the_effect = _words(entry.name) & _words(attack.note) if entry.name else attack.note
    if base and "d" in extra and of_the_effect:
        # "bite + hug" for "1d6 + 2d6 hug": the hug is not part of every bite.
        return replace(attack, damage=base, note=f"{attack.note} {extra}")
    known = _words(f"{attack.name} {attack.note}")
    news = [" ".join(w for w in text.split() if singular(w).lower() not in known) for text in said]
    news = [text.strip(" +") for text in news if not SCRAPS.fullmatch(text.strip(" +"))]
    note = " + ".join(filter(None, [attack.note, *news]))
    return replace(attack, damage=damage, note=note)


def _words(text: str) -> set[str]:
    return {singular(word) for word in re.findall(r"[^\W\d]{3,}", text.lower())}
