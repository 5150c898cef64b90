"""Shots and blows."""

from campaigns.act import Act
from campaigns.log.lines import Part, Span, die, gm_only, strong
from encounters.actions import declarations, interruptions, special_attacks
from encounters.display import wording
from encounters.now_list.attack_results import AttackResults, needs_to_hit
from encounters.now_list.handlers import LineHandler
from encounters.now_list.results import Results
from encounters.state.roster import Roster
from rules import armour, attacks, health
from rules.combat import aiming, attack_rolls
from rules.combat.attack_rolls import Aimed, Landed
from rules.combat.attacks import MIDDLE_TIER, Melee, Shoot, WeaponAttack
from rules.combat.declarations import Intent
from rules.combat.options import Interruption
from rules.effects import Effects
from sheets.actions import conditions, defences, equipment, hit_points, rolls
from sheets.models import Creature, Wound
from sheets.stats import Stats

# More than this in one volley share a line of the log.
MOST_MISSES_TOLD = 3


class AttackHandler(LineHandler[WeaponAttack]):
    players_may = True

    def describe(self, roster: Roster, line: WeaponAttack, *, for_players: bool = False) -> str:
        if not line.pairs:
            return super().describe(roster, line, for_players=for_players)
        intent = line.squad.intent
        aimed = attack_rolls.aim(roster.battle, intent, line.pairs)
        if not aimed:
            return "crossbow empty" if intent.moving else "loads the crossbow"
        said = aiming.weapon_for(aimed[0].attacker, intent).name
        if len(aimed) > len(line.who):
            said += f" × {len(aimed)}"
        targets = dict.fromkeys(each.target.id for each in aimed)
        said += f" at {wording.who(roster, targets, for_players=for_players)}"
        if friend := next((each.friend for each in aimed if each.friend), None):
            said += f", past {wording.who(roster, [friend.id], for_players=for_players)}"
        if for_players and not wording.has_open_odds(roster, line):
            return said
        rolls_needed = {(each.bonus, each.ac) for each in aimed}
        chances = [attacks.chance(bonus, ac) for bonus, ac in rolls_needed]
        return f"{wording.percent(*chances)} · {said}"

    def needs(self, roster: Roster, line: WeaponAttack, *, for_players: bool = False) -> str:
        if for_players and not wording.has_open_odds(roster, line):
            return ""
        return needs_to_hit(attack_rolls.aim(roster.battle, line.squad.intent, line.pairs))

    def results(
        self, roster: Roster, line: WeaponAttack, *, for_players: bool = False
    ) -> Results | None:
        aimed = attack_rolls.aim(roster.battle, line.squad.intent, line.pairs)
        if not aimed:
            return None
        knows = not for_players or wording.has_open_odds(roster, line)
        return AttackResults(roster, aimed, for_players=for_players, knows_the_odds=knows)

    def reminder(self, roster: Roster, line: WeaponAttack) -> str:
        """The attacker's abilities, and what its targets resist."""
        targets = (roster.everyone[pk] for _, pk in line.pairs)
        weapon = aiming.weapon_for(roster.battle.fighters[line.who[0]], line.squad.intent)
        resisted = {who.creature.name: wording.defence_against(who, weapon) for who in targets}
        notes = [f"{name}: {note}" for name, note in resisted.items() if note]
        riders = dict.fromkeys(rider.name for swing in weapon.swings for rider in swing.riders)
        notes += [f"{name} on a hit." for name in riders]
        return " ".join([*notes, roster.everyone[line.who[0]].creature.special]).strip()


class MeleeHandler(AttackHandler, handles=Melee):
    def why_here(self, roster: Roster, line: WeaponAttack) -> str:
        if not roster.sequence.options.weapon_lengths or line.tier == MIDDLE_TIER:
            return ""
        weapon = aiming.weapon_for(roster.battle.fighters[line.who[0]], line.squad.intent)
        return f"{weapon.length}, so {'first' if line.tier < MIDDLE_TIER else 'last'}"

    def perform(self, act: Act, roster: Roster, line: WeaponAttack, *, sure: bool) -> None:
        landed = _roll(act, roster, line, Wound.Kind.MELEE, sure=sure)
        _aftermath(act, roster, landed)


class ShootHandler(AttackHandler, handles=Shoot):
    def perform(self, act: Act, roster: Roster, line: WeaponAttack, *, sure: bool) -> None:
        landed = _roll(act, roster, line, Wound.Kind.MISSILE, sure=sure)
        _spend_ammunition(act, roster, [each.aimed for each in landed])
        _splash(act, roster, landed)
        _work_the_crossbows(act, roster, line)
        _aftermath(act, roster, landed)


def _roll(act: Act, roster: Roster, line: WeaponAttack, kind: str, *, sure: bool) -> list[Landed]:
    """Roll every attack of the line, deal the wounds, and tell the log."""
    battle, intent = roster.battle, line.squad.intent
    aimed = attack_rolls.aim(battle, intent, line.pairs)
    for each in aimed:
        if each.target.hidden and not act.me.is_gm:
            each.target.name = "something"  # A name would reach the prompt for real dice.
    landed = attack_rolls.roll_attacks(battle, intent, aimed, act.dice, sure=sure)
    for pk in line.who:
        if (who := roster.everyone[pk]).items:
            equipment.take_in_hand(act, who, aiming.weapon_for(battle.fighters[pk], intent))
    if len(line.who) > 1 and landed:
        hits = sum(each.blow.hit for each in landed)
        unseen_attacker = any(roster.everyone[pk].creature.secret for pk in line.who)
        secret = unseen_attacker or any(each.target.hidden for each in aimed)
        act.say(roster.named(line.who), f": {hits} of {len(landed)} attacks hit.", secret=secret)
    wide = [each for each in landed if _is_a_plain_miss(roster, each)]
    if len(wide) <= MOST_MISSES_TOLD:
        wide = []
    for blow in landed:
        if not any(blow is each for each in wide):
            _tell(act, roster, blow, kind)
    if wide:
        faces = [die(each.blow.natural) for each in wide if each.blow.natural]
        stated = rolls.AS_STATED if len(faces) < len(wide) else ""
        told = Span(f"The rest miss{stated}{': ' if faces else '.'}", "soft")
        act.say(told, faces, secret=roster.fight.secret)
    return landed


