"""What can still matter from each passage on. Games that differ only in the rest are one state."""

from dataclasses import dataclass, replace
from math import inf

from rules.barbarian import SPEAR, Gear, GearKind, Step
from rules.gamebook.book import Book, Gate, Passage, keys
from rules.gamebook.solver.graphs import components, is_loop
from rules.gamebook.solver.limits import Budget

# No gate can ask for this, since a key never begins with a space.
NAMELESS = " nameless"


@dataclass(frozen=True)
class Needs:
    """What the passages ahead can ask of a barbarian.

    With `dead_ends`, one of them can have all its links shut. What is carried on arrival then
    decides whether the game ends, so every chance to drop something counts.
    """

    keys: frozenset[str]
    combat: bool
    danger: bool
    dead_ends: bool

    def gear(self, gear: Gear) -> Gear:
        """The plainest gear that would play just as this does."""
        kind, *names = keys(gear)
        # Swapping one Weapon or Mount for another, even its like, is a chance to drop things.
        if not self.keys.isdisjoint(names) or (self.dead_ends and not gear.is_item):
            return gear
        if gear.kind is GearKind.WEAPON:
            return Gear(gear.kind, NAMELESS, gear.rating if self.combat else SPEAR.rating)
        of_use = {GearKind.MOUNT: True, GearKind.ARMOR: self.danger, GearKind.ARTIFACT: self.combat}
        if kind in self.keys or of_use.get(gear.kind):
            return Gear(gear.kind, NAMELESS)
        # It is good only for paying off a Wound, so it may pass for a kind that no gate wants.
        spare = (
            k for k in (GearKind.ITEM, GearKind.SHIELD, GearKind.VALUABLES) if k not in self.keys
        )
        return Gear(next(spare, gear.kind), NAMELESS)

    def step(self, step: Step) -> Step:
        danger = step.danger and replace(step.danger, name=NAMELESS)
        return Step(step.task, step.amount, danger, step.gear and self.gear(step.gear))


@dataclass(frozen=True)
class Outlook:
    """`horizon` is the most Experience still to be had, and `loop` the passages to come back to.

    `rank` never rises as a game goes on.
    """

    needs: Needs
    horizon: float
    loop: frozenset[str]
    rank: int


def outlooks(book: Book, budget: Budget) -> dict[str, Outlook]:
    """One for each passage that links lead to from the start."""

    def onward(name: str) -> list[str]:
        return [link.target for link in book.passages[name].exits]

    marks = {mark for passage in book.passages.values() for mark in passage.marks}
    found: dict[str, Outlook] = {}
    for rank, names in enumerate(components([book.start], onward)):
        passages = [book.passages[name] for name in names]
        later = {found[target] for name in names for target in onward(name) if target in found}
        budget.spend(sum(len(outlook.needs.keys) for outlook in later))
        loop = frozenset(names if is_loop(names, onward) else ())
        here = sum(passage.danger.rating for passage in passages if passage.danger)
        horizon = inf if loop and here else here + max((o.horizon for o in later), default=0)
        needs = _needs(passages, [outlook.needs for outlook in later], marks)
        found |= dict.fromkeys(names, Outlook(needs, horizon, loop, rank))
    return found


def _needs(passages: list[Passage], later: list[Needs], marks: set[str]) -> Needs:
    asked = frozenset(link.key for passage in passages for link in passage.exits if link.gate)
    dangers = [passage.danger for passage in passages if passage.danger]
    return Needs(
        keys=asked.union(*(needs.keys for needs in later)),
        combat=any(danger.combat for danger in dangers) or any(n.combat for n in later),
        danger=bool(dangers) or any(n.danger for n in later),
        dead_ends=any(_can_shut(p, marks) for p in passages) or any(n.dead_ends for n in later),
    )


def _can_shut(passage: Passage, marks: set[str]) -> bool:
    links = passage.exits
    if not links or not all(link.gate for link in links):
        return False
    without = {link.key for link in links if link.gate is Gate.UNLESS}
    needed = {link.key for link in links if link.gate is Gate.NEEDS}
    spent = {link.key for link in links if link.gate is Gate.SPEND} - marks
    return without.isdisjoint(needed | spent)
