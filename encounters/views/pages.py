"""The tracker, the players' view of a fight, and the screen for the whole table."""

from typing import Any

from django.http import QueryDict

from campaigns import runner
from campaigns.display.viewer import showing_to
from campaigns.log.history import History
from campaigns.models import Campaign, Member
from campaigns.web import Page, page
from encounters.display import flight, gm_tracker, now_list, player_view
from encounters.display.fight_list import listed
from encounters.display.summary import summary
from encounters.models import Fight
from encounters.state.fates import flight_conditions
from encounters.state.roster import shared_roster
from encounters.views.access import open_fight
from sheets import access, stats
from sheets.actions import dying, light, lycanthropy
from sheets.barbarians.display import on_the_screen
from sheets.display import cards
from sheets.display.lycanthropy import curse_card
from sheets.models import Creature
from sheets.views.pages import shield_offers

# A party of no more than this leaves room in its column for a third side.
SMALL_PARTY = 7


def _present(campaign: Campaign) -> list[Creature]:
    return [c for c in access.friends(campaign) if not c.away and not c.dead]


def _no_fight(me: Member) -> Page:
    campaign = me.campaign
    down = [creature for creature in _present(campaign) if creature.hp <= 0]
    waiting = campaign.snapshot.filter(Fight, state__in=Fight.UNFINISHED)
    context = {
        "gates": dying.at_the_gates(me),
        "down": [cards.card(who, campaign.clock) for who in stats.load(down, campaign)],
        "fights": listed(reversed(waiting)) if me.is_gm else [],
    }
    return Page("encounters/no_fight.html", context)


@page()
def fight(me: Member, query: QueryDict) -> Page | str:
    """Whichever fight is running."""
    campaign = me.campaign
    roster = shared_roster(campaign)
    if roster is None:
        return _no_fight(me)
    if me.is_gm:
        return roster.fight.get_absolute_url()
    mine = [who for who in roster.everyone.values() if access.runs(me, who.creature)]
    mine.sort(key=lambda who: (who.creature.dead, who.creature.kind))
    parts = player_view.my_parts(roster, [who.creature.pk for who in mine], own_dice=me.own_dice)
    context = {
        "fight_id": roster.fight.pk,
        "fight": player_view.seen_fight(roster, set(parts)),
        "saves": player_view.saves_due(me),
        "my_go": any(part["lines"] for part in parts.values()),
        "may_rejoin": [
            (who.creature.pk, str(who.creature))
            for who in mine
            if flight_conditions(who) and who.creature.health.standing and not who.raging
        ],
        "reserves": [c.name for c in access.living_run_by(me) if c.pk not in parts],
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
        "feed": History(onlooker).feed,
        "showing": showing_to(onlooker),
        "gates": [gate | {"mine": False} for gate in dying.at_the_gates(me)],
        "lights": light.tags(campaign),
        "barbarians": on_the_screen(me),
    }
    if roster := shared_roster(campaign):
        context["fight"] = player_view.seen_fight(roster, set())
    else:
        party = stats.load(_present(campaign), campaign)
        context["party"] = [cards.card(who, campaign.clock) for who in party]
    return Page("encounters/screen.html", context)


@page(gm=True)
def tracker(me: Member, query: QueryDict, fight_id: int) -> Page:
    roster = shared_roster(me.campaign)
    if roster is None or roster.fight.pk != fight_id:
        roster = open_fight(me, fight_id)
    fight, everyone = roster.fight, roster.everyone.values()
    sides = gm_tracker.sides(roster)
    friends = [side for side in sides if side.is_party]
    foes = [side for side in sides if not side.is_party]
    split = 1 if sum(not who.creature.is_monster for who in everyone) <= SMALL_PARTY else len(foes)
    party = [creature for creature in access.friends(me.campaign) if not creature.dead]
    context = {
        "fight_id": fight.pk,
        "fight": {"name": fight.name, "state": fight.state, "round": fight.round},
        "token": roster.token,
        "rail": gm_tracker.rail(roster),
        "left": friends + foes[split:],
        "middle": foes[:split],
        "sides": [{"id": s.id, "name": s.name, "is_party": s.is_party} for s in foes + friends],
        "no_foes": not any(who.creature.is_monster for who in everyone),
        "outside": [{"pk": c.pk, "name": c.name} for c in party if c.pk not in roster.everyone],
        "lights": light.tags(me.campaign),
        "prompts": {"moon": lycanthropy.full_moon_is_unanswered(me.campaign)},
        "shield_offers": shield_offers(everyone, me),
    }
    if any(who.creature.hp < 0 for who in everyone):
        context["gates"] = dying.at_the_gates(me)
    if fight.running:
        context |= now_list.panel(roster, own_dice=me.own_dice)
        context |= {"chases": flight.chases(roster), "calls_to_flee": flight.calls_to_flee(roster)}
        context["next"] = gm_tracker.next_label(roster)
    elif fight.state == Fight.State.OVER:
        context["summary"] = summary(roster)
    return Page("encounters/tracker.html", context)
