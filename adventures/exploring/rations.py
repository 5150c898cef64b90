"""What a night's rest costs in food (E3)."""

from adventures.exploring import party
from campaigns.act import Act
from campaigns.log.lines import Part, harm
from rules import exploring
from rules.gear.things import Purpose
from sheets.actions import conditions, heaps, using
from sheets.models import Creature, Item


def eat(act: Act) -> None:
    if not exploring.eats_rations(act.campaign.place, act.campaign.house):
        return
    heads = [each for each in party.here(act.campaign) if each.kind != Creature.Kind.PET]
    meals = exploring.meals([_days_of_food(act, each) for each in heads], _days_of_food(act, None))
    told: list[Part] = []
    from_the_stash, hungry = [], []
    for creature, meal in zip(heads, meals, strict=True):
        if meal == "own":
            using.spend(act, _food(act, creature)[0])
            told.append([creature.named, f" ({_days_of_food(act, creature):,} left)"])
        elif meal == "stash":
            using.spend(act, _food(act, None)[0])
            from_the_stash.append(creature)
        else:
            hungry.append(creature)
    if told:
        act.say("Rations: ", party.listed(told), ".")
    if from_the_stash:
        left = f" ({_days_of_food(act, None):,} left)."
        act.say("Rations from the stash: ", conditions.named(from_the_stash), left)
    if hungry:
        act.say(harm("No rations: "), conditions.named(hungry), ".")


def _food(act: Act, owner: Creature | None) -> list[Item]:
    carried = heaps.carried_by(act, owner)
    return [i for i in carried if i.purpose == Purpose.RATIONS and not using.is_used_up(i)]


def _days_of_food(act: Act, owner: Creature | None) -> int:
    """A pack of several days can be listed with a charge for each."""
    return sum(item.quantity * (item.charges or 1) for item in _food(act, owner))
