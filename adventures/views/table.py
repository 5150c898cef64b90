"""The table: the party, the clock and the fights, on one page."""

from typing import Any

from django.http import QueryDict
from django.urls import reverse

from adventures.exploring.display import exploring_panel
from campaigns.models import Member
from campaigns.web import Page, page
from encounters.display.fight_list import listed
from encounters.models import Fight
from rules.time import DAY, FIRST_MORNING
from sheets import access, stats
from sheets.actions import dying
from sheets.barbarians.display import at_the_table
from sheets.display import cards, classes, load, packs
from sheets.display.sheet import can_level_up
from sheets.hirelings.display import wages_due


@page()
def arrive(me: Member, query: QueryDict) -> str:
    return reverse("table" if me.is_gm else "my-sheet", args=[me.campaign_id])


@page()
def table(me: Member, query: QueryDict) -> Page:
    campaign = me.campaign
    friends = access.friends(campaign)
    party = stats.load(campaign.snapshot.with_related(friends, "player", "lent_to"), campaign)
    date = campaign.calendar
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
    }
    context |= exploring_panel(me)
    return Page("adventures/table.html", context | (_behind_the_screen(me) if me.is_gm else {}))


def _behind_the_screen(me: Member) -> dict[str, Any]:
    campaign = me.campaign
    over = Fight.objects.filter(campaign=campaign, state=Fight.State.OVER).order_by("-pk")
    shown = [*reversed(campaign.snapshot.filter(Fight, state__in=Fight.UNFINISHED)), *over[:5]]
    players = campaign.snapshot.filter(Member, role=Member.Role.PLAYER)
    return {
        "fights": listed(shown),
        # The code stays up until play begins, as the last player is still finding their camera.
        "inviting": (campaign.clock == FIRST_MORNING and not shown) or not players,
        "code": campaign.join_code,
    }
