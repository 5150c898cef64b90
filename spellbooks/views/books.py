"""The Magic tab of a sheet."""

from django.http import QueryDict
from django.urls import reverse

from campaigns.act import Act, Stale
from campaigns.actions.gm_override import ANYWAY
from campaigns.models import Entry, Member
from campaigns.web import Editor, Page, clean, editor, fetch, page, tap
from campaigns.web.fragments import fragment
from rules import words
from rules.refusal import Refusal
from sheets import access
from sheets.views import healing
from sheets.views.access import stats_of, stats_to_act
from sheets.views.pages import open_sheet
from spellbooks import display
from spellbooks.actions import spellcasting, studying
from spellbooks.casters import Caster
from spellbooks.forms import BookForm, ChosenForm, ListForm, RollForm, SpellForm, WordsForm
from spellbooks.models import Spell


def _caster(me: Member, creature_id: int) -> Caster:
    return Caster.of(stats_of(me, creature_id), me.campaign)


@page()
def magic(me: Member, query: QueryDict, creature_id: int) -> Page:
    who, context = open_sheet(me, creature_id)
    return Page(
        "spellbooks/magic.html", context | {"book": display.book(Caster.of(who, me.campaign))}
    )


@fragment()
def draft(me: Member, query: QueryDict, creature_id: int) -> Page:
    """The spell that the tapped Words would make."""
    caster, form = _caster(me, creature_id), SpellForm(query)
    context: dict[str, object] = {}
    try:
        clean(form)
        spell = form.draft(caster)
        context["words"] = spell.words
        spellcasting.check(caster, spell)
    except Refusal as refusal:
        context["refusal"] = str(refusal)
    if "words" in context:
        stronger = words.suggested_level(caster.level, len(spell.words))
        context |= {
            "keep": spell.keep,
            "level": caster.level,
            "guide": display.guide(caster.level),
            "suggested": display.guide(stronger) if stronger > caster.level else "",
            "ruling": spellcasting.ruling_on(me.campaign_id, words.combination(spell.words)),
            "healing": not me.campaign.round and healing.offer(me, caster.who.creature, ""),
        }
    return Page("spellbooks/draft.html", context)


@fragment()
def aim(me: Member, query: QueryDict, spell_id: int) -> Page:
    """Before a listed spell is cast outside a fight: whom it heals, if anyone."""
    spell = fetch(me, Spell.objects.all(), spell_id)
    creature = access.my_creature(me, spell.creature_id)
    context = {
        "title": spell.name,
        "spell": spell.pk,
        "url": reverse("cast", args=[me.campaign_id, creature.pk]),
        "verb": "Cast it",
        "healing": healing.offer(me, creature, spell.name),
    }
    return Page("sheets/healing.html", context)


def _back_to_the_fight(entry: Entry) -> str:
    """For a player who has declared. Anyone else stays where they are."""
    declared = entry.round and entry.member and not entry.member.is_gm
    return reverse("fight", args=[entry.campaign_id]) if declared else ""


@tap(then=_back_to_the_fight)
def cast(act: Act, data: QueryDict, creature_id: int) -> None:
    caster, form = Caster.of(stats_to_act(act.me, creature_id), act.campaign), SpellForm(data)
    clean(form)
    # In a fight a spell takes its turn, unless the GM says that it goes off at once.
    at_once = not act.campaign.round or (act.me.is_gm and "at_once" in data)
    if data.get("amount") and not at_once:
        raise Stale("A fight has begun. Declare the spell, and the GM will say what it does.")
    do = spellcasting.cast_now if at_once else spellcasting.declare
    do(act, caster, form.draft(caster), anyway=data.get("answer") == ANYWAY)
    healing.take_effect(act, data, caster.who.creature)


@tap()
def take_back(act: Act, data: QueryDict, creature_id: int) -> None:
    spellcasting.take_back(act, _caster(act.me, creature_id))


@tap()
def learn(act: Act, data: QueryDict, creature_id: int) -> None:
    studying.learn(act, _caster(act.me, creature_id), clean(WordsForm(data))["words"])


@tap()
def learn_by_roll(act: Act, data: QueryDict, creature_id: int) -> None:
    studying.learn_by_roll(act, _caster(act.me, creature_id), clean(RollForm(data))["count"] or 1)


@tap()
def memorise(act: Act, data: QueryDict, creature_id: int) -> None:
    caster = _caster(act.me, creature_id)
    yesterday = [word.pk for word in caster.words if word.memorised]
    ids = yesterday if "same" in data else clean(ChosenForm(data))["word"]
    studying.memorise(act, caster, ids, anyway=data.get("answer") == ANYWAY)


@tap()
def forget(act: Act, data: QueryDict, creature_id: int) -> None:
    studying.forget(act, _caster(act.me, creature_id), clean(ChosenForm(data))["word"])


@tap()
def list_spells(act: Act, data: QueryDict, creature_id: int) -> None:
    studying.list_spells(act, _caster(act.me, creature_id), **clean(ListForm(data)))


@tap()
def drop_spell(act: Act, data: QueryDict, spell_id: int) -> None:
    spell = fetch(act.me, Spell.objects.select_related("creature"), spell_id)
    creature = access.my_creature(act.me, spell.creature_id)
    act.remove(spell)
    act.say(creature.named, f" takes {spell} off the list.", secret=spell.secret)


@editor()
def edit(me: Member, data: QueryDict | None, creature_id: int) -> Editor:
    caster = _caster(me, creature_id)
    form = BookForm(data, caster, me)

    def save(act: Act) -> None:
        if caster.write(act, **form.edits()):
            caster.say(act, "'s magic is edited.")

    return Editor("Book, level and slots", form, save)
