"""Surprise and reaction rolls."""

from django.http import QueryDict

from campaigns.act import Act
from campaigns.models import Member
from campaigns.web import Editor, editor
from encounters.actions import surprise_and_reaction
from encounters.forms.tracker import ReactionForm, SurpriseForm
from encounters.views.access import open_fight
from sheets import access, stats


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
    here = [each for each in access.friends(me.campaign) if not (each.dead or each.away)]
    form = ReactionForm(data, [who for who in stats.load(here, me.campaign) if who.sheet])

    def save(act: Act) -> None:
        modifier, speaker = form.cleaned_data["modifier"] or 0, form.cleaned_data["speaker"]
        surprise_and_reaction.reaction(act, modifier, speaker)

    return Editor("Reaction", form, save, "Roll", rolls=True)
