"""Making a choice, and carrying on until the player has another to make."""

from rules.barbarian import steps
from rules.barbarian.events import Events, GearLost, GearSource, LossCause
from rules.barbarian.gear import Gear
from rules.barbarian.options import Choice, Verb, answers, choices
from rules.barbarian.sheet import Token
from rules.barbarian.state import PlayState, StepKind
from rules.barbarian.steps import Played
from rules.dice import Dice
from rules.refusal import Refusal

NOT_OPEN = "That choice isn't open to you now."


def choose(state: PlayState, choice_id: str, dice: Dice) -> Played:
    """Make one of `choices(state)`, or be refused. Only a roll uses the dice."""
    refuse_the_dead(state)
    choice = next((c for c in choices(state) if c.id == choice_id), None)
    if choice is None:
        raise Refusal(NOT_OPEN)
    danger = state.pending.danger if state.pending else None
    if danger and choice.verb is Verb.ROLL:
        return settle(*steps.roll(state, danger, dice, luck=choice.what is Token.LUCK))
    if danger and choice.verb is Verb.BURN and isinstance(choice.what, Gear):
        return settle(*steps.burn(state, danger, choice.what))
    return settle(*_answer(state, choice))


def settle(state: PlayState, happened: Events = ()) -> Played:
    """Work through every step that needs no answer, or has only one."""
    while state.steps:
        played = _unasked(state)
        if played is None:
            return state, happened
        state, more = played
        happened += more
    # Whatever was left on offer is left behind.
    return PlayState(state.barbarian), happened


def refuse_the_dead(state: PlayState) -> None:
    if state.barbarian.dead:
        raise Refusal("This barbarian is dead. Their saga is over.")


def _unasked(state: PlayState) -> Played | None:
    step = state.steps[0]
    match step.task:
        case StepKind.FACE:
            # Even with no Luck to weigh, the player sees the odds and may bring real dice.
            return None
        case StepKind.ARMOR:
            return steps.let_armor_hold(state, step)
        case StepKind.EXPERIENCE:
            return steps.earn_experience(state, step)
        case StepKind.HEAL:
            return steps.regain(state, Token.MIGHT, step.amount, GearSource.STORY)
        case StepKind.LUCK:
            return steps.regain(state, Token.LUCK, step.amount, GearSource.STORY)
        case StepKind.DISCARD if state.barbarian.free_slots >= 0:
            return state.done(state.barbarian), ()
    only, *others = answers(state)
    return None if others or state.can_name_loot else _answer(state, only)


def _answer(state: PlayState, choice: Choice) -> Played:
    match choice:
        case Choice(Verb.REWARD | Verb.BUY, prize) if prize:
            return steps.reward(state, prize)
        case Choice(Verb.PAY, price) if price:
            return steps.pay_for_wound(state, state.steps[0], price)
        case Choice(Verb.TAKE, Gear() as gear):
            return steps.gain(state, gear, GearSource.STORY, steps.DISCARD)
        case Choice(Verb.LEAVE, Gear() as gear):
            return state.done(state.barbarian), (GearLost(gear, LossCause.LEFT),)
        case Choice(Verb.DISCARD, Gear() as gear):
            return steps.lose_gear(state.done(state.barbarian), gear, LossCause.DISCARDED)
        case Choice(Verb.DROP, Gear() as gear):
            return steps.lose_gear(state, gear, LossCause.DROPPED)
        case _:  # Waiving a Reward, or declining a bargain.
            return state.done(state.barbarian), ()
