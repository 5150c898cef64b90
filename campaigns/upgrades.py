"""What a campaign from before a switch existed is given, so that its play doesn't change."""

from typing import Any


def leave_load_uncounted(tables: dict[str, dict[int, dict[str, Any]]]) -> None:
    for campaign in tables.get("campaigns.campaign", {}).values():
        campaign.setdefault("load", "off")


def leave_slots_unfilled(tables: dict[str, dict[int, dict[str, Any]]]) -> None:
    for campaign in tables.get("campaigns.campaign", {}).values():
        campaign.setdefault("slots_filled", "cast")


def leave_rests_and_rations_off(tables: dict[str, dict[int, dict[str, Any]]]) -> None:
    for campaign in tables.get("campaigns.campaign", {}).values():
        campaign.setdefault("rests_and_rations", "off")
