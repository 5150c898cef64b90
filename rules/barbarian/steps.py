"""What each step does to the barbarian (B4-B14). Whether it is legal was decided before."""

from dataclasses import replace

from rules.barbarian import events
from rules.barbarian.dangers import Danger, Outcome, pool
from rules.barbarian.events import Events, Parting, Source
from rules.barbarian.gear import Gear, Kind, without
from rules.barbarian.sheet import Token
from rules.barbarian.state import PlayState, Step, StepKind
from rules.dice import Dice

Played = tuple[PlayState, Events]

DISCARD = Step(StepKind.DISCARD)


def roll(moment: PlayState, danger: Danger, dice: Dice, *, luck: bool) -> Played:
    thrown = pool(moment.barbarian, danger, luck=luck)
    faces = dice.roll(danger.name, 6, thrown.dice)
    rolled = events.Rolled(danger, faces, thrown.target, burnt_luck=luck)
    barbarian = moment.barbarian.changed(Token.LUCK, -1) if luck else moment.barbarian
    if rolled.outcome is Outcome.DEFEAT:
        moment = replace(moment, offer=(), open_loot=False)
    return moment.done(barbarian, *_aftermath(danger, rolled.outcome)), (rolled,)


def burn(moment: PlayState, danger: Danger, artifact: Gear) -> Played:
    after = moment.done(moment.barbarian.losing(artifact), *_aftermath(danger, Outcome.TRIUMPH))
    return after, (events.Unleashed(danger, artifact),)


def _aftermath(danger: Danger, outcome: Outcome) -> tuple[Step, ...]:
    """The order of B9. A bargain adds its own Wound, and Experience its own level-up."""
    experience = Step(StepKind.EXPERIENCE, danger.rating, danger)
    if outcome is Outcome.DEFEAT:
        return Step(StepKind.ARMOR, danger.rating, danger), experience
    paid = (Step(StepKind.REWARD, danger=danger),) if outcome is Outcome.TRIUMPH else ()
    return *paid, Step(StepKind.BARGAIN, danger=danger), DISCARD, experience


def reward(moment: PlayState, prize: Gear | Token) -> Played:
    """Take a Reward, or at a bargain buy it."""
    step = moment.steps[0]
    bought = step.task is StepKind.BARGAIN
    source = Source.BARGAIN if bought else Source.REWARD
    price = (DISCARD, Step(StepKind.ARMOR, 1, step.danger)) if bought else ()
    if isinstance(prize, Token):
        return regain(moment, prize, 1, source, *price)
    return gain(replace(moment, offer=without(moment.offer, prize)), prize, source, *price)


def regain(moment: PlayState, token: Token, amount: int, source: Source, *then: Step) -> Played:
    amount = min(amount, moment.barbarian.missing(token))
    after = moment.done(moment.barbarian.changed(token, amount), *then)
    return after, (events.Regained(token, amount, source),) if amount else ()


def gain(moment: PlayState, gear: Gear, source: Source, *then: Step) -> Played:
    gained = events.Gained(gear, source, replacing=moment.barbarian.displaced_by(gear))
    return moment.done(moment.barbarian.gaining(gear), *then), (gained,)


def part_with(moment: PlayState, gear: Gear, how: Parting) -> Played:
    """Lose gear without settling the pending step. A lost Mount may leave too many Items."""
    return moment.interrupted(moment.barbarian.losing(gear), DISCARD), (events.Parted(gear, how),)


def let_armor_hold(moment: PlayState, step: Step) -> Played:
    armor = moment.barbarian.carried(Kind.ARMOR) if step.danger and step.danger.combat else ()
    held = tuple(events.ArmorHeld(piece) for piece in armor[:1])
    return moment.done(moment.barbarian, *_wounds(step, less=len(held))), held


def pay_for_wound(moment: PlayState, step: Step, price: Gear | Token) -> Played:
    before = moment.barbarian
    barbarian = before.losing(price) if isinstance(price, Gear) else before.changed(price, -1)
    if barbarian.dead:
        return PlayState(barbarian), (events.Wounded(0), events.Died(step.danger))
    event = events.Wounded(barbarian.might) if price is Token.MIGHT else events.WoundAvoided(price)
    return moment.done(barbarian, *_wounds(step, less=1)), (event,)


def _wounds(step: Step, less: int) -> tuple[Step, ...]:
    left = step.amount - less
    return (Step(StepKind.WOUND, left, step.danger),) if left else ()


def earn_experience(moment: PlayState, step: Step) -> Played:
    before = moment.barbarian
    barbarian = replace(before, experience=before.experience + step.amount)
    earned = events.Experienced(step.amount, barbarian.experience)
    if barbarian.level == before.level:
        return moment.done(barbarian), (earned,)
    barbarian = replace(barbarian, max_might=barbarian.max_might + 1)
    after = moment.done(barbarian, Step(StepKind.LEVEL_UP, danger=step.danger), DISCARD)
    return after, (earned, events.LevelledUp(barbarian.level, barbarian.max_might))
