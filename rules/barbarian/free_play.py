"""For a player whose story comes from a paper gamebook or a GM, and who says what happens."""

from dataclasses import replace

from rules.barbarian import steps
from rules.barbarian.dangers import Danger
from rules.barbarian.events import Corrected, Died, Events, GearSource, LossCause
from rules.barbarian.gear import Gear, GearKind
from rules.barbarian.play import refuse_the_dead, settle
from rules.barbarian.sheet import MAX_LUCK, Token
from rules.barbarian.state import PlayState, Step, StepKind
from rules.barbarian.steps import Played
from rules.refusal import Refusal

MAX_WOUNDS = 99


def face(state: PlayState, danger: Danger, loot: tuple[Gear, ...] = ()) -> Played:
    """Stand before a Danger, with `loot` on offer. More can be named after a win."""
    _refuse_unless_at_rest(state)
    return PlayState(
        state.barbarian, (Step(StepKind.FACE, danger=danger),), loot, open_loot=True
    ), ()


def withdraw(state: PlayState) -> Played:
    """Call off a Danger that hasn't been rolled."""
    if state.pending is None or state.pending.task is not StepKind.FACE:
        raise Refusal("You can only back away from a Danger before the roll.")
    return PlayState(state.barbarian), ()


def name_loot(state: PlayState, gear: Gear) -> Played:
    """Take `gear` as the pending Reward. At a bargain, that costs the Wound."""
    if not state.can_name_loot:
        raise Refusal("No Reward of loot is due. If the story gives it freely, add it as a find.")
    return settle(*steps.reward(replace(state, offer=(*state.offer, gear)), gear))


def find(state: PlayState, gear: Gear) -> Played:
    """Pick up gear for nothing. A Weapon or a Mount replaces the old one."""
    _refuse_unless_hands_free(state)
    finding = state.interrupted(state.barbarian, Step(StepKind.FIND, gear=gear))
    return settle(*steps.gain(finding, gear, GearSource.STORY, steps.DISCARD))


def spend(state: PlayState, valuables: Gear) -> Played:
    """Barter, bribe, reward or hire (B15)."""
    _refuse_unless_hands_free(state)
    if valuables.kind is not GearKind.VALUABLES:
        raise Refusal("Only Valuables can be spent. Other gear can be dropped.")
    return settle(*steps.lose_gear(state, valuables, LossCause.SPENT))


def use(state: PlayState, artifact: Gear) -> Played:
    """Use up an artifact as the story allows (B14)."""
    _refuse_unless_hands_free(state)
    if artifact.kind is not GearKind.ARTIFACT:
        raise Refusal("Only an explosive or a magical artifact can be used up.")
    return settle(*steps.lose_gear(state, artifact, LossCause.USED))


def wound(state: PlayState, count: int = 1) -> Played:
    """Suffer Wounds outside a Danger. Each can be paid for as usual, but Armor won't hold."""
    _refuse_unless_at_rest(state)
    if not 1 <= count <= MAX_WOUNDS:
        raise Refusal(f"Take from 1 to {MAX_WOUNDS} Wounds.", "count")
    return settle(state.interrupted(state.barbarian, Step(StepKind.WOUND, count)))


def correct(state: PlayState, token: Token, value: int) -> Played:
    """Set Might or Luck by hand, at any time. Might 0 is death, and more undoes it."""
    before = state.barbarian
    might = token is Token.MIGHT
    was, most = (before.might, before.max_might) if might else (before.luck, MAX_LUCK)
    if not 0 <= value <= most:
        raise Refusal(f"{token.title()} goes from 0 to {most}.", token.value)
    if value == was:
        return state, ()
    barbarian = before.changed(token, value - was)
    corrected: Events = (Corrected(token, was, value),)
    if barbarian.dead and not before.dead:
        # The dead answer nothing, so a discard that was under way is made for them.
        barbarian = replace(barbarian, items=barbarian.items[: barbarian.slots])
        return PlayState(barbarian), (*corrected, Died())
    return settle(replace(state, barbarian=barbarian), corrected)


def _refuse_unless_hands_free(state: PlayState) -> None:
    if not state.hands_free:
        _refuse_unless_at_rest(state)


def _refuse_unless_at_rest(state: PlayState) -> None:
    refuse_the_dead(state)
    if state.pending:
        raise Refusal("First settle the choice in front of you.")
