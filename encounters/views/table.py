"""The table: the party, the clock and the fights, on one page."""

from collections.abc import Iterable
from typing import Any

from django.http import QueryDict
from django.urls import reverse

from campaigns.act import Act
from campaigns.actions.gm_override import ANYWAY
from campaigns.models import Campaign, Member
from campaigns.web import Page, clean, page, tap
from campaigns.web.fragments import fragment
from encounters.actions import turning
from encounters.display import wording
from encounters.models import Fight
from encounters.state.roster import Roster
from rules.classes import ClassFeature
from rules.exploring import PLACES
from rules.time import DAY, FIRST_MORNING, duration
from sheets import access, stats
from sheets.actions import dying, helpless, light, lycanthropy, skills
from sheets.barbarians.display import at_the_table
from sheets.display import cards, classes, load, packs
from sheets.display.sheet import can_level_up
from sheets.display.skills import powers_card
from sheets.forms.picked import PickedForm
from sheets.hirelings.display import wages_due
from sheets.views.access import stats_of
from sheets.views.lycanthropy import triggers
from spellbooks.casters import Caster
from spellbooks.display import books, items


@page()
def arrive(me: Member, query: QueryDict) -> str:
    return reverse("table" if me.is_gm else "my-sheet", args=[me.campaign_id])


@page()
def table(me: Member, query: QueryDict) -> Page:
    campaign = me.campaign
    friends = access.friends(campaign)
    party = stats.load(campaign.snapshot.with_related(friends, "player", "lent_to"), campaign)
    moon, date = campaign.moon, campaign.calendar
    context = {
        "party": [
            {
                "card": cards.card(who, campaign.clock),
                "line": f"{classes.class_and_level(who)} · {c.lent_to or c.player or 'GM'}",
                "can_level_up": can_level_up(who),
                "url": c.get_absolute_url() if access.runs(me, c) else "",
            }
            for who in sorted(party, key=lambda who: who.creature.dead)
            for c in [who.creature]
            # The dead stay in view for the rest of the day, and then only in the hall.
            if c.died_at is None or date - c.died_at < DAY
        ],
        "pace": load.pace(party, campaign.house),
        "barbarians": at_the_table(me),
        "wages_due": wages_due(me),
        "stash": packs.stash(me.campaign, me.is_gm),
        "gates": dying.at_the_gates(me),
        "lights": light.tags(campaign),
        "moon": {"phase": moon.phase(date), "wait": moon.nights_to_full(date)},
    }
    return Page("encounters/table.html", context | (_behind_the_screen(me) if me.is_gm else {}))


def listed(fights: Iterable[Fight]) -> list[dict[str, Any]]:
    return [
        {"url": fight.get_absolute_url()}
        | {name: getattr(fight, name) for name in ("name", "state", "round", "shared")}
        for fight in fights
    ]


def _behind_the_screen(me: Member) -> dict[str, Any]:
    campaign = me.campaign
    over = Fight.objects.filter(campaign=campaign, state=Fight.State.OVER).order_by("-pk")
    shown = [*reversed(campaign.snapshot.filter(Fight, state__in=Fight.UNFINISHED)), *over[:5]]
    watch, players = campaign.watch(), campaign.snapshot.filter(Member, role=Member.Role.PLAYER)
    return {
        "fights": listed(shown),
        # The code stays up until play begins, as the last player is still finding their camera.
        "inviting": (campaign.clock == FIRST_MORNING and not shown) or not players,
        "code": campaign.join_code,
        "places": list(PLACES),
        "place": campaign.place,
        "watch": str(watch) if watch.chance else "",
        "prompts": prompts(campaign),
    }


def prompts(campaign: Campaign) -> dict[str, object]:
    left = campaign.unfinished
    what = "The rest was broken" if left and left["rest"] else "Time was stopped"
    return {
        "moon": lycanthropy.full_moon_is_unanswered(campaign),
        "wanderer": campaign.wanderer,
        "unfinished": left and f"{what} with {duration(left['rounds'])} to go.",
        "give_up": "Break camp" if left and left["rest"] else "Stop here",
    }


@fragment(gm=True)
def powers(me: Member, query: QueryDict) -> Page:
    """Spells, skills and the curse of one who is picked. A cleric can turn the others picked."""
    picked = access.my_creatures(me, clean(PickedForm(query))["who"])
    everyone = stats.load(picked, me.campaign)
    who = next((each for each in everyone if each.has(ClassFeature.TURNING)), everyone[0])
    others = [c.pk for c in picked if c != who.creature and c.is_monster and not c.dead]
    context = {
        "creature_id": who.creature.pk,
        "name": str(who.creature),
        "powers": powers_card(who, me.campaign),
        "book": books.book(Caster.of(who, me.campaign)),
        "magic_items": items.at_hand(Caster.of(who, me.campaign)),
        "triggers": triggers(me),
        "undead": _to_turn(me, others) if who.has(ClassFeature.TURNING) else [],
    }
    return Page("encounters/powers.html", context)


def _to_turn(me: Member, picked: list[int]) -> list[tuple[str, list[int]]]:
    """Those picked, or else each group of foes in the running fight, the undead first."""
    roster = None if picked else Roster.running(me.campaign)
    if roster is None:
        return [(f"the {len(picked)} picked", picked)] if picked else []
    foes = [unit for unit in roster.units.values() if not unit.side.is_party and unit.able]
    foes.sort(key=lambda unit: not unit.able[0].undead)
    return [
        (wording.told_apart(roster, unit), [who.creature.pk for who in unit.able]) for unit in foes
    ]


@tap(gm=True)
def turn_picked(act: Act, data: QueryDict, creature_id: int) -> None:
    picked = access.my_creatures(act.me, clean(PickedForm(data))["who"])
    faced = stats.load(picked, act.campaign)
    # If none is known to be undead, the GM knows better.
    undead = [who for who in faced if who.undead] or faced
    cleric = stats_of(act.me, creature_id)
    helpless.allow_action(act, cleric, anyway=data.get("answer") == ANYWAY)
    skills.turn_undead(act, cleric, undead[0].hit_dice, undead)
    roster = Roster.running(act.campaign)
    if roster and creature_id in roster.battle.fighters:
        turning.use_up_action(act, roster, creature_id, [who.creature.pk for who in undead])
