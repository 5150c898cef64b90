"""What each step does to the barbarian (B4-B14). Whether it is legal was decided before."""

from dataclasses import replace

from rules.barbarian import events
from rules.barbarian.dangers import Danger, Outcome, pool
from rules.barbarian.events import Events, GearSource, LossCause
from rules.barbarian.gear import Gear, GearKind, without
from rules.barbarian.sheet import Token
from rules.barbarian.state import PlayState, Step, StepKind
from rules.dice import Dice

Played = tuple[PlayState, Events]

DISCARD = Step(StepKind.DISCARD)


def roll(state: PlayState, danger: Danger, dice: Dice, *, luck: bool) -> Played:
    thrown = pool(state.barbarian, danger, luck=luck)
    faces = dice.roll(danger.name, 6, thrown.dice)
    rolled = events.DangerRolled(danger, faces, thrown.target, burnt_luck=luck)
    barbarian = state.barbarian.changed(Token.LUCK, -1) if luck else state.barbarian
    if rolled.outcome is Outcome.DEFEAT:
        state = replace(state, offer=(), open_loot=False)
    return state.done(barbarian, *_aftermath(danger, rolled.outcome)), (rolled,)


def burn(state: PlayState, danger: Danger, artifact: Gear) -> Played:
    after = state.done(state.barbarian.losing(artifact), *_aftermath(danger, Outcome.TRIUMPH))
    return after, (events.Unleashed(danger, artifact),)


def _aftermath(danger: Danger, outcome: Outcome) -> tuple[Step, ...]:
    """The order of B9. A bargain adds its own Wound, and Experience its own level-up."""
    experience = Step(StepKind.EXPERIENCE, danger.rating, danger)
    if outcome is Outcome.DEFEAT:
        return Step(StepKind.ARMOR, danger.rating, danger), experience
    paid = (Step(StepKind.REWARD, danger=danger),) if outcome is Outcome.TRIUMPH else ()
    return *paid, Step(StepKind.BARGAIN, danger=danger), DISCARD, experience


def reward(state: PlayState, prize: Gear | Token) -> Played:
    """Take a Reward, or at a bargain buy it."""
    step = state.steps[0]
    bought = step.task is StepKind.BARGAIN
    source = GearSource.BARGAIN if bought else GearSource.REWARD
    price = (DISCARD, Step(StepKind.ARMOR, 1, step.danger)) if bought else ()
    if isinstance(prize, Token):
        return regain(state, prize, 1, source, *price)
    return gain(replace(state, offer=without(state.offer, prize)), prize, source, *price)


def regain(state: PlayState, token: Token, amount: int, source: GearSource, *then: Step) -> Played:
    amount = min(amount, state.barbarian.missing(token))
    after = state.done(state.barbarian.changed(token, amount), *then)
    return after, (events.Regained(token, amount, source),) if amount else ()


def gain(state: PlayState, gear: Gear, source: GearSource, *then: Step) -> Played:
    gained = events.Gained(gear, source, replacing=state.barbarian.displaced_by(gear))
    return state.done(state.barbarian.gaining(gear), *then), (gained,)


def lose_gear(state: PlayState, gear: Gear, how: LossCause) -> Played:
    """Lose gear without settling the pending step. A lost Mount may leave too many Items."""
    return state.interrupted(state.barbarian.losing(gear), DISCARD), (events.GearLost(gear, how),)


def let_armor_hold(state: PlayState, step: Step) -> Played:
    armor = state.barbarian.carried(GearKind.ARMOR) if step.danger and step.danger.combat else ()
    held = tuple(events.ArmorHeld(piece) for piece in armor[:1])
    return state.done(state.barbarian, *_wounds(step, less=len(held))), held


def pay_for_wound(state: PlayState, step: Step, price: Gear | Token) -> Played:
    before = state.barbarian
    barbarian = before.losing(price) if isinstance(price, Gear) else before.changed(price, -1)
    if barbarian.dead:
        return PlayState(barbarian), (events.Wounded(0), events.Died(step.danger))
    event = events.Wounded(barbarian.might) if price is Token.MIGHT else events.WoundAvoided(price)
    return state.done(barbarian, *_wounds(step, less=1)), (event,)


def _wounds(step: Step, less: int) -> tuple[Step, ...]:
    left = step.amount - less
    return (Step(StepKind.WOUND, left, step.danger),) if left else ()


def earn_experience(state: PlayState, step: Step) -> Played:
    before = state.barbarian
    barbarian = replace(before, experience=before.experience + step.amount)
    earned = events.Experienced(step.amount, barbarian.experience)
    if barbarian.level == before.level:
        return state.done(barbarian), (earned,)
    barbarian = replace(barbarian, max_might=barbarian.max_might + 1)
    after = state.done(barbarian, Step(StepKind.LEVEL_UP, danger=step.danger), DISCARD)
    return after, (earned, events.LevelledUp(barbarian.level, barbarian.max_might))
