"""Matching a list of damage to a list of attacks: by name where it can, and else by order."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from encounters.bestiary.statblocks.names import singular
from encounters.bestiary.statblocks.phrases import ARMS, BLOWS, NATURAL, POWERS, Phrase
from rules.monster_attacks import PLAIN_DAMAGE, Attack, Routine, check_times, gather

# What can remain of "sword +1" or "bite (lion or dragon)" once the attack's own name is gone.
SCRAPS = re.compile(r"\+?\d?|per|by|or .*|.* or")
WEAPON = re.compile(r"weapons?(?: [-+]\d+)?", re.I)

Routines = tuple[Routine, ...]


def pair(named: list[Phrase], entries: list[Phrase], effect: str) -> tuple[list[Routines], bool]:
    """One reading, or several if the lists leave it open, and whether the first is a guess."""
    _share_rolls(named, entries)
    entries = _without_advice(entries, named)
    names = " ".join(each.name + each.damage for each in named)
    if not entries:
        routines = _routines(_without_advice(named, []))
        is_stray = any(a.name and not b.name and b.joint != "/" for a, b in pairwise(named))
        readings, is_guess = [routines], is_stray or _lacks_damage(routines)
    elif not re.fullmatch(r"(?:attacks?| special| )*", names):
        readings, is_guess = _pair_named(named, [each.attack for each in entries])
        is_guess |= any(each.times and not each.damage for each in entries)  # "2 × claw damage"
    else:
        # "+2/+2" is two attacks, and a lone bonus says nothing of how many there are.
        counted = [each for each in named if each.times or each.bonus is not None]
        is_stated = len(counted) > 1 or any(each.times for each in counted)
        times = sum(each.attack.times for each in counted if each.joint != "or")
        readings = _pair_unnamed(_routines(entries), check_times(times) if is_stated else None)
        readings = readings[: 1 if any(each.varies for each in counted) else None]
        is_clear = any(e.damage or ARMS.search(e.name) or POWERS.search(e.text) for e in entries)
        is_guess = not is_clear or sum(each.bonus is None for each in counted) > 1
    return [_finish(routines, effect) for routines in dict.fromkeys(readings)], is_guess


def _share_rolls(named: list[Phrase], entries: list[Phrase]) -> None:
    """One roll can serve two names: "talon or beak (1d4)", or "1d4 talon or beak"."""
    for first, second in list(pairwise(named)):
        is_one_blow = len(named) > len(entries) and (first.times == "1" or "×" in first.text)
        if second.joint == "/" and is_one_blow and not (first.damage or second.times):
            second.joint, second.times = first.joint, first.times  # "1 horn/head butt"
            second.name = f"{first.name}/{second.name}"
            named.remove(first)
    for first, last in reversed([*pairwise(named), *pairwise(entries)]):
        if last.joint == "/" and last.damage == first.damage and not (first.name or last.name):
            first.notes = first.notes or last.notes  # "1d3/1d3 + paralysis"
    lenders = [(b, a) for a, b in pairwise(named) if b.joint in ("or", "/") and not b.times][::-1]
    lenders += [(a, b) for a, b in pairwise(entries) if a.name and b.joint != ","]
    for lender, bare in lenders:
        takes = bare.name and not (bare.damage or bare.notes or WEAPON.fullmatch(bare.name))
        if lender.damage and takes and not POWERS.search(bare.name):
            are_alike = any(
                kind.search(bare.name) and kind.search(lender.name) for kind in (NATURAL, ARMS)
            )
            bare.damage, bare.is_guess = lender.damage, not are_alike
            lender.times = lender.times or bare.times


def _routines(phrases: Sequence[Phrase]) -> Routines:
    routines: list[list[Attack]] = []
    for each in phrases:
        if each.joint == "or" or not routines:
            routines.append([])
        routines[-1].append(each.attack)
    return tuple(map(gather, routines))


def _without_advice(phrases: list[Phrase], named: list[Phrase]) -> list[Phrase]:
    """In "1d6 or by weapon" the weapon is no other attack, unless a bite needs that roll."""
    blows = [each.name for each in named if not POWERS.search(each.name)]
    powers = sum(bool(POWERS.search(each.name)) for each in phrases)
    weapons = sum(bool(WEAPON.fullmatch(each.name)) and not each.damage for each in phrases)
    is_mixed = 0 < sum(bool(ARMS.search(name)) for name in blows) < len(blows)
    is_wanted = is_mixed and len(blows) > len(phrases) - powers - weapons
    kept = phrases[:1]
    for before, each in pairwise(phrases):
        is_advice = each.joint == "or" and WEAPON.fullmatch(each.name) and not each.damage
        is_another = not named and before.name and not WEAPON.fullmatch(before.name)
        if not is_advice or is_wanted or is_another or each.times:
            is_for_both = (before.damage, before.name, each.name) == (PLAIN_DAMAGE, "", "weapon")
            if is_advice and is_wanted and is_for_both:
                each.damage = PLAIN_DAMAGE
            kept.append(each)
        else:
            before.notes += each.notes
    return kept


def _pair_unnamed(choices: Routines, times: int | None) -> list[Routines]:
    first, *others = choices
    made = sum(attack.times for attack in first)
    if times is None or times in (made, sum(attack.times for attack in first if attack.damage)):
        return [choices]
    each = (*((replace(attack, times=times),) for attack in first), *others)
    if len(first) == 1:
        return [each] if made == 1 else [each, choices]
    if times > made:  # "#AT 3; D 1-4/1-8" is most often two claws and a bite.
        doubled = replace(first[0], times=first[0].times + times - made)
        return [((doubled, *first[1:]), *others), each, choices]
    return [each, choices]


def _pair_named(named: list[Phrase], entries: list[Attack]) -> tuple[list[Routines], bool]:
    routines = _routines(named)
    entries = list(_singly(entries))
    check_times(len(entries))
    blows = sum(attack.times for routine in routines for attack in routine)
    unnamed = not any(entry.name for entry in entries if entry.damage)
    is_one_each = len(entries) == blows and sum(bool(entry.damage) for entry in entries) > 1
    if is_one_each or (unnamed and len(entries) > sum(map(len, routines))):
        # "2 claws/1 bite" against "1d3/1d3/1d6" has a roll for every blow.
        routines = tuple(map(_singly, routines))
    attacks = [attack for routine in routines for attack in routine]
    chosen = _by_name(attacks, entries)
    spare = [j for j in range(len(entries)) if j not in chosen.values()]
    wanting = [i for i in range(len(attacks)) if i not in chosen]
    if len(entries) == 1 and spare:
        counted = {each.attack.name for each in named if each.times}
        wanting[1:] = [i for i in wanting[1:] if _may_hurt(attacks[i].name, counted)]
        spare *= len(wanting)
        is_guess = not all(BLOWS.search(attacks[i].name) for i in wanting[1:])
    else:
        if len(spare) < len(wanting):  # A power is the likeliest to have no roll.
            wanting.sort(key=lambda i: bool(POWERS.search(attacks[i].name)))
        is_guess = 0 < len(spare) < sum(not POWERS.search(attacks[i].name) for i in wanting)
    by_order = dict(zip(wanting, spare, strict=False))
    for i, j in by_order.items():  # A claw is given what is printed for a bite.
        is_guess |= bool(BLOWS.search(entries[j].name) and NATURAL.search(attacks[i].name))
    chosen |= by_order
    by_namesake = {attacks[i].name: j for i, j in chosen.items()}
    picks = [chosen.get(i, by_namesake.get(attack.name)) for i, attack in enumerate(attacks)]
    armed = [a if j is None else _arm(a, entries[j]) for a, j in zip(attacks, picks, strict=True)]
    extras = [entries[j] for j in spare[len(wanting) :]]
    loose = [entry for entry in extras if not _add_effect(armed, entry)]
    queue = iter(armed)
    reading = tuple(gather([next(queue) for _ in routine]) for routine in routines)
    if not loose or all(attack.damage for attack in attacks):
        return [reading], is_guess or _lacks_damage(reading)
    return _with_loose_rolls(reading, loose), True


def _singly(attacks: Sequence[Attack]) -> Routine:
    return tuple(replace(attack, times=1) for attack in attacks for _ in range(attack.times))


def _may_hurt(name: str, counted: set[str]) -> bool:
    """When one roll is given for several attacks, it is for the blows and not for the powers."""
    return not POWERS.search(name) and bool(not counted or name in counted or BLOWS.search(name))


def _lacks_damage(routines: Routines) -> bool:
    attacks = (attack for routine in routines for attack in routine)
    return any(NATURAL.search(a.name) and not (a.damage or a.note) for a in attacks)


def _add_effect(attacks: list[Attack], entry: Attack) -> bool:
    """Whether a spare entry belongs in a note, as "2d6 hug" does in that of "bite + hug"."""
    said = _words(f"{entry.name} {entry.note}")
    owners = [i for i, attack in enumerate(attacks) if _words(attack.note) & said]
    rate = entry.note if entry.note.startswith("per ") else ""  # "1d4/round blood drain"
    if entry.damage and not (owners or rate):
        return False
    for i in owners or [len(attacks) - 1]:
        words = (entry.damage, rate) if owners else ("+", entry.name, entry.damage, entry.note)
        more = " ".join(filter(None, words))
        attacks[i] = replace(attacks[i], note=f"{attacks[i].note} {more}".strip(" +"))
    return True


def _with_loose_rolls(base: Routines, loose: list[Attack]) -> list[Routines]:
    """Rolls that no attack claims are further attacks, or alternatives, or only remarks."""
    extra = gather(loose)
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
    if WEAPON.fullmatch(entry.name) and WEAPON.fullmatch(attack.name) and " " in entry.name:
        attack = replace(attack, name=entry.name)
    base, _, extra = entry.damage.rpartition("+")
    of_the_effect = _words(entry.name) & _words(attack.note) if entry.name else attack.note
    if base and "d" in extra and of_the_effect:
        # "bite + hug" for "1d6 + 2d6 hug": the hug is not part of every bite.
        return replace(attack, damage=base, note=f"{attack.note} {extra}")
    known = _words(f"{attack.name} {attack.note}")
    news = [
        " ".join(w for w in text.split() if not _words(w) & known)
        for text in (entry.name, entry.note)
    ]
    news = [text.strip(" +") for text in news if not SCRAPS.fullmatch(text.strip(" +"))]
    return replace(attack, damage=entry.damage, note=" + ".join(filter(None, [attack.note, *news])))


def _finish(routines: Routines, effect: str) -> Routines:
    """In "2 claws, bite or breath, tail" the breath stands in for the bite alone."""
    if len(routines) == 2 and len(routines[1]) > 1 and routines[1][0].name.endswith("breath"):
        first, second = routines
        routines = (*first, *second[1:]), (*first[:-1], *second)
    return tuple(tuple(_with_effect(attack, effect) for attack in routine) for routine in routines)


def _with_effect(attack: Attack, effect: str) -> Attack:
    if (attack.name, attack.damage, attack.note) == ("special", "", ""):
        attack = replace(attack, name="", note="special")  # That is no name.
    notes = [attack.note] if effect in attack.note else [attack.note, effect]
    return replace(attack, note=" + ".join(filter(None, notes)))


def _words(text: str) -> set[str]:
    """Stems, so that a stinger is a sting and a snakebite a bite."""
    words = (singular(word) for word in re.findall(r"[^\W\d]{3,}", text.lower()))
    return {re.sub(r"(?<=...)(?:ers?|ing|e)$|^snake(?=.)", "", word) for word in words}
