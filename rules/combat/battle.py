"""The facts of a fight at one moment. The tracker builds them from rows; a forecast plays them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from operator import attrgetter
from typing import Protocol

from rules import conditions, dying, regeneration
from rules.combat.declarations import Squad
from rules.combat.deeds import Deed, DeedKind, Pair, Uses
from rules.combat.options import Options
from rules.combat.turns import Position
from rules.defences import NO_DEFENCES, Defences
from rules.dice import Dice
from rules.effects import Effects
from rules.health import Health, bleeds, hurt
from rules.house_rules import HouseRules
from rules.initiative import Rank
from rules.morale import MoraleRecord
from rules.regeneration import UNINJURED, Injuries
from rules.special_attacks import SpecialAttack
from rules.weapons import Weapon

# What foes add to their attacks on one who retreats (F3).
AGAINST_A_RETREAT = 2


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
    # If magic makes it better than `ac`.
    missile_ac: int | None = None
    extra_hp: int = 0
    # Of 1 HD or less, and its own attacks against such foes (P9).
    weak: bool = False
    attacks_on_the_weak: int = 1
    shoots_on_the_move: bool = False
    undead: bool = False
    hidden: bool = False
    keeps_back: bool = False
    # It has turned its back this round, and `shield` is the part of `ac` that it loses so (F3).
    retreating: bool = False
    shield: int = 0
    raging: bool = False
    # Asleep, held, fled and the like; delayed costs only its go; gone is nobody's target.
    out: bool = False
    delayed: bool = False
    gone: bool = False
    mute: bool = False
    prone: bool = False
    # It gets up again from 0 HP, as a troll does.
    mends: bool = False
    # The reading of the clock at which it fell, while it is bleeding (C9).
    bleeding_since: int | None = None
    held_by: tuple[int, ...] = ()
    unloaded: bool = False
    # For reinforcements: how many of its side were out of action when it came (X7).
    earlier_losses: int = 0
    # Its Hit Dice, if it has no class; and its number among those of its name.
    level: int = 1
    number: int | None = None
    conditions: tuple[str, ...] = ()
    # Its breath and gazes, and how often it has used each today. Riders are on its weapons.
    special_attacks: tuple[SpecialAttack, ...] = ()
    special_uses: Mapping[str, int] = field(default_factory=dict)
    # Those who have fastened on to it (F1).
    clung_to_by: tuple[int, ...] = ()
    defences: Defences = NO_DEFENCES
    # Only in a forecast. The tracker reads them from its wounds.
    injuries: Injuries = UNINJURED

    def __copy__(self) -> "Fighter":
        """Several times quicker than the default."""
        return Fighter(*_figures(self))

    @property
    def fighting(self) -> bool:
        return self.health.hp > 0 and not self.health.dead and not self.out

    @property
    def able(self) -> bool:
        return self.fighting and not self.delayed

    @property
    def is_a_target(self) -> bool:
        """Nobody goes on hacking at a statue."""
        is_there = self.health.hp > 0 and not self.health.dead and not self.gone
        return is_there and conditions.PETRIFIED not in self.conditions

    def ac_against(self, *, missile: bool) -> int:
        """The bonus against a retreat comes off here, so that it follows a redirected blow."""
        ac = self.ac - self.shield if self.retreating else self.ac
        if missile and self.missile_ac and self.missile_ac > self.ac:
            ac = self.missile_ac
        return ac - AGAINST_A_RETREAT if self.retreating else ac

    def take(self, damage: int, house: HouseRules, clock: int, threat: str = "") -> None:
        damage, self.extra_hp = conditions.soak(damage, self.extra_hp)
        if damage:
            is_bleeder = bleeds(self.player_character, house)
            mends = self.mends or regeneration.survives_falling(self.defences, threat)
            new = hurt(self.health, damage, bleeds=is_bleeder, mends=mends)
            if self.defences.regenerates:
                self.injuries = self.injuries.after(
                    self.defences, threat, self.health, new.hp, clock
                )
            self.become(new, house, clock)

    def become(self, new: Health, house: HouseRules, clock: int) -> None:
        """Take the health that a blow or bleeding has left it with."""
        opens_a_wound = bleeds(self.player_character, house)
        self.bleeding_since = dying.bleeding_since(
            self.health, new, self.bleeding_since, clock, opens_a_wound=opens_a_wound
        )
        self.health = new


_figures = attrgetter(*(each.name for each in fields(Fighter)))


@dataclass(frozen=True, slots=True)
class BattleSpell:
    """One that is under way, or declared for this round."""

    id: int
    caster: int
    begun: bool
    # None until the GM has ruled on it.
    effects: Effects | None = None
    targets: tuple[int, ...] = ()
    aimed_by_gm: bool = False
    # Its effects are a guess, which the GM has yet to confirm.
    offered: bool = False
    # It can't be interrupted or countered (M5).
    steady: bool = False
    # It was begun this round, or is yet to be, and goes off in the next (M4).
    slow: bool = False


@dataclass(frozen=True, slots=True)
class Save:
    """Against a special attack that has reached these of one group (F1)."""

    id: int
    name: str
    effects: Effects
    # The monster, and its Hit Dice.
    source: int
    level: int
    victims: tuple[int, ...]


class ForecastMagic(Protocol):
    """What spells and special attacks call on in a forecast, where there are no rows."""

    def begin(self, spell: BattleSpell) -> None: ...

    def concentrate(self, spell: BattleSpell, dice: Dice) -> None: ...

    def finish(self, spell: BattleSpell, dice: Dice, *, is_lost: bool = False) -> None: ...

    def afflict(
        self, effects: Effects, level: int, ids: Sequence[int], dice: Dice, clinger: Fighter | None
    ) -> None: ...


class DuelState(StrEnum):
    WAITING = "waiting"
    LOCKED = "locked"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Duel:
    id: int
    spell: int
    counter: int
    state: DuelState
    rolled_this_round: bool = False
    # Whose Effect was a blast that has yet to be placed.
    blast: int | None = None


@dataclass
class Battle:
    house: HouseRules
    options: Options
    fighters: dict[int, Fighter]
    squads: list[Squad]
    position: Position = field(default_factory=Position)
    # By side or by group, as the sequence rolls it. One that has yet to roll is left out.
    initiative: dict[int, Rank] = field(default_factory=dict)
    # The campaign's clock.
    clock: int = 0
    # Those of the last few rounds.
    deeds: list[Deed] = field(default_factory=list)
    spells: list[BattleSpell] = field(default_factory=list)
    duels: list[Duel] = field(default_factory=list)
    saves: list[Save] = field(default_factory=list)
    # Casters hurt this round, in a phase in which that forces a save (P12).
    hurt: frozenset[int] = frozenset()
    # By group.
    morale: dict[int, MoraleRecord] = field(default_factory=dict)
    # Sides that lose the first round.
    surprised: frozenset[int] = frozenset()
    # Those taken off the tracker, as they were when they left.
    removed: dict[int, Fighter] = field(default_factory=dict)
    # Only in a forecast, and only if someone has a spell or a special attack.
    magic: ForecastMagic | None = None

    @property
    def round(self) -> int:
        return self.position.round

    def _this_round(self) -> list[Deed]:
        now = self.position.round
        return [deed for deed in self.deeds if deed.round == now]

    def did(self, *kinds: type[DeedKind]) -> set[int]:
        """Who has carried out or skipped one of these this round."""
        deeds = (deed for deed in self._this_round() if issubclass(deed.kind, kinds))
        return {who for deed in deeds for who in deed.who}

    def used(self, uses: Uses, *, or_skipped: bool = False) -> set[int]:
        """Who has used any of these up this round."""
        deeds = (deed for deed in self._this_round() if deed.kind.uses & uses)
        return {who for deed in deeds if or_skipped or not deed.skipped for who in deed.who}

    def had_their_go(self) -> set[int]:
        return self.used(Uses.ACTION | Uses.GO, or_skipped=True)

    def busy_with_magic(self) -> set[int]:
        """Casting or duelling, and so doing nothing else."""
        duels = (d for d in self.duels if d.state != DuelState.OVER or d.rolled_this_round)
        return {duel.counter for duel in duels} | {spell.caster for spell in self.spells}

    def clinging(self) -> set[int]:
        """Fastened on to someone who still lives, and so making no attack."""
        victims = (f for f in self.fighters.values() if f.clung_to_by and not f.health.dead)
        return {pk for victim in victims for pk in victim.clung_to_by}

    def spent_on(self, *kinds: type[DeedKind]) -> set[int]:
        """Who can't do one of these now: they have already, or their action went elsewhere."""
        return self.did(*kinds) | self.used(Uses.ACTION) | self.busy_with_magic()

    def is_ready(self, fighter: Fighter) -> bool:
        return fighter.able and not (fighter.side in self.surprised and self.round == 1)

    def ready(self, squad: Squad, but: set[int]) -> tuple[int, ...]:
        members = (pk for pk in squad.members if pk not in but)
        return tuple(pk for pk in members if self.is_ready(self.fighters[pk]))

    def squad_of(self, pk: int) -> Squad:
        return next(squad for squad in self.squads if pk in squad.members)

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

    def is_decided(self) -> bool:
        """There were foes, and now only one side has anyone who could be attacked."""
        standing = {fighter.side for fighter in self.fighters.values() if fighter.is_a_target}
        return len(standing) < 2 <= len({fighter.side for fighter in self.took_part()})

    def can_hold(self, holders: Iterable[int]) -> bool:
        """A hold lasts while any holder is still in the fight, and not running from it (F5)."""
        here = (self.fighters[pk] for pk in holders if pk in self.fighters)
        return any(holder.fighting and not holder.retreating for holder in here)

    def standing(self, ids: Iterable[int]) -> list[Fighter]:
        return [self.fighters[pk] for pk in ids if pk in self.fighters and self.fighters[pk].able]


def _both_ways(deeds: Iterable[Deed]) -> set[Pair]:
    pairs = [pair for deed in deeds if deed.kind.hand_to_hand for pair in deed.pairs]
    return {*pairs, *((b, a) for a, b in pairs)}
