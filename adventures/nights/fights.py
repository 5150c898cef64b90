"""A fight, in a sentence for a recap."""

from collections import Counter, defaultdict

from adventures.nights.wording import listed
from encounters.bestiary.statblocks import plural
from encounters.state.foes import foes_of, party_fled
from encounters.state.roster import Roster

OWN_DOING = ("fled", "retreated", "surrendered")


def tell_fight(roster: Roster, *, is_over: bool) -> str:
    foes = [foe for foe in foes_of(roster) if not foe.who.creature.secret]
    met = Counter(foe.who.creature.name for foe in foes)
    fought = f"They fought {_counted(met, met)}" if met else "There was a fight"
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
        ends = (f"{_counted(some, met)} {_came_to(fate, some)}" for fate, some in by_fate.items())
        fought += f": {'; '.join(ends)}"
    return f"{fought}. The party fled." if party_fled(roster) else f"{fought}."


def _counted(some: Counter[str], met: Counter[str]) -> str:
    """One of a kind may be a person, so it goes by its bare name."""
    return listed(
        name if met[name] == 1 else f"{count} {plural(name) if count > 1 else name}"
        for name, count in some.items()
    )


def _came_to(fate: str, some: Counter[str]) -> str:
    if fate in OWN_DOING:
        return fate
    return f"{'were' if some.total() > 1 else 'was'} {fate}"
