"""A spell in a fight, in words: whom it can be aimed at, and what its line says will happen."""

from campaigns.models import Member
from encounters.display import wording
from encounters.state.roster import Roster
from rules import conditions
from rules.combat.spells import ReleaseSpell
from rules.effects import describe
from rules.effects.targets import is_lone, why_immune
from sheets.models import Creature
from sheets.targets import Candidates, as_target
from spellbooks.ways import way_of


def candidates(me: Member, source: Creature) -> list[Candidates] | None:
    roster = Roster.running(me.campaign)
    if roster is None or source.pk not in roster.everyone:
        return None
    own_side = roster.units[roster.places[source.pk].group_id].side
    groups = []
    for unit in roster.units.values():
        known = unit.members if me.is_gm else unit.visible
        here = [w.creature for w in known if not (w.creature.away or conditions.gone(w.conditions))]
        name = wording.told_apart(roster, unit) if me.is_gm else unit.public_name
        groups.append(Candidates(name, here, friendly=unit.side == own_side))
    return groups


def what_will_happen(roster: Roster, line: ReleaseSpell, *, for_players: bool) -> str:
    casting, effects = roster.castings[line.spell.id], line.spell.effects
    whom = ""
    if line.targets and (effects is None or effects.needs_targets):
        whom = f"on {wording.who(roster, line.targets, for_players=for_players)}"
    if for_players:
        return f"cast {casting} {whom}".strip()
    does = "yours to rule on"
    if effects is not None:
        power = way_of(roster.caster(line.spell.caster), casting.way).power(casting)
        does = describe(effects, power) or "nothing to roll"
    if line.needs_a_decision and effects and effects.needs_targets and not line.spell.offered:
        return f"{whom or 'on whom'}? {does}"
    return f"{whom}: {does}" if whom else does


def who_is_immune(roster: Roster, line: ReleaseSpell) -> str:
    """For the GM alone."""
    effects = line.spell.effects
    if effects is None or not effects.needs_targets:
        return ""
    targets = [as_target(roster.everyone[pk]) for pk in line.targets]
    reasons: dict[str, list[int]] = {}
    lone = is_lone(effects, targets)
    for target in targets:
        if why := why_immune(effects, target, lone=lone):
            reasons.setdefault(why, []).append(target.id)
    said = [f"No effect on {wording.who(roster, ids)} ({why})." for why, ids in reasons.items()]
    return " ".join([*said, "It can take only one."] if lone and targets[1:] else said)
