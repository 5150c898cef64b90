"""The powers of whoever the GM has picked."""

from django.http import QueryDict

from campaigns.act import Act
from campaigns.actions.gm_override import ANYWAY
from campaigns.models import Member
from campaigns.web import Page, clean, tap
from campaigns.web.fragments import fragment
from encounters.actions import turning
from encounters.display import wording
from encounters.state.roster import Roster
from rules.classes import ClassFeature
from sheets import access, stats
from sheets.actions import helpless, skills
from sheets.display.skills import powers_card
from sheets.forms.picked import PickedForm
from sheets.views.access import stats_of
from sheets.views.lycanthropy import triggers
from spellbooks.casters import Caster
from spellbooks.display import books, items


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
