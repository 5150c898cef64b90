from typing import Any

from campaigns.models import Campaign, Member
from rules.exploring import PLACES
from rules.time import duration
from sheets.actions import light, lycanthropy


def exploring_panel(me: Member) -> dict[str, Any]:
    """The context of `clock.html` and `prompts.html`."""
    campaign = me.campaign
    moon, date, watch = campaign.moon, campaign.calendar, campaign.watch()
    context: dict[str, Any] = {
        "lights": light.tags(campaign),
        "moon": {"phase": moon.phase(date), "wait": moon.nights_to_full(date)},
    }
    if me.is_gm:
        context |= {
            "places": list(PLACES),
            "place": campaign.place,
            "watch": str(watch) if watch.chance else "",
            "prompts": prompts(campaign),
        }
    return context


def prompts(campaign: Campaign) -> dict[str, object]:
    left = campaign.unfinished
    what = "The rest was broken" if left and left["rest"] else "Time was stopped"
    return {
        "moon": lycanthropy.full_moon_is_unanswered(campaign),
        "wanderer": campaign.wanderer,
        "unfinished": left and f"{what} with {duration(left['rounds'])} to go.",
        "give_up": "Break camp" if left and left["rest"] else "Stop here",
    }
