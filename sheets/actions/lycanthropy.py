"""Lycanthropy in play: infecting, changing, and carrying a change through on the clock."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, fields
from functools import partial

from campaigns.act import Act, Stale
from campaigns.actions import gm_override
from campaigns.actions.clock import Tick
from campaigns.log.lines import Part, Span, gm_only, good, harm, strong
from campaigns.models import Campaign
from rules import lycanthropy
from rules.conditions import UNCONSCIOUS
from rules.lycanthropy import Beast, Cell, Change
from rules.moon import night_of
from rules.refusal import Refusal
from sheets import stats
from sheets.actions import conditions, rolls
from sheets.models import Creature, Curse
from sheets.models.curse import Shape
from sheets.stats import Stats

# The fight adds a function here that says whether a creature has acted this round (L10).
has_acted: list[Callable[[Act, Creature], bool]] = []


def as_beast(shape: Shape) -> Beast:
    return Beast(**{field.name: getattr(shape, field.name) for field in fields(Beast)})


def infect(act: Act, who: Stats, beast: Beast, infected_at: int | None = None) -> None:
    if who.curse:
        raise Stale(f"{who.creature} is already cursed.")
    act.add(Curse, creature=who.creature, infected_at=infected_at or who.level, **asdict(beast))
    _say(act, who, " is cursed: ", strong(beast.name.lower()), ".", private=True)


def cure(act: Act, who: Stats) -> None:
    act.remove(_curse(who))
    _say(act, who, " is cured of the curse.", private=not _curse(who).shifted)


def cell(who: Stats) -> Cell:
    curse = _curse(who)
    return lycanthropy.cell(curse.column, lycanthropy.row(who.level, curse.infected_at, who.house))


def change(act: Act, who: Stats, trigger: str = "", *, anyway: bool = False) -> None:
    """With a `trigger` the change is forced."""
    curse, creature = _curse(who), who.creature
    if curse.stage:
        raise Stale(f"{creature} has already changed.")
    ruling = gm_override.allow(act, partial(_check, who, forced=bool(trigger)), anyway=anyway)
    acted = any(each(act, creature) for each in has_acted)
    starts = lycanthropy.takes_hold(act.campaign.clock, has_acted=acted)
    needed, label = cell(who), f"{creature}: control"
    plan, faces = lycanthropy.begin(
        needed, who.level, curse.hit_dice, starts, act.dice, label, forced=bool(trigger)
    )
    act.change(curse, change_plan=asdict(plan), stage="coming")
    kept = sorted(range(len(faces)), key=faces.__getitem__)[:2]
    dice = [Span(str(face), "die" if n in kept else "die dropped") for n, face in enumerate(faces)]
    _say(
        act,
        who,
        f" is forced to change ({trigger})" if trigger else " calls on the beast",
        gm_only(": ", dice, f" needing {needed}", when=creature.is_monster) if faces else "",
        ". It takes hold next round." if acted else ".",
        ruling,
    )
    if crash := [effect for effect in who.effects if effect.name == UNCONSCIOUS]:
        conditions.end(act, *crash)  # The GM has overruled it, and the beast is wide awake.
    _play(act, who)


def _check(who: Stats, *, forced: bool) -> None:
    lycanthropy.check_may_change(barred=_curse(who).barred)
    if who.out_cold if forced else who.helpless:
        raise Refusal(f"{who.creature} is {who.plight}, and in no state to change.")


def force_all(act: Act, cursed: Iterable[Stats], trigger: str) -> None:
    """The barred, the unconscious and the already changed are passed over."""
    act.say(strong(trigger), " stirs the cursed.", secret=True)
    for who in cursed:
        if _curse(who).barred:
            _say(act, who, " is barred from changing until a night's rest.", private=True)
        elif who.out_cold and not _curse(who).stage:
            _say(act, who, f" is {who.plight}, and doesn't change.", private=True)
        elif not _curse(who).stage:
            change(act, who, trigger)


def change_back(act: Act, who: Stats, *, anyway: bool = False) -> None:
    plan = _curse(who).change

    def check() -> None:
        if plan and plan.control is not None:
            raise Refusal("Only a master changes back at will. This change must run its course.")

    if plan is None:
        raise Stale(f"{who.creature} hasn't changed.")
    ruling = gm_override.allow(act, check, anyway=anyway)
    act.change(_curse(who), change_plan=None, stage="")
    _say(act, who, " changes back.", ruling)


def _play(act: Act, who: Stats) -> None:
    """Bring the curse up to the stage that the clock has reached."""
    curse, now = _curse(who), act.campaign.clock
    plan = curse.change
    if plan is None or plan.stage(now) == curse.stage:
        return
    stage, left = plan.stage(now), plan.rounds_left(now)
    rounds = "round" if left == 1 else "rounds"
    count = gm_only(f" for {left} {rounds}", when=who.creature.is_monster)
    if stage == "over":
        _end(act, who, plan)
        return
    act.change(curse, stage=stage)
    state = good("in control") if stage == "control" else harm("raging")
    _say(act, who, f" is a {curse.name.lower()}, ", state, count if left else "", ".")


def _end(act: Act, who: Stats, plan: Change) -> None:
    act.change(_curse(who), change_plan=None, stage="", barred=plan.aftermath == "barred")
    if who.creature.dead:
        return
    _say(act, who, " changes back.")
    if plan.aftermath == "save" and rolls.save(act, [who], "paralysis", "Petrification")[0]:
        return
    if plan.aftermath in ("save", "crash"):
        conditions.begin(act, [who.creature], UNCONSCIOUS, lycanthropy.CRASH, top_of_round=True)


def the_cursed(campaign: Campaign, *, changing: bool = False) -> list[Stats]:
    """Those in play: alive, here tonight, and not waiting in a fight that has yet to start."""
    curses = campaign.snapshot.filter(Curse)
    ids = [curse.creature_id for curse in curses if curse.stage or not changing]
    creatures = campaign.snapshot.filter(Creature, pk__in=ids)
    if not changing:
        creatures = [c for c in creatures if c.met and not c.dead and not c.away]
    return stats.load(creatures, campaign)


def full_moon_is_unanswered(campaign: Campaign) -> bool:
    unanswered = campaign.moon_answered != night_of(campaign.calendar)
    return (
        unanswered and campaign.moon.is_full_night(campaign.calendar) and bool(the_cursed(campaign))
    )


def answer_the_moon(act: Act, *, force: bool) -> None:
    if not full_moon_is_unanswered(act.campaign):
        raise Stale("The full moon isn't calling anyone just now.")
    act.change(act.campaign, moon_answered=night_of(act.campaign.calendar))
    if force:
        force_all(act, the_cursed(act.campaign), lycanthropy.TRIGGERS[0])
    else:
        act.say("The full moon passes the cursed by.", secret=True)


def due(act: Act) -> list[int]:
    campaign = act.campaign
    plans = [c.change for c in Curse.objects.filter(campaign=campaign) if c.change]
    dusk = campaign.moon.next_full_dusk(campaign.calendar) - campaign.calendar_shift
    return [dusk, *(turn for plan in plans for turn in plan.turns)]


def advance_changes(act: Act, tick: Tick) -> bool:
    campaign = act.campaign
    for who in the_cursed(campaign, changing=True):
        _play(act, who)
    dusk = campaign.moon.next_full_dusk(tick.before + campaign.calendar_shift)
    if dusk <= campaign.calendar and full_moon_is_unanswered(campaign):
        act.say(strong("The full moon rises."), secret=True)
        return True
    return False


def counting(act: Act) -> bool:
    changing = Curse.objects.filter(campaign=act.campaign, creature__archived=False).exclude(
        stage=""
    )
    return any(curse.change and curse.change.control is not None for curse in changing)


def allow_changes_again(act: Act) -> None:
    for curse in Curse.objects.filter(campaign=act.campaign, barred=True):
        act.change(curse, barred=False)


def _curse(who: Stats) -> Curse:
    if who.curse is None:
        raise Stale(f"{who.creature} isn't cursed.")
    return who.curse


def _say(act: Act, who: Stats, *parts: Part, private: bool = False) -> None:
    """The table isn't told who carries the curse until it shows. Their own sheet says so."""
    act.say(who.creature.named, *parts, secret=private or who.creature.secret)
    if not who.creature.is_monster:
        act.show()
