"""The facts of a fight at one moment. The tracker builds them from rows; a forecast plays them."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from rules import attacks, morale
from rules.health import Health
from rules.house_rules import HouseRules
from rules.morale import MoraleRecord
from rules.weapons import Weapon

Pair = tuple[int, int]
HAND_TO_HAND = ("melee", "grapple", "choke", "manoeuvre")


@dataclass(slots=True)
class Fighter:
    id: int
    name: str
    side: int
    group: int
    health: Health
    ac: int
    weapons: tuple[Weapon, ...]
    player_character: bool = False
    morale: int = 7
    # Of 1 HD or less, and its own attacks against such foes (P9).
    weak: bool = False
    attacks_on_the_weak: int = 1
    elf: bool = False
    hidden: bool = False
    keeps_back: bool = False
    # Asleep, held, fled and the like; delayed costs only its go; gone is nobody's target.
    out: bool = False
    delayed: bool = False
    gone: bool = False
    mute: bool = False
    prone: bool = False
    # It gets up again from 0 HP, as a troll does.
    mends: bool = False
    held_by: tuple[int, ...] = ()
    unloaded: bool = False
    # For reinforcements: how many of its side were out of action when it came (X7).
    earlier_losses: int = 0

    @property
    def fighting(self) -> bool:
        return self.health.hp > 0 and not self.health.dead and not self.out

    @property
    def able(self) -> bool:
        return self.fighting and not self.delayed

    @property
    def is_a_target(self) -> bool:
        return self.health.hp > 0 and not self.health.dead and not self.gone


@dataclass(frozen=True, slots=True)
class Intent:
    """A declaration. It stands from round to round until it is changed."""

    action: str = ""
    weapon: str = ""
    targets: tuple[int, ...] = ()
    # How many of the group can reach. None is all of them.
    reach: int | None = None
    moving: bool = False
    range: str = "medium"
    cover: int = 0
    concealment: int = 0
    behind: bool = False
    modifier: int = 0
    # Whether to take an attack per HD against weak foes.
    many: bool = True
    # Who is in the way of a shot. None leaves it to the rules, and 0 is nobody.
    friend: int | None = None
    # Of the damage, in percent, for a target that resists.
    harm: int = 100
    manoeuvre: str = ""
    note: str = ""

    @property
    def moves(self) -> bool:
        return self.action == "move" or (self.action == "shoot" and self.moving)

    def bonus(self, *, missile: bool) -> int:
        situation = attacks.obstruction(self.cover, self.concealment) + self.modifier
        return situation + attacks.FROM_BEHIND * self.behind + attacks.RANGES[self.range] * missile


@dataclass(frozen=True, slots=True)
class Squad:
    """Those of a group who share a declaration."""

    key: str
    members: tuple[int, ...]
    intent: Intent
    # Their initiative. Greater is faster.
    rank: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Spell:
    """One that is under way, or declared for this round."""

    id: int
    caster: int
    begun: bool


@dataclass(frozen=True, slots=True)
class Duel:
    id: int
    spell: int
    counter: int
    # "waiting", "locked" or "over".
    state: str
    rolled_this_round: bool = False
    # Whose Effect was a blast that has yet to be placed.
    blast: int | None = None


@dataclass(frozen=True, slots=True)
class Deed:
    """A task that was carried out or skipped."""

    round: int
    kind: str
    who: tuple[int, ...]
    pairs: tuple[Pair, ...] = ()
    skipped: bool = False


@dataclass
class Battle:
    house: HouseRules
    phased: bool
    fighters: dict[int, Fighter]
    squads: list[Squad]
    round: int = 1
    phase: int = 0
    # Those of the last few rounds.
    deeds: list[Deed] = field(default_factory=list)
    spells: list[Spell] = field(default_factory=list)
    duels: list[Duel] = field(default_factory=list)
    # Those hurt in phase A or B of this round (P12).
    hurt: frozenset[int] = frozenset()
    nerves: dict[int, MoraleRecord] = field(default_factory=dict)
    # Sides that lose the first round.
    surprised: frozenset[int] = frozenset()
    # Those taken off the tracker, as they were when they left.
    removed: dict[int, Fighter] = field(default_factory=dict)

    def did(self, *kinds: str, really: bool = False) -> set[int]:
        """Who is done with these this round. With `really`, skipping doesn't count."""
        deeds = (d for d in self.deeds if d.round == self.round and d.kind in kinds)
        return {who for deed in deeds if not (really and deed.skipped) for who in deed.who}

    def engaged(self) -> set[Pair]:
        """Who is in melee with whom just now, both ways round."""
        return _both_ways(deed for deed in self.deeds if deed.round >= self.round - 1)

    def met(self) -> set[Pair]:
        """Who had closed with whom before this round (P10)."""
        return _both_ways(deed for deed in self.deeds if deed.round < self.round)

    def find(self, pk: int) -> Fighter | None:
        """One who has been removed is found too, but is nobody's target."""
        if pk in self.removed and pk not in self.fighters:
            return replace(self.removed[pk], gone=True)
        return self.fighters.get(pk)

    def took_part(self) -> list[Fighter]:
        """Everyone here, and the beaten who have been removed. One removed unbeaten was a slip."""
        return [*self.fighters.values(), *(f for f in self.removed.values() if not f.fighting)]

    def losses(self, side: int) -> int:
        return sum(f.side == side and not f.fighting for f in self.took_part())

    def strain(self, fighter: Fighter) -> int:
        """From the losses of those who came with it, or of its whole side since it came (X7)."""
        # Those who broke this round weigh on the next round's checks, not on this one's.
        checked = {self.fighters[pk].group for pk in self.did("morale") if pk in self.fighters}

        def out(these: list[Fighter]) -> int:
            return sum(not f.fighting and not (f.gone and f.group in checked) for f in these)

        earlier = fighter.earlier_losses
        side = [f for f in self.took_part() if f.side == fighter.side]
        own = [f for f in side if f.earlier_losses == earlier]
        return max(
            morale.strain(len(own), sum(f.health.dead for f in own), out(own)),
            morale.strain(len(side) - earlier, 0, max(0, out(side) - earlier)),
        )

    def can_hold(self, holders: Iterable[int]) -> bool:
        """A hold lasts while any holder is still in the fight (P11)."""
        return any(pk in self.fighters and self.fighters[pk].fighting for pk in holders)

    def standing(self, ids: Iterable[int]) -> list[Fighter]:
        return [self.fighters[pk] for pk in ids if pk in self.fighters and self.fighters[pk].able]


def _both_ways(deeds: Iterable[Deed]) -> set[Pair]:
    pairs = [pair for deed in deeds if deed.kind in HAND_TO_HAND for pair in deed.pairs]
    return {*pairs, *((b, a) for a, b in pairs)}
