"""Morale checks on demand, and surrender."""

from django.http import QueryDict

from campaigns.act import Act
from campaigns.models import Member
from campaigns.web import Editor, editor, tap
from encounters.actions import morale
from encounters.display import wording
from encounters.forms.tracker import MoraleForm
from encounters.now_list import listing, perform
from encounters.views.access import open_fight, unit_in
from rules.combat.morale import CheckMorale
from rules.morale import chance


@editor(gm=True)
def check(me: Member, data: QueryDict | None, fight_id: int, group_id: int) -> Editor:
    roster = open_fight(me, fight_id)
    unit = unit_in(roster, group_id)
    score = (unit.able or unit.members)[0].morale_now
    form = MoraleForm(data, lambda shift: wording.percent(chance(score, shift)))

    def save(act: Act) -> None:
        for line in listing.pending(roster):
            if isinstance(line, CheckMorale) and line.squad.group == group_id:
                perform.record(act, roster, line)
        morale.check(act, roster, unit, **form.choices)

    return Editor(f"{unit.name}: morale {score}", form, save, "Check", rolls=True)


@tap(gm=True)
def surrender(act: Act, data: QueryDict, fight_id: int, group_id: int) -> None:
    morale.surrender_instead(act, unit_in(open_fight(act.me, fight_id), group_id))
