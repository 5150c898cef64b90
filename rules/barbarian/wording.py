"""The pending question and its answers, as a page puts them to the player."""

from rules.barbarian.dangers import pool
from rules.barbarian.gear import Gear, GearKind
from rules.barbarian.options import Choice, Verb
from rules.barbarian.sheet import Token
from rules.barbarian.state import PlayState, Step, StepKind


def question(state: PlayState) -> str:
    """What the pending step asks, or "" if nothing is pending."""
    match state.pending:
        case Step(StepKind.FACE, danger=danger) if danger:
            return danger.name
        case Step(StepKind.REWARD):
            return "Pick your Reward."
        case Step(StepKind.BARGAIN, danger=danger):
            armored = danger and danger.combat and state.barbarian.carried(GearKind.ARMOR)
            return "Accept a Wound to buy a Reward?" + (" Armor cancels it." if armored else "")
        case Step(StepKind.LEVEL_UP):
            return f"Level {state.barbarian.level}! Pick a Reward."
        case Step(StepKind.DISCARD):
            return f"You can carry {state.barbarian.slots} Items. What goes?"
        case Step(StepKind.WOUND, 1):
            return "A Wound. How do you pay?"
        case Step(StepKind.WOUND, count):
            return f"{count} Wounds. How do you pay for the next?"
        case Step(StepKind.FIND, gear=gear) if gear:
            return f"You can have only one {gear.kind.title()}. Which?"
    return ""


def label(state: PlayState, choice: Choice) -> str:
    """The words on the button for one of `choices(state)`."""
    barbarian, what = state.barbarian, choice.what
    danger = state.pending.danger if state.pending else None
    match choice.verb, what:
        case Verb.ROLL, _ if danger:
            count = pool(barbarian, danger, luck=bool(what)).dice
            if what:
                how = "Burn Luck for"
            elif danger.combat:
                how = "Fight with"
            else:
                how = "Brave it with"
            return f"{how} {count} {'die' if count == 1 else 'dice'}"
        case Verb.BURN, Gear(name=name):
            return f"Burn {name} for a Triumph"
        case Verb.REWARD | Verb.BUY, Token() as token:
            return f"Regain 1 {token.title()}"
        case Verb.REWARD | Verb.BUY | Verb.TAKE, Gear() as gear:
            old = barbarian.displaced_by(gear)
            return f"Take {describe(gear)}" + (f" in place of {old.name}" if old else "")
        case Verb.LEAVE, Gear() as gear:
            return f"Keep {describe(barbarian.displaced_by(gear) or gear)}"
        case Verb.PAY, Token.MIGHT:
            return "Take it, and die" if barbarian.might == 1 else "Take it: lose 1 Might"
        case Verb.PAY, Token.LUCK:
            return "Spend 1 Luck"
        case Verb.PAY, Gear(GearKind.SHIELD, name) if danger and danger.combat:
            return f"Let {name} shatter"
        case Verb.PAY, Gear(name=name):
            return f"Lose {name}"
        case Verb.DISCARD | Verb.DROP, Gear(name=name):
            return f"Drop {name}"
        case _:
            return "Take nothing" if choice.verb is Verb.WAIVE else "No, go on"


def describe(gear: Gear) -> str:
    """Its name and what it is: "Spear (hits on 5+)", "Jade idol (Valuables)"."""
    if gear.kind is GearKind.WEAPON:
        return f"{gear.name} (hits on {gear.rating}+)"
    return gear.name if gear.name == gear.kind.title() else f"{gear.name} ({gear.kind.title()})"
