"""How a campaign's own spells are carried in an export."""

from campaigns.exports import catalogue
from campaigns.exports import shapes as s
from campaigns.exports.catalogue import CampaignContent, declare
from campaigns.models import Campaign
from sheets.exports import effects
from sheets.models import Creature
from spellbooks import spell_list
from spellbooks.models import OwnMisfortune, OwnSpell
from spellbooks.own_spells import travel

USE = s.record({"name": s.text, "reversed": s.flag, "effects": effects})


def own_spells(campaign: Campaign) -> None:
    for model in (OwnSpell, OwnMisfortune):
        for row in model.everything.filter(campaign=campaign):
            row.full_clean()
    spell_list.spells(campaign)


declare(
    OwnSpell,
    shapes={"effects": effects, "other_uses": s.list_of(USE)},
    stays_at_table=("hidden",),
)
declare(OwnMisfortune, shapes={"effects": effects})
catalogue.campaign_content[Creature].append(
    CampaignContent((OwnSpell,), travel.used_by, travel.settle)
)
catalogue.dry_run_checks.append(own_spells)
