"""Monsters that regenerate as the clock moves (F2)."""

from campaigns import raw_sql
from campaigns.act import Act, Stale
from campaigns.actions.clock import Tick
from campaigns.log.lines import Part, gm_only, good, strong
from campaigns.models import Campaign
from rules import health, regeneration
from rules.defences import read_defences
from rules.health import Health
from rules.regeneration import Injuries
from sheets.actions import hit_points
from sheets.models import Creature, Wound


def injuries_of(creature: Creature, campaign: Campaign) -> Injuries:
    injuries, defences = Injuries(), read_defences(creature.defences)
    for wound in campaign.snapshot.filter(Wound, creature=creature.pk):
        if wound.amount:
            before = Health(wound.hp_before, creature.max_hp)
            injuries = injuries.after(defences, wound.threat, before, wound.hp_after, wound.clock)
    return injuries


def _alive_with(defence: str, campaign: Campaign) -> list[Creature]:
    # Every round asks, mostly there are none, and the ORM takes two milliseconds to say so.
    alive = {"campaign_id": campaign.pk, "archived": False, "dead": False, "met": True}
    return raw_sql.select(Creature, alive | {"defences__has_key": defence})


def regenerate(act: Act, tick: Tick) -> None:
    """Between fights it is done in one go, and a monster's is told only if it gets up."""
    campaign = act.campaign
    hurt = [found.pk for found in _alive_with("regenerates", campaign) if found.hp < found.max_hp]
    for pk in sorted(hurt):
        (creature,) = campaign.snapshot.filter(Creature, pk=pk)
        was, defences = creature.health, read_defences(creature.defences)
        injuries = injuries_of(creature, campaign)
        if gained := regeneration.regained(defences, was, injuries, tick.before, campaign.clock):
            hit_points.set_health(act, creature, health.heal(was, gained))
            if campaign.round or not was.standing or not creature.is_monster:
                _tell(act, creature, gained, has_risen=not was.standing)


def is_anyone_rising(act: Act) -> bool:
    """The clock isn't rounded up after a fight while there is still time to burn a troll."""
    return any(creature.hp <= 0 for creature in _alive_with("rises", act.campaign))


def stop(act: Act, creature: Creature) -> None:
    """The GM says that its last wound was fire or the like. If it is down, that is its end."""
    scarred_by = read_defences(creature.defences).scarred_by
    wounds = act.campaign.snapshot.filter(Wound, creature=creature.pk)
    if not creature.dead and not creature.health.standing:
        hit_points.kill(act, creature, " is destroyed, and won't get up again.")
    elif (
        not creature.dead
        and scarred_by
        and wounds
        and act.change(wounds[-1], threat=scarred_by[0].value)
    ):
        act.say(creature.named, f" won't regenerate that {wounds[-1].amount}.", secret=True)
    else:
        raise Stale(f"{creature} has no such wound now.")


def _tell(act: Act, creature: Creature, gained: int, *, has_risen: bool) -> None:
    figures: Part = [" ", good(f"{gained} HP"), f" ({creature.hp} of {creature.max_hp})"]
    act.say(
        [creature.named, " regenerates", gm_only(figures, when=creature.is_monster)],
        [", and ", strong("gets up again"), "."] if has_risen else ".",
        secret=creature.secret,
    )
    act.quiet = False