def _aftermath(act: Act, roster: Roster, landed: list[Landed]) -> None:
    hurt = {each.victim.id: None for each in landed if each.victim and each.damage}
    for pk in {each.victim.id: None for each in landed if each.victim}:
        if pk not in hurt:  # A hit that does no damage is still a hit.
            interruptions.interrupt(act, roster, pk, Interruption.HIT)
    hit_points.run_after_harm(act, [roster.everyone[pk].creature for pk in hurt])
    special_attacks.deliver_riders(act, roster, landed)


def _is_a_plain_miss(roster: Roster, landed: Landed) -> bool:
    aimed, blow = landed.aimed, landed.blow
    in_sight = not roster.unseen([aimed.attacker.id]) and not roster.unseen([aimed.target.id])
    return in_sight and not (blow.hit or blow.mishap or aimed.friend)


def _spend_ammunition(act: Act, roster: Roster, aimed: list[Aimed]) -> None:
    for pk in {each.attacker.id: None for each in aimed if each.swing.spends}:
        swings = [each.swing for each in aimed if each.attacker.id == pk]
        who = roster.everyone[pk]
        equipment.spend_ammunition(act, who, swings)
        flasks = (item for item in who.items if item.pk == swings[0].spends and swings[0].lingers)
        if any(not item.quantity for item in flasks):
            # Or the declaration would stand, with some other weapon.
            declarations.store(act, roster, [pk], Intent())
            act.say(who.creature.named, " must declare again.", secret=who.creature.is_monster)


def _splash(act: Act, roster: Roster, landed: list[Landed]) -> None:
    """Oil and holy water do their damage again in the next round (G2)."""
    for each in landed:
        swing = each.aimed.swing
        if swing.lingers and each.damage and each.victim and each.victim.is_a_target:
            victim = roster.everyone[each.victim.id].creature
            conditions.begin(
                act,
                [victim],
                swing.lingers,
                1,
                top_of_round=True,
                each_round=swing.damage,
                threat=swing.threat,
            )


def _tell(act: Act, roster: Roster, landed: Landed, kind: str) -> None:
    aimed, blow = landed.aimed, landed.blow
    who = roster.everyone[aimed.attacker.id]
    attacker, target = who.creature, roster.everyone[aimed.target.id].creature
    line: list[Part] = [attacker.named, " hits " if blow.hit else " misses ", target.named]
    if blow.natural:
        against = f" against {armour.show(aimed.ac, roster.house)}"
        line += [
            gm_only(": ", rolls.attack_roll(who, blow), when=attacker.secret),
            gm_only(against, when=target.is_monster or attacker.is_monster),
        ]
    line += [rolls.AS_STATED if blow.stated else "", ". "]
    if aimed.friend and not blow.hit:
        friend = roster.everyone[aimed.friend.id].creature
        if blow.stray:
            line += [strong("It strikes "), friend.named, "! "]
        elif roster.house.stray_shots == "miss":
            line += ["It passes ", friend.named, " by."]
    if landed.victim and blow.rolled:
        line.append(_wound(act, who, roster.everyone[landed.victim.id].creature, landed, kind))
    elif blow.rolled:
        line.append("Already down.")
    unseen = (target.secret and attacker.is_monster) or (attacker.secret and not blow.hit)
    act.say(line, rolls.attack_note(aimed.swing, blow), secret=unseen or roster.fight.secret)
    rolls.suffer_mishap(act, who, blow)


def _wound(act: Act, who: Stats, victim: Creature, landed: Landed, kind: str) -> Part:
    assert landed.victim is not None
    threat, why = landed.victim.defences.takes_a_blow_as(landed.aimed.swing.threat), None
    if landed.resisted:
        defences.record(act, victim, threat, Effects(amount=str(min(landed.resisted, health.MOST))))
        why = defences.reason(victim, threat, landed.percent)
    if why and not landed.percent:
        return [strong("It does no harm"), why, "."]
    outcome = hit_points.wound(act, victim, landed.damage, kind, threat) if landed.damage else "."
    return [rolls.damage_roll(who, landed.blow, landed.damage), why or "", outcome]


def _work_the_crossbows(act: Act, roster: Roster, line: WeaponAttack) -> None:
    battle, intent = roster.battle, line.squad.intent
    idle = []
    for fighter in (battle.fighters[pk] for pk in line.who):
        weapon = aiming.weapon_for(fighter, intent)
        moving = intent.moving or fighter.prone
        if weapon.crossbow:
            empty = aiming.is_empty_afterwards(battle, weapon, moving=moving)
            act.change(roster.places[fighter.id], unloaded=empty)
        if not aiming.shots(battle, fighter, weapon, moving=moving):
            idle.append(fighter.id)
    if idle:
        told = (
            ": the crossbow is empty, and loading it takes standing still."
            if intent.moving
            else " reloads."
        )
        act.say(roster.named(idle), told, secret=roster.unseen(idle))
