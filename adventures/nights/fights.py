"""A fight, in a sentence for a recap."""

from collections import Counter, defaultdict

from adventures.nights.wording import listed
from encounters.bestiary.statblocks import plural
from encounters.bestiary.statblocks.proper_names import is_a_kind, with_an_article
from encounters.state.foes import foes_of, party_fled
from encounters.state.roster import Roster

OWN_DOING = ("fled", "retreated", "surrendered")


def tell_fight(roster: Roster, *, is_over: bool) -> str:
    foes = [foe for foe in foes_of(roster) if not foe.who.creature.secret]
    met = Counter(foe.who.creature.name for foe in foes)
    kinds = {
        creature.name
        for creature in (foe.who.creature for foe in foes)
        if is_a_kind(creature.name, comes_in_numbers=bool(creature.number or creature.appearing))
    }
    lone = [name for name, count in met.items() if count == 1]
    at_first = {name: with_an_article(name) if name in kinds else name for name in lone}
    later = {name: f"the {name}" if name in kinds else name for name in lone}
    fought = f"They fought {_counted(met, at_first)}" if met else "There was a fight"
    if not is_over:
        return f"{fought}, and left it unfinished."
    by_fate: dict[str, Counter[str]] = defaultdict(Counter)
    for foe in foes:
        if foe.fate:
            by_fate[foe.fate][foe.who.creature.name] += 1
    if list(by_fate.values()) == [met]:
        (fate,) = by_fate
        fought += f", {'all of whom' if met.total() > 1 else 'who'} {_came_to(fate, met)}"
    elif by_fate:
        ends = (f"{_counted(some, later)} {_came_to(fate, some)}" for fate, some in by_fate.items())
        fought += f": {'; '.join(ends)}"
    return f"{fought}. The party fled." if party_fled(roster) else f"{fought}."


def _counted(some: Counter[str], lone: dict[str, str]) -> str:
    """`lone` has what to call each foe that was the only one of its name."""
    return listed(
        lone.get(name) or f"{count} {plural(name) if count > 1 else name}"
        for name, count in some.items()
    )


def _came_to(fate: str, some: Counter[str]) -> str:
    if fate in OWN_DOING:
        return fate
    return f"{'were' if some.total() > 1 else 'was'} {fate}"
