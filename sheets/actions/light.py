"""Torches and lanterns, which burn down with the clock (X12), and the light of spells (M3)."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.act import Act
from campaigns.actions.clock import Tick
from campaigns.log.lines import strong
from campaigns.models import Campaign
from rules.exploring import BURNS, GUTTERING, is_dark, next_turn, unfitness_to_bear
from rules.gear.things import Purpose
from rules.time import duration
from sheets import access, stats
from sheets.models import Creature, Effect, Item, Light
from sheets.stats import Stats

FUEL = {"torch": Purpose.TORCH, "lantern": Purpose.OIL}


def in_turns(rounds: int) -> str:
    return duration(next_turn(rounds), largest="turn")


def kind_of(item: Item) -> str:
    """The light that this item could give, if any."""
    return item.purpose if item.purpose in BURNS and not item.place else ""


def start_burning(
    act: Act, kind: str, source: Item | None = None, bearer: Creature | None = None
) -> None:
    """Fuel comes from the bearer, then the stash, then anyone, unless a `source` was tapped."""
    stock = Item.objects.filter(campaign=act.campaign, purpose=FUEL[kind], place="", quantity__gt=0)
    at_hand = [
        item
        for item in stock.select_related("owner").order_by("pk")
        if _within_reach(item.owner, source)
    ]
    bearer = source.owner if source else bearer or _likely_bearer(act, kind)
    fuel = min(at_hand, key=lambda i: (i != source, i.owner != bearer, bool(i.owner)), default=None)
    light = act.add(Light, kind=kind, bearer=bearer, ends_at=act.campaign.clock + BURNS[kind])
    note = "Nothing was crossed off, as nobody has its fuel listed."
    if fuel:
        act.change(fuel, quantity=fuel.quantity - 1)
        whose = "" if fuel.owner == bearer else f" from {fuel.owner or 'the stash'}"
        note = f"{fuel}{whose}: {fuel.quantity} left."
    act.say(f"{light} is lit, for {in_turns(BURNS[kind])}. {note}")


def _likely_bearer(act: Act, kind: str) -> Creature | None:
    able = access.party(act.me).filter(away=False, dead=False).exclude(kind=Creature.Kind.PET)
    holding = [light.bearer_id for light in _burning(act.campaign)]

    def unfitness(who: Stats) -> tuple[object, ...]:
        shield = any(item.kind == Item.Kind.SHIELD and item.worn for item in who.items)
        hands = who.weapons[0].hands + shield + holding.count(who.creature.pk)
        lacks = not any(kind_of(item) == kind and item.quantity for item in who.items)
        # A torch is handed over, but a lantern stays with its owner.
        hireling = who.creature.kind == Creature.Kind.HIRELING
        return lacks and kind == "lantern", unfitness_to_bear(hands, hireling=hireling), lacks

    awake = [who for who in stats.load(able, act.campaign) if not who.helpless]
    return min(awake, key=unfitness).creature if awake else None


def _within_reach(owner: Creature | None, source: Item | None) -> bool:
    if owner is None:
        return True
    here = not (owner.is_monster or owner.away or owner.archived)
    return here and (source is None or owner == source.owner)


def set_burning(act: Act, light: Light, burning: bool) -> None:
    if burning == (light.ends_at is not None):
        return
    left = light.rounds_left(act.campaign.clock)
    act.change(light, saved=left, ends_at=act.campaign.clock + left if burning else None)
    act.say(f"{light} is {'lit again' if burning else 'put out'}, with {in_turns(left)} left.")


def discard(act: Act, light: Light) -> None:
    act.remove(light)
    act.say(f"{light} is thrown away.")


def _lights(campaign: Campaign) -> list[Light]:
    return campaign.snapshot.with_related(campaign.snapshot.filter(Light), "bearer")


def _burning(campaign: Campaign) -> list[Light]:
    return [light for light in _lights(campaign) if light.ends_at is not None]


def _spells(campaign: Campaign) -> list[Effect]:
    """Conditions that light the party's way."""
    shining = campaign.snapshot.filter(Effect, light=True)
    if not shining:
        return []
    here = {each.pk for each in access.friends(campaign) if not each.away}
    with_the_party = [each for each in shining if each.creature_id in here]
    return campaign.snapshot.with_related(with_the_party, "creature")


def due(act: Act) -> list[int]:
    ends = [light.ends_at or 0 for light in _burning(act.campaign)]
    return [*ends, *(end - GUTTERING for end in ends)]


def burn(act: Act, tick: Tick) -> bool:
    """The last light going out stops the clock, unless the party is asleep."""
    lights = _burning(act.campaign)
    for light in lights:
        if light.rounds_left(act.campaign.clock) <= 0:
            act.remove(light)
            act.say(strong(f"{light} burns out."))
        elif light.rounds_left(act.campaign.clock) <= GUTTERING < light.rounds_left(tick.before):
            act.say(f"{light} gutters: one turn left.")
    now = act.campaign.clock
    still_lit = [not light.archived for light in lights]
    still_lit += [each.ends_at is None or each.ends_at > now for each in _spells(act.campaign)]
    return bool(still_lit) and not any(still_lit) and not tick.resting


@dataclass(frozen=True)
class Lighting:
    each: list[dict[str, object]]
    dark: bool

    def __iter__(self) -> Iterator[dict[str, object]]:
        return iter(self.each)


def tags(campaign: Campaign) -> Lighting:
    each = [_tag(light, campaign.clock) for light in _lights(campaign)]
    each += [_spell_tag(effect, campaign.clock) for effect in _spells(campaign)]
    burning = [tag for tag in each if tag["burning"]]
    return Lighting(each, is_dark(campaign.place, len(burning)))


def _tag(light: Light, clock: int) -> dict[str, object]:
    left = light.rounds_left(clock)
    return {
        "id": light.pk,
        "name": str(light),
        "kind": light.kind,
        "left": in_turns(left),
        "share": 100 * left // BURNS[light.kind],
        "low": left <= GUTTERING,
        "burning": light.ends_at is not None,
    }


def _spell_tag(effect: Effect, clock: int) -> dict[str, object]:
    left = None if effect.ends_at is None else effect.ends_at - clock
    return {
        "condition": effect.pk,
        "name": f"{effect.creature}'s {effect.name}",
        "kind": effect.name,
        "left": "" if left is None else duration(left),
        "low": left is not None and left <= GUTTERING,
        "burning": True,
    }
