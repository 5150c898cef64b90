"""The tracker, the players' view of a fight, and the screen for the whole table."""

from typing import Any

from django.http import QueryDict

from campaigns import runner
from campaigns.log.history import History
from campaigns.models import Member
from campaigns.web import Page, page
from encounters.actions import outcome
from encounters.display import gm_tracker, now_list, player_view
from encounters.models import Fight
from encounters.state import watched
from encounters.views import table
from encounters.views.access import open_fight
from sheets import access, stats
from sheets.actions import dying, light, lycanthropy
from sheets.barbarians.display import on_the_screen
from sheets.display import cards
from sheets.display.lycanthropy import curse_card
from sheets.views.pages import shield_offers

# A party of no more than this leaves room in its column for a third side.
SMALL_PARTY = 7


def _no_fight(me: Member) -> Page:
    campaign = me.campaign
    down = access.party(me).filter(hp__lte=0, away=False, dead=False)
    waiting = Fight.objects.filter(campaign=campaign, state__in=["paused", "prepared"])
    context = {
        "gates": dying.at_the_gates(me),
        "down": [cards.card(who, campaign.clock) for who in stats.load(down, campaign.house)],
        "fights": table.listed(waiting.order_by("-pk")) if me.is_gm else [],
    }
    return Page("encounters/no_fight.html", context)


@page()
def fight(me: Member, query: QueryDict) -> Page | str:
    """Whichever fight is running."""
    campaign = me.campaign
    roster = watched.running(campaign)
    if roster is None:
        return _no_fight(me)
    if me.is_gm:
        return roster.fight.get_absolute_url()
    mine = [who for who in roster.everyone.values() if access.runs(me, who.creature)]
    mine.sort(key=lambda who: (who.creature.dead, who.creature.kind))
    parts = player_view.my_parts(roster, [who.creature.pk for who in mine])
    context = {
        "fight_id": roster.fight.pk,
        "fight": player_view.seen_fight(roster, set(parts)),
        "my_go": any(part["lines"] for part in parts.values()),
        "reserves": [name for pk, name in access.names_run_by(me.pk) if pk not in parts],
        "gates": dying.at_the_gates(me),
        "shield_offers": shield_offers(mine, me),
        "mine": [
            {
                "card": roster.card(who),
                "curse": curse_card(who, campaign.clock),
                **parts.get(who.creature.pk, {}),
            }
            for who in mine
        ],
    }
    return Page("encounters/player_view.html", context)


@page()
def screen(me: Member, query: QueryDict) -> Page:
    """Whoever opens it, it shows only what every player may see."""
    campaign = me.campaign
    onlooker = runner.visitor(campaign, "The table")
    context: dict[str, Any] = {
        "feed": History(onlooker, shared=True).feed,
        "gates": [gate | {"mine": False} for gate in dying.at_the_gates(me)],
        "lights": light.tags(campaign),
        "barbarians": on_the_screen(me),
    }
    if roster := watched.running(campaign):
        context["fight"] = player_view.seen_fight(roster, set())
    else:
        party = stats.load(access.party(me).filter(away=False, dead=False), campaign.house)
        context["party"] = [cards.card(who, campaign.clock) for who in party]
    return Page("encounters/screen.html", context)


@page(gm=True)
def tracker(me: Member, query: QueryDict, fight_id: int) -> Page:
    roster = watched.running(me.campaign)
    if roster is None or roster.fight.pk != fight_id:
        roster = open_fight(me, fight_id)
    fight, everyone = roster.fight, roster.everyone.values()
    sides = gm_tracker.sides(roster)
    friends = [side for side in sides if side["is_party"]]
    foes = [side for side in sides if not side["is_party"]]
    split = 1 if sum(not who.creature.is_monster for who in everyone) <= SMALL_PARTY else len(foes)
    party = access.living_names(me.campaign_id)
    context = {
        "fight_id": fight.pk,
        "fight": {"name": fight.name, "state": fight.state, "round": fight.round},
        "token": roster.token,
        "rail": gm_tracker.rail(roster),
        "left": friends + foes[split:],
        "middle": foes[:split],
        "sides": foes + friends,
        "no_foes": not any(who.creature.is_monster for who in everyone),
        "outside": [{"pk": pk, "name": name} for pk, name in party if pk not in roster.everyone],
        "lights": light.tags(me.campaign),
        "prompts": {"moon": lycanthropy.full_moon_is_unanswered(me.campaign)},
        "shield_offers": shield_offers(everyone, me),
    }
    if any(who.creature.hp < 0 for who in everyone):
        context["gates"] = dying.at_the_gates(me)
    if fight.running:
        context |= now_list.panel(roster)
        context["next"] = gm_tracker.next_label(roster)
    elif fight.state == Fight.State.OVER:
        context["summary"] = outcome.summary(roster)
    return Page("encounters/tracker.html", context)
