"""Shots and blows."""

from collections import Counter

from campaigns.act import Act
from campaigns.log.lines import Part, Span, die, gm_only, strong
from encounters.state.roster import Roster
from rules import ammunition, armour
from rules.combat import aiming, attack_rolls
from rules.combat.attack_rolls import Aimed, Landed
from rules.combat.battle import Intent
from rules.combat.tasks import Task
from sheets.actions import hit_points, rolls
from sheets.models import Wound

# More than this in one volley share a line of the log.
MOST_MISSES_TOLD = 3


def attack(act: Act, roster: Roster, task: Task, *, sure: bool = False) -> None:
    battle, intent = roster.battle, task.squad.intent
    aimed = attack_rolls.aim(battle, intent, task.pairs)
    if not act.me.is_gm:  # A name would reach the prompt for real dice.
        for each in aimed:
            each.target.name = "something" if each.target.hidden else each.target.name
    landed = attack_rolls.roll_attacks(battle, intent, aimed, act.dice, sure=sure)
    if len(task.who) > 1 and landed:
        hits = sum(each.blow.hit for each in landed)
        headline = f": {hits} of {len(landed)} attacks hit."
        seen = [roster.everyone[pk] for pk in task.who]
        hidden = any(who.creature.secret for who in seen) or any(
            each.target.hidden for each in aimed
        )
        act.say(roster.named(task.who), headline, secret=hidden)
    kind = Wound.Kind.MISSILE if task.kind == "shoot" else Wound.Kind.MELEE
    wide = [each for each in landed if _is_a_plain_miss(roster, each)]
    wide = wide if len(wide) > MOST_MISSES_TOLD else []
    for blow in landed:
        if not any(blow is each for each in wide):
            _tell(act, roster, blow, kind)
    if wide:
        faces = [die(each.blow.natural or 0) for each in wide]
        act.say(Span("The rest miss: ", "soft"), faces, secret=roster.fight.secret)
    if task.kind == "shoot":
        _spend_ammunition(act, roster, intent, aimed)
        _work_the_crossbows(act, roster, task)
    hurt = {each.victim.id: None for each in landed if each.victim and each.damage}
    hit_points.aftermath(act, [roster.everyone[pk].creature for pk in hurt])


def _is_a_plain_miss(roster: Roster, landed: Landed) -> bool:
    aimed, blow = landed.aimed, landed.blow
    in_sight = not roster.unseen([aimed.attacker.id]) and not roster.unseen([aimed.target.id])
    return in_sight and not (blow.hit or blow.mishap or aimed.friend)


def _spend_ammunition(act: Act, roster: Roster, intent: Intent, aimed: list[Aimed]) -> None:
    """Crossed off where a sheet lists it. Running out is told, and stops nobody."""
    for pk, shots in Counter(each.attacker.id for each in aimed).items():
        who, weapon = roster.everyone[pk], aiming.weapon_for(roster.battle.fighters[pk], intent)
        if not (item := ammunition.for_weapon(weapon.name, who.items)):
            continue
        act.change(item, quantity=max(0, item.quantity - shots))
        if item.quantity <= ammunition.FEW:
            left = strong(f"{item}: {item.quantity or 'none'} left.")
            act.say(who.creature.named, ", ", left, secret=who.creature.is_monster)


def _tell(act: Act, roster: Roster, landed: Landed, kind: str) -> None:
    aimed, blow = landed.aimed, landed.blow
    who = roster.everyone[aimed.attacker.id]
    attacker, target = who.creature, roster.everyone[aimed.target.id].creature
    line: list[Part] = [attacker.named, " hits " if blow.hit else " misses ", target.named]
    if blow.natural:
        against = f" against {armour.show(aimed.target.ac, roster.house)}"
        line += [
            gm_only(": ", rolls.attack_roll(who, blow), when=attacker.secret),
            gm_only(against, when=target.is_monster or attacker.is_monster),
        ]
    line.append(". ")
    if aimed.friend and not blow.hit:
        friend = roster.everyone[aimed.friend.id].creature
        if blow.stray:
            line += [strong("It strikes "), friend.named, "! "]
        elif roster.house.stray_shots == "miss":
            line += ["It passes ", friend.named, " by."]
    if landed.victim and blow.rolled:
        victim = roster.everyone[landed.victim.id].creature
        outcome = hit_points.wound(act, victim, landed.damage, kind) if landed.damage else "."
        line += [rolls.damage_roll(who, blow, landed.damage), outcome]
    elif blow.rolled:
        line.append("Already down.")
    unseen = (target.secret and attacker.is_monster) or (attacker.secret and not blow.hit)
    act.say(line, rolls.asides(aimed.swing, blow), secret=unseen or roster.fight.secret)
    rolls.suffer_mishap(act, who, blow)


def _work_the_crossbows(act: Act, roster: Roster, task: Task) -> None:
    battle, intent = roster.battle, task.squad.intent
    idle = []
    for fighter in (battle.fighters[pk] for pk in task.who):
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
