"""Infecting, curing and changing shape, and the list of the cursed."""

from dataclasses import replace

from django.http import Http404, QueryDict
from django.urls import reverse

from campaigns.act import Act
from campaigns.actions.gm_override import ANYWAY
from campaigns.models import Member
from campaigns.web import Editor, Page, editor, fetch, page, tap
from rules import armour
from rules.lycanthropy import BEASTS, TRIGGERS
from rules.refusal import Refusal
from sheets.actions import lycanthropy
from sheets.display.lycanthropy import curse_card
from sheets.forms.lycanthropy import InfectForm, ShapeForm, TriggersForm
from sheets.models import Beast
from sheets.views.access import stats_of


def triggers(me: Member) -> list[str]:
    return me.campaign.triggers.splitlines() or list(TRIGGERS)


@page(gm=True)
def overview(me: Member, query: QueryDict) -> Page:
    campaign = me.campaign
    own = Beast.objects.filter(campaign=campaign).order_by("name")
    beasts = [(None, b) for b in BEASTS.values()] + [(b.pk, lycanthropy.as_beast(b)) for b in own]
    context = {
        "cursed": [
            {
                "name": str(who.creature),
                "id": who.creature.pk,
                "curse": curse_card(who, campaign.clock),
            }
            for who in lycanthropy.the_cursed(campaign)
        ],
        "beasts": [(pk, beast, armour.show(beast.ac, campaign.house)) for pk, beast in beasts],
        "triggers": triggers(me),
    }
    return Page("sheets/curses.html", context)


@editor(gm=True)
def infect(me: Member, data: QueryDict | None, creature_id: int) -> Editor:
    who = stats_of(me, creature_id)
    form = InfectForm(data, me, who.level)

    def save(act: Act) -> None:
        beast = form.beasts[form.cleaned_data["beast"]]
        lycanthropy.infect(act, who, beast, form.cleaned_data["infected_at"])

    return Editor(f"Infect {who.creature}", form, save, "Infect")


@editor(gm=True)
def edit_curse(me: Member, data: QueryDict | None, creature_id: int) -> Editor:
    who = stats_of(me, creature_id)
    if (theirs := who.curse) is None:
        raise Http404(f"{who.creature} isn't cursed.")
    form = ShapeForm(data, me, theirs)

    def save(act: Act) -> None:
        if act.change(theirs, **form.edits()):
            act.say("The curse on ", who.creature.named, " is edited.", secret=True)
            if not theirs.secret:
                act.show()

    return Editor(f"The curse on {who.creature}", form, save)


@tap(gm=True)
def cure(act: Act, data: QueryDict, creature_id: int) -> None:
    lycanthropy.cure(act, stats_of(act.me, creature_id))


def _trigger(data: QueryDict) -> str:
    if not (trigger := " ".join(data.get("trigger", "").split())[:60]):
        raise Refusal("Name what forces the change.", "trigger")
    return trigger


@tap()
def change(act: Act, data: QueryDict, creature_id: int) -> None:
    lycanthropy.change(act, stats_of(act.me, creature_id), anyway=data.get("answer") == ANYWAY)


@tap(gm=True)
def force(act: Act, data: QueryDict, creature_id: int) -> None:
    who = stats_of(act.me, creature_id)
    lycanthropy.change(act, who, _trigger(data), anyway=data.get("answer") == ANYWAY)


@tap(gm=True)
def force_all(act: Act, data: QueryDict) -> None:
    lycanthropy.force_all(act, lycanthropy.the_cursed(act.campaign), _trigger(data))


@tap()
def change_back(act: Act, data: QueryDict, creature_id: int) -> None:
    lycanthropy.change_back(act, stats_of(act.me, creature_id), anyway=data.get("answer") == ANYWAY)


@tap(gm=True)
def answer_the_moon(act: Act, data: QueryDict) -> None:
    lycanthropy.answer_the_moon(act, force=data.get("force") == "yes")


@editor(gm=True)
def edit_beast(me: Member, data: QueryDict | None, beast_id: int | None = None) -> Editor:
    beast = fetch(me, Beast.objects.all(), beast_id) if beast_id is not None else None
    form = ShapeForm(data, me, beast or replace(BEASTS["werewolf"], name=""))

    def save(act: Act) -> None:
        if beast is None:
            added = act.add(Beast, **{n: v for n, v in form.cleaned_data.items() if n != "seen"})
            act.say(f"A new beast: {added}.", secret=True)
        elif act.change(beast, **form.edits()):
            act.say(f"The beast {beast} is edited.", secret=True)

    remove = reverse("drop-beast", args=[me.campaign_id, beast_id]) if beast else ""
    return Editor("A beast of your own", form, save, remove_url=remove)


@tap(gm=True)
def drop_beast(act: Act, data: QueryDict, beast_id: int) -> None:
    beast = fetch(act.me, Beast.objects.all(), beast_id)
    act.remove(beast)
    act.say(f"The beast {beast} is removed. Those it has cursed stay so.", secret=True)


@editor(gm=True)
def edit_triggers(me: Member, data: QueryDict | None) -> Editor:
    form = TriggersForm(data, {"triggers": "\n".join(triggers(me))})

    def save(act: Act) -> None:
        if act.change(act.campaign, **form.edits()):
            act.say("The triggers of the curse are edited.", secret=True)

    return Editor("What forces a change", form, save)
