"""Taps that change who is in a fight, and on which side."""

from django.http import Http404, QueryDict
from django.urls import reverse

from campaigns.act import Act
from campaigns.models import Member
from campaigns.web import Editor, clean, editor, tap
from encounters.actions import combatants, editing, regrouping, reordering
from encounters.bestiary import monster_rows
from encounters.forms.tracker import FightForm, GroupForm, RegroupForm, SideForm
from encounters.views.access import find_fight, open_fight, picked_in, side_in, unit_in
from sheets import access
from sheets.display.special import guesses, special_lines_of
from sheets.forms.picked import PickedForm


@tap(gm=True)
def bring_in(act: Act, data: QueryDict, fight_id: int, creature_id: int) -> None:
    roster = open_fight(act.me, fight_id)
    creature = access.my_creature(act.me, creature_id)
    if creature.is_monster:
        raise Http404("A monster belongs to the fight it was added to.")
    if creature.pk not in roster.everyone:
        with reordering.keeping_the_turn(act, roster):
            combatants.bring_in(act, roster, creature)


@tap(gm=True)
def remove(act: Act, data: QueryDict, fight_id: int) -> None:
    roster = open_fight(act.me, fight_id)
    with reordering.keeping_the_turn(act, roster):
        combatants.remove(act, roster, picked_in(roster, clean(PickedForm(data))["who"]))


@tap(gm=True)
def conceal(act: Act, data: QueryDict, fight_id: int) -> None:
    picked = picked_in(open_fight(act.me, fight_id), clean(PickedForm(data))["who"])
    combatants.conceal(act, [who.creature for who in picked], data.get("hidden") != "no")


@editor(gm=True)
def regroup(me: Member, data: QueryDict | None, fight_id: int) -> Editor:
    roster = open_fight(me, fight_id)
    form = RegroupForm(data, roster.sides)

    def save(act: Act) -> None:
        moving, chosen = picked_in(roster, form.cleaned_data["who"]), form.cleaned_data["side"]
        with reordering.keeping_the_turn(act, roster):
            side = combatants.new_side(act, roster.fight) if chosen == "new" else None
            regrouping.regroup(
                act, roster, moving, side or (side_in(roster, chosen) if chosen else None)
            )

    return Editor("Leave the group, or change sides", form, save)


@tap(gm=True)
def remove_side(act: Act, data: QueryDict, fight_id: int, side_id: int) -> None:
    roster = open_fight(act.me, fight_id)
    with reordering.keeping_the_turn(act, roster):
        combatants.remove_side(act, roster, side_in(roster, side_id))


@editor(gm=True)
def edit_fight(me: Member, data: QueryDict | None, fight_id: int) -> Editor:
    fight = find_fight(me, fight_id)
    form = FightForm(data, {"name": fight.name})

    def save(act: Act) -> None:
        if act.change(fight, **form.edits()):
            act.quiet = True
            act.say(f"The fight is now called {fight}.", secret=True)

    discard = reverse("discard-fight", args=[me.campaign_id, fight_id])
    return Editor("This fight", form, save, remove_url=discard)


@editor(gm=True)
def edit_side(me: Member, data: QueryDict | None, fight_id: int, side_id: int) -> Editor:
    roster = open_fight(me, fight_id)
    side = side_in(roster, side_id)
    form = SideForm(data, roster, side)
    return Editor(
        side.name,
        form,
        lambda act: editing.edit_side(act, roster, side, **form.edits()),
        remove_url=reverse("remove-side", args=[me.campaign_id, fight_id, side_id]),
    )


@editor(gm=True)
def edit_group(me: Member, data: QueryDict | None, fight_id: int, group_id: int) -> Editor:
    roster = open_fight(me, fight_id)
    unit = unit_in(roster, group_id)
    form, first = GroupForm(data, roster, unit), unit.members[0].creature
    return Editor(
        unit.name,
        form,
        lambda act: editing.edit_group(act, roster, unit, form.edits()),
        template="encounters/edit_group.html",
        context={
            "campaign_id": me.campaign_id,
            "fight_id": fight_id,
            "group_id": group_id,
            "creature_id": first.pk,
            "is_monster": first.is_monster,
            "lines": special_lines_of(first),
            "guesses": guesses(first.unsure),
            "stat_line": monster_rows.stat_line(unit.members[0]),
            "source": first.gm_notes,
            "checks_morale": first.kind != "character",
            "sheet": "" if len(unit.members) > 1 else first.get_absolute_url(),
        },
    )
