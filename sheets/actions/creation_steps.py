"""The steps that follow a new character's class: a kit, then languages and an alignment."""

from collections.abc import Mapping, Sequence

from campaigns.act import Act, Stale
from rules import coins, kits, languages
from rules.gear import basket
from rules.gear.shopping import Purchase, bill
from rules.gear.wares import PriceList
from rules.refusal import Refusal
from sheets import price_list
from sheets.actions import trade, traits
from sheets.actions.levels import full_sheet
from sheets.models import Adventurer
from sheets.stats import Stats

STEPS = [*Adventurer.Step.values, ""]


def purse(who: Stats) -> int:
    """In copper."""
    return coins.worth(basket.purse_of(who.carried))


def kit_for(who: Stats, prices: PriceList) -> list[Purchase]:
    def overloads(kit: list[Purchase]) -> bool:
        load = who.load_with([row.gear for row in after_buying(who, kit)])
        return load is not None and load.carried > load.most

    return kits.fit(who.class_.kit, purse(who), prices, overloads)


def after_buying(who: Stats, kit: list[Purchase]) -> list[basket.TriedOn]:
    return basket.after_buying(who.carried, [each.gear for each in kit], bill(kit))


def buy_kit(act: Act, who: Stats) -> None:
    _move_on(act, who, Adventurer.Step.KIT)
    if kit := kit_for(who, price_list.of(act.campaign)):
        trade.buy(act, who.creature, kit)
    else:
        act.say(who.creature.named, " can't afford any of a kit.")


def set_details(
    act: Act, who: Stats, alignment: str, learnt: Sequence[str], own_traits: Mapping[str, str]
) -> None:
    """`own_traits` are names, by their kind."""
    most = languages.extra(who.base_score("intelligence"))
    if len(learnt) > most:
        intelligence = who.base_score("intelligence")
        raise Refusal(f"INT {intelligence} gives {most} more, and you picked {len(learnt)}.")
    _move_on(act, who, Adventurer.Step.DETAILS)
    sheet = full_sheet(who)
    act.change(
        sheet,
        alignment=alignment or sheet.alignment,
        languages=", ".join(learnt) or sheet.languages,
    )
    speaks = f"speaks {', '.join(languages.spoken(who.origins, sheet.languages))}."
    act.say(who.creature.named, f" is {alignment}, and " if alignment else " ", speaks)
    for kind, name in own_traits.items():
        traits.save(act, who.creature, None, {"kind": kind, "name": name})


def skip(act: Act, who: Stats, step: str, *, and_the_rest: bool = False) -> None:
    _move_on(act, who, step)
    sheet = full_sheet(who)
    if and_the_rest:
        act.change(sheet, making="")
    if sheet.making:
        act.quiet = True
        skipped = Adventurer.Step(step).label.lower()
        act.say(who.creature.named, f" skips the {skipped}.")
    else:
        act.say(who.creature.named, " is ready.")


def _move_on(act: Act, who: Stats, step: str) -> None:
    sheet = full_sheet(who)
    if not step or sheet.making != step:
        raise Stale(f"{who.creature} has moved on from that step.")
    act.change(sheet, making=STEPS[STEPS.index(step) + 1])
