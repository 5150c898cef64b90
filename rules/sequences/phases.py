"""The phased round (P2-P5): every side completes a phase before the next begins."""

from rules.combat.battle import Battle, Fighter
from rules.combat.now_line import LineId, Stage
from rules.combat.options import Grappling, Options
from rules.combat.turns import Position
from rules.initiative import fastest_first
from rules.sequences.base import Phase, Sequence, SortKey

MORALE, DECLARATIONS, MISSILES, MELEE, MAGIC = range(5)


class Phases(Sequence):
    label = "In phases, by side"
    phases = (
        Phase(
            "Morale",
            (Stage.MORALE,),
            rules="P3 X7",
            nothing_due=(
                "No check is due. One falls due at a side's first death, and at half strength."
            ),
        ),
        Phase(
            "Declarations",
            (Stage.DECLARING,),
            rules="P4 P2 P1",
            nothing_due="Nobody can act this round.",
        ),
        Phase(
            "Missiles & Movement",
            (Stage.MOVEMENT, Stage.MISSILES, Stage.BEGINNING_SPELLS),
            rules="P6 P7 P8 F3",
            nothing_due="Nobody has declared a shot, a move or a spell.",
            button="Missiles",
        ),
        Phase(
            "Melee", (Stage.MELEE,), rules="P9 P10 P11 F4", nothing_due="Nobody is left to strike."
        ),
        Phase("Magic", (Stage.MAGIC,), rules="P12 D1", nothing_due="No spell is under way."),
    )
    options = Options(
        Grappling.BY_HIT_DICE,
        two_shots=True,
        attacks_per_hit_die=True,
        weapon_lengths=True,
        spells_begin_in=MISSILES,
        retreats_begin_in=MISSILES,
        save_if_hurt_in=(MISSILES, MELEE),
    )

    def reveals_slower_sides(self, position: Position) -> bool:
        return position.phase >= DECLARATIONS

    def place(self, battle: Battle, line: LineId, first: Fighter) -> SortKey:
        rank = self.rank(battle, first)
        if battle.position.phase == DECLARATIONS:  # The slowest side declares first (P4).
            return (line.tier, rank, -first.side, first.group, first.id)
        return (line.tier, fastest_first(rank), first.side, first.group, first.id)
