"""The table: the party, the clock and the fights, on one page."""

from typing import Any

from django.http import QueryDict
from django.urls import reverse

from adventures.exploring.display import exploring_panel
from adventures.nights.display import last_time
from adventures.treasure.display import haul_line
from campaigns.models import Campaign, Member
from campaigns.web import Page, page
from encounters.display.fight_list import listed
from encounters.models import Fight
from rules.time import DAY, FIRST_MORNING
from sheets import access, stats
from sheets.actions import dying
from sheets.barbarians.display import at_the_table
from sheets.display import cards, classes, packs
from sheets.display.sheet import can_level_up
from sheets.hirelings.display import wages_due
from sheets.models import Curse
from spellbooks.display.books import casts_by_words

FIGHTS_IN_VIEW = 3
FINISHED_FIGHTS_LISTED = 5


@page()
def arrive(me: Member, query: QueryDict) -> str:
    return reverse("table" if me.is_gm else "my-sheet", args=[me.campaign_id])


@page()
def table(me: Member, query: QueryDict) -> Page:
    campaign = me.campaign
    friends = access.friends(campaign)
    party = stats.load(campaign.snapshot.with_related(friends, "player", "lent_to"), campaign)
    date, barbarians = campaign.calendar, at_the_table(me)
    has_fallen = any(c.dead for c in friends) or any(each["dead"] for each in barbarians)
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
        "barbarians": barbarians,
        "haul": haul_line(me),
        "last_time": last_time(me),
        "has_fallen": has_fallen,
        "wages_due": wages_due(me),
        "stash": packs.stash(me.campaign, me.is_gm),
        "gates": dying.at_the_gates(me),
    }
    context |= exploring_panel(me)
    if me.is_gm:
        context |= _fights_and_invitation(campaign) | _further_pages(campaign, has_fallen)
    return Page("adventures/table.html", context)


def _fights_and_invitation(campaign: Campaign) -> dict[str, Any]:
    unfinished = campaign.snapshot.filter(Fight, state__in=Fight.UNFINISHED)[::-1]
    unfinished.sort(key=lambda fight: (not fight.running, fight.state not in Fight.UNDER_WAY))
    over = Fight.objects.filter(campaign=campaign, state=Fight.State.OVER).order_by("-pk")
    fights = listed([*unfinished, *over[:FINISHED_FIGHTS_LISTED]])
    in_view = min(len(unfinished), FIGHTS_IN_VIEW)
    players = campaign.snapshot.filter(Member, role=Member.Role.PLAYER)
    return {
        "fights": fights[:in_view],
        "other_fights": fights[in_view:],
        "more_to_come": len(unfinished) - in_view,
        # The code stays up until play begins, as the last player is still finding their camera.
        "inviting": (campaign.clock == FIRST_MORNING and not fights) or not players,
        "code": campaign.join_code,
    }


def _further_pages(campaign: Campaign, has_fallen: bool) -> dict[str, Any]:
    """Those that this table has no use for yet go into a menu."""
    pages = [
        ("Grimoire", "grimoire", casts_by_words(campaign)),
        ("The cursed", "curses", bool(campaign.snapshot.filter(Curse))),
        ("The fallen", "party-fallen", has_fallen),
    ]
    links: dict[str, Any] = {"played": [], "not_played": []}
    for name, route, is_played in pages:
        link = {"name": name, "url": reverse(route, args=[campaign.pk])}
        links["played" if is_played else "not_played"].append(link)
    return links
