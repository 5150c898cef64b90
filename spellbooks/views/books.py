"""The Magic tab of a sheet."""

from django.http import Http404, QueryDict

from campaigns.act import Act, Stale
from campaigns.actions.gm_override import ANYWAY
from campaigns.models import Member
from campaigns.web import Editor, Page, clean, editor, page, tap
from rules.refusal import Refusal
from rules.spells import SpellDefinition
from sheets.views.access import stats_of
from sheets.views.pages import open_sheet
from spellbooks.actions import memorising, studying, words
from spellbooks.casters import Caster
from spellbooks.display import books, items
from spellbooks.forms.books import BookForm, ChosenForm, ListForm, MindForm, RollForm, WordsForm
from spellbooks.models import Spell
from spellbooks.ways import WAYS
from spellbooks.ways.known import WayWithSpells
from spellbooks.ways.magic_dice import MagicDice
from spellbooks.ways.slots import Slots
from spellbooks.ways.words import Words


def _caster(me: Member, creature_id: int) -> Caster:
    return Caster.of(stats_of(me, creature_id), me.campaign)


def _anyway(data: QueryDict) -> bool:
    return data.get("answer") == ANYWAY


@page()
def magic(me: Member, query: QueryDict, creature_id: int) -> Page:
    who, context = open_sheet(me, creature_id)
    caster = Caster.of(who, me.campaign)
    context |= {"book": books.book(caster, to_study=True), "magic_items": items.at_hand(caster)}
    return Page("spellbooks/magic.html", context)


@editor()
def edit(me: Member, data: QueryDict | None, creature_id: int) -> Editor:
    caster = _caster(me, creature_id)
    form = BookForm(data, caster, me)

    def save(act: Act) -> None:
        edits = form.edits()
        # The GM needn't also tick the box for someone who is no caster yet.
        if edits.get("way") and not (caster.has_a_book or caster.is_divine):
            edits["given"] = True
        if caster.write(act, **edits):
            caster.say(act, "'s magic is edited.")

    return Editor("Casting options", form, save)


# Words


@tap()
def learn(act: Act, data: QueryDict, creature_id: int) -> None:
    words.learn(act, Words(_caster(act.me, creature_id)), clean(WordsForm(data))["words"])


@tap()
def learn_by_roll(act: Act, data: QueryDict, creature_id: int) -> None:
    way = Words(_caster(act.me, creature_id))
    words.learn_by_roll(act, way, clean(RollForm(data))["count"] or 1)


@tap()
def memorise(act: Act, data: QueryDict, creature_id: int) -> None:
    way = Words(_caster(act.me, creature_id))
    yesterday = [word.pk for word in way.words if word.memorised]
    ids = yesterday if "same" in data else clean(ChosenForm(data))["word"]
    words.memorise(act, way, ids, anyway=_anyway(data))


@tap()
def forget(act: Act, data: QueryDict, creature_id: int) -> None:
    words.forget(act, Words(_caster(act.me, creature_id)), clean(ChosenForm(data))["word"])


# A book of spells


def _way_with_spells(caster: Caster, key: str) -> WayWithSpells:
    way = WAYS[key](caster) if key in WAYS else None
    if not isinstance(way, WayWithSpells):
        raise Refusal("That way of casting has no spells to list.")
    return way


def _listed(way: WayWithSpells, key: str) -> SpellDefinition:
    if key not in way.spells.by_key:
        raise Stale("That spell is no longer on the campaign's list.")
    return way.spells.by_key[key]


def _row(me: Member, spell_id: int) -> tuple[Caster, Spell]:
    found = me.campaign.snapshot.filter(Spell, pk=spell_id)
    if not found:
        raise Http404("That spell is no longer in the book.")
    return _caster(me, found[0].creature_id), found[0]


@tap()
def list_spells(act: Act, data: QueryDict, creature_id: int) -> None:
    """One that was tapped, or else those that were typed."""
    way = _way_with_spells(_caster(act.me, creature_id), data.get("way", Slots.key))
    if "spell" in data:
        new = [studying.NewSpell.of(_listed(way, str(data["spell"])))]
    else:
        typed = clean(ListForm(data))
        level = typed["level"] or 1
        new = [studying.read_name(name, level, way.spells, way.school) for name in typed["names"]]
    studying.add_spells(act, way, new, anyway=_anyway(data))


@tap()
def drop_spell(act: Act, data: QueryDict, spell_id: int) -> None:
    studying.drop_spell(act, *_row(act.me, spell_id))


@tap()
def settle_name(act: Act, data: QueryDict, spell_id: int) -> None:
    """Whether a bare name is the listed spell that it looks like."""
    caster, row = _row(act.me, spell_id)
    if key := data.get("spell"):
        way = _way_with_spells(caster, row.way)
        studying.make_it_listed(act, way, row, _listed(way, key), anyway=_anyway(data))
    else:
        studying.keep_it_bare(act, caster, row)


# Slots


@tap()
def fill_slot(act: Act, data: QueryDict, creature_id: int) -> None:
    way = Slots(_caster(act.me, creature_id))
    if "same" in data:
        memorising.memorise_yesterdays(act, way)
    else:
        memorising.memorise(act, way, way.find(data.get("spell")), anyway=_anyway(data))


@tap()
def empty_slot(act: Act, data: QueryDict, creature_id: int) -> None:
    way = Slots(_caster(act.me, creature_id))
    memorising.give_up(act, way, way.find(data.get("spell")), anyway=_anyway(data))


# Magic dice


@tap()
def join_school(act: Act, data: QueryDict, creature_id: int) -> None:
    studying.join_school(act, MagicDice(_caster(act.me, creature_id)), data.get("school", ""))


@tap()
def hold_in_mind(act: Act, data: QueryDict, creature_id: int) -> None:
    way = MagicDice(_caster(act.me, creature_id))
    memorising.hold_in_mind(act, way, clean(MindForm(data))["spell"], anyway=_anyway(data))
