"""Traits of the player's own."""

from django.http import QueryDict
from django.urls import reverse

from campaigns.act import Act
from campaigns.models import Member
from campaigns.web import Editor, editor, fetch, tap
from sheets import access
from sheets.actions import traits
from sheets.actions.levels import full_sheet
from sheets.forms.traits import TraitForm
from sheets.models import OwnTrait
from sheets.views.access import stats_of


def _my_trait(me: Member, trait_id: int) -> OwnTrait:
    trait = fetch(me, OwnTrait.objects.select_related("creature"), trait_id)
    access.my_creature(me, trait.creature_id)
    return trait


@editor()
def add_trait(me: Member, data: QueryDict | None, creature_id: int) -> Editor:
    who = stats_of(me, creature_id)
    form = TraitForm(data, OwnTrait())

    def save(act: Act) -> None:
        full_sheet(who)
        traits.save(act, who.creature, None, form.edits())

    return Editor("A trait, skill, conviction or former trade", form, save, "Add")


@editor()
def edit_trait(me: Member, data: QueryDict | None, trait_id: int) -> Editor:
    trait = _my_trait(me, trait_id)
    form = TraitForm(data, trait)
    return Editor(
        trait.name,
        form,
        lambda act: traits.save(act, trait.creature, trait, form.edits()),
        remove_url=reverse("drop-trait", args=[me.campaign_id, trait_id]),
    )


@tap()
def drop_trait(act: Act, data: QueryDict, trait_id: int) -> None:
    traits.drop(act, _my_trait(act.me, trait_id))
