"""Making a choice, and carrying on until the player has another to make."""

from rules.barbarian import steps
from rules.barbarian.events import Events, Parted, Parting, Source
from rules.barbarian.gear import Gear
from rules.barbarian.options import Choice, Verb, answers, choices
from rules.barbarian.sheet import Token
from rules.barbarian.state import PlayState, StepKind
from rules.barbarian.steps import Played
from rules.dice import Dice
from rules.refusal import Refusal

NOT_OPEN = "That choice isn't open to you now."


def choose(moment: PlayState, choice_id: str, dice: Dice) -> Played:
    """Make one of `choices(moment)`, or be refused. Only a roll uses the dice."""
    refuse_the_dead(moment)
    choice = next((c for c in choices(moment) if c.id == choice_id), None)
    if choice is None:
        raise Refusal(NOT_OPEN)
    danger = moment.pending.danger if moment.pending else None
    if danger and choice.verb is Verb.ROLL:
        return settle(*steps.roll(moment, danger, dice, luck=choice.what is Token.LUCK))
    if danger and choice.verb is Verb.BURN and isinstance(choice.what, Gear):
        return settle(*steps.burn(moment, danger, choice.what))
    return settle(*_answer(moment, choice))


def settle(moment: PlayState, happened: Events = ()) -> Played:
    """Work through every step that needs no answer, or has only one."""
    while moment.steps:
        played = _unasked(moment)
        if played is None:
            return moment, happened
        moment, more = played
        happened += more
    # Whatever was left on offer is left behind.
    return PlayState(moment.barbarian), happened


def refuse_the_dead(moment: PlayState) -> None:
    if moment.barbarian.dead:
        raise Refusal("This barbarian is dead. Their saga is over.")


def _unasked(moment: PlayState) -> Played | None:
    step = moment.steps[0]
    match step.task:
        case StepKind.FACE:
            # Even with no Luck to weigh, the player sees the odds and may bring real dice.
            return None
        case StepKind.ARMOR:
            return steps.let_armor_hold(moment, step)
        case StepKind.EXPERIENCE:
            return steps.earn_experience(moment, step)
        case StepKind.HEAL:
            return steps.regain(moment, Token.MIGHT, step.amount, Source.STORY)
        case StepKind.LUCK:
            return steps.regain(moment, Token.LUCK, step.amount, Source.STORY)
        case StepKind.DISCARD if moment.barbarian.free_slots >= 0:
            return moment.done(moment.barbarian), ()
    only, *others = answers(moment)
    return None if others or moment.can_name_loot else _answer(moment, only)


def _answer(moment: PlayState, choice: Choice) -> Played:
    match choice:
        case Choice(Verb.REWARD | Verb.BUY, prize) if prize:
            return steps.reward(moment, prize)
        case Choice(Verb.PAY, price) if price:
            return steps.pay_for_wound(moment, moment.steps[0], price)
        case Choice(Verb.TAKE, Gear() as gear):
            return steps.gain(moment, gear, Source.STORY, steps.DISCARD)
        case Choice(Verb.LEAVE, Gear() as gear):
            return moment.done(moment.barbarian), (Parted(gear, Parting.LEFT),)
        case Choice(Verb.DISCARD, Gear() as gear):
            return steps.part_with(moment.done(moment.barbarian), gear, Parting.DISCARDED)
        case Choice(Verb.DROP, Gear() as gear):
            return steps.part_with(moment, gear, Parting.DROPPED)
        case _:  # Waiving a Reward, or declining a bargain.
            return moment.done(moment.barbarian), ()
