"""How classes and ancestries are carried in an export."""

from campaigns.exports import catalogue
from campaigns.exports.catalogue import CampaignContent, declare
from campaigns.models import Campaign
from sheets import class_list
from sheets.classes import travel, upgrades
from sheets.models import Creature, OwnAncestry, OwnClass


def classes_and_ancestries(campaign: Campaign) -> None:
    for model in (OwnAncestry, OwnClass):
        for row in model.everything.filter(campaign=campaign):
            row.full_clean()
        class_list.listing(campaign, model)


declare(OwnClass, stays_at_table=("hidden",))
declare(OwnAncestry, stays_at_table=("hidden",))
catalogue.campaign_content[Creature].append(
    CampaignContent((OwnAncestry, OwnClass), travel.used_by, travel.settle)
)
catalogue.dry_run_checks.append(classes_and_ancestries)
catalogue.upgrades[3].append(upgrades.keep_figures)
