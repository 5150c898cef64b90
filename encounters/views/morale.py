"""Morale on demand, surprise, reaction, and initiative ties."""

from django.http import QueryDict

from campaigns.act import Act
from campaigns.models import Member
from campaigns.web import Editor, editor, tap
from encounters.actions import morale, reordering, surprise_and_reaction
from encounters.display import wording
from encounters.forms.tracker import MoraleForm, ReactionForm, SurpriseForm
from encounters.now_list import listing, perform
from encounters.views.access import open_fight, unit_in
from rules.combat.morale import CheckMorale
from rules.morale import chance


@editor(gm=True)
def check(me: Member, data: QueryDict | None, fight_id: int, group_id: int) -> Editor:
    roster = open_fight(me, fight_id)
    unit = unit_in(roster, group_id)
    score = (unit.able or unit.members)[0].morale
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


@editor(gm=True)
def surprise(me: Member, data: QueryDict | None, fight_id: int) -> Editor:
    roster = open_fight(me, fight_id)
    form = SurpriseForm(data, roster.sides)

    def save(act: Act) -> None:
        unaware = [side for side in roster.sides if side.pk in form.cleaned_data["unaware"]]
        surprise_and_reaction.surprise(act, roster, unaware)

    return Editor("Surprise", form, save, "Roll", rolls=True)


@editor(gm=True)
def reaction(me: Member, data: QueryDict | None) -> Editor:
    form = ReactionForm(data)

    def save(act: Act) -> None:
        surprise_and_reaction.reaction(act, form.cleaned_data["modifier"] or 0)

    return Editor("Reaction", form, save, "Roll", rolls=True)


@tap(gm=True)
def win_tie(act: Act, data: QueryDict, fight_id: int, group_id: int) -> None:
    roster = open_fight(act.me, fight_id)
    reordering.win_tie(act, roster, unit_in(roster, group_id))
