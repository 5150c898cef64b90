"""A campaign's spell list. Anyone at the table can read it, and the GM can change it."""

from collections.abc import Callable
from dataclasses import replace

from django.http import Http404, QueryDict
from django.urls import reverse

from campaigns.act import Act, Stale
from campaigns.models import Campaign, Entry, Member
from campaigns.web import Editor, Page, editor, page, tap
from campaigns.web.fragments import fragment
from rules.effects import Aim, Effects
from rules.spells import MAGIC_USER, SPELLS, Misfortune, SpellDefinition, SpellList, Use
from rules.spells.wording import applied
from sheets.actions.conditions import COMMON
from sheets.shop.search import search_meant
from spellbooks import spell_list
from spellbooks.models import OwnSpell
from spellbooks.own_spells import actions, display
from spellbooks.own_spells.forms import (
    MisfortuneForm,
    NamedEffectsForm,
    OwnEffectsForm,
    SpellForm,
    UseForm,
)


def _editor(
    me: Member, title: str, form: OwnEffectsForm, save: Callable[[Act], None], button: str = "Save"
) -> Editor:
    context = {"preview_url": reverse("preview-spell", args=[me.campaign_id])}
    template = "spellbooks/spell_list/form.html"
    return Editor(title, form, save, button, suggestions=COMMON, template=template, context=context)


def _find(campaign: Campaign, key: str) -> SpellDefinition:
    spell = spell_list.spells(campaign).by_key.get(key)
    if spell is None or spell.removed:
        raise Http404("This campaign has no such spell.")
    return spell


@page()
def spells(me: Member, query: QueryDict) -> Page:
    listed = spell_list.spells(me.campaign)
    names, played = listed.list_names, display.lists_in_play(me.campaign, listed)
    chosen = query["list"] if query.get("list") in names else next(iter(played), MAGIC_USER)
    tabs = {key: name for key, name in names.items() if key in (*played, chosen)}
    school = listed.schools.get(str(chosen))
    context = {
        "chosen": chosen,
        "list_name": names[str(chosen)],
        "tabs": tabs,
        # Monsters and scrolls can have any spell.
        "other_lists": {key: names[key] for key in names if me.is_gm and key not in tabs},
        "school": school,
        "shelves": display.shelves(listed, str(chosen), with_hidden=me.is_gm),
        "misfortunes": display.misfortunes(school) if school else {},
    }
    return Page("spellbooks/spell_list/list.html", context)


@fragment()
def meant(me: Member, query: QueryDict, list_key: str) -> Page:
    """A search of one list, with its slips put right."""
    listed = spell_list.spells(me.campaign)
    if list_key not in listed.list_names:
        raise Http404("There is no such list of spells.")
    return search_meant(query, display.shelves(listed, list_key, with_hidden=me.is_gm))


@page(gm=True)
def one(me: Member, query: QueryDict, spell_key: str) -> Page:
    spell = _find(me.campaign, spell_key)
    context = {
        "spell": display.card(spell),
        "list_name": SPELLS.list_names[spell.school],
        "does": applied(spell.uses[0].effects),
        "other_uses": [(use, applied(use.effects)) for use in spell.uses[1:]],
    }
    return Page("spellbooks/spell_list/one.html", context)


@fragment(gm=True)
def preview(me: Member, query: QueryDict) -> Page:
    return Page("spellbooks/spell_list/form.html#understood", {"form": NamedEffectsForm(query)})


def _to_the_new_one(entry: Entry) -> str:
    key = OwnSpell.everything.get(pk=entry.added(OwnSpell)).key
    return reverse("listed-spell", args=[entry.campaign_id, key])


def _adding(me: Member, data: QueryDict | None, title: str, start: SpellDefinition) -> Editor:
    form = SpellForm(data, start, is_new=True)

    def save(act: Act) -> None:
        actions.add(act, form.written, hidden=form.cleaned_data["hidden"])

    return _editor(me, title, form, save, "Add")


@editor(gm=True, then=_to_the_new_one)
def add(me: Member, data: QueryDict | None, list_key: str) -> Editor:
    if list_key not in SPELLS.list_names:
        raise Http404("There is no such list of spells.")
    return _adding(me, data, "A new spell", spell_list.read(OwnSpell(school=list_key)))


@editor(gm=True, then=_to_the_new_one)
def copy(me: Member, data: QueryDict | None, spell_key: str) -> Editor:
    spell = _find(me.campaign, spell_key)
    return _adding(me, data, f"A new spell, from {spell.name}", spell)


@editor(gm=True)
def edit(me: Member, data: QueryDict | None, spell_key: str) -> Editor:
    spell = _find(me.campaign, spell_key)
    form = SpellForm(data, spell)
    title = f"Change {spell.name}, for everyone who has it"
    return _editor(me, title, form, lambda act: actions.edit(act, spell, form.written))


@editor(gm=True)
def edit_use(me: Member, data: QueryDict | None, spell_key: str, use_number: int) -> Editor:
    """The other uses count from 1, and 0 is a new one."""
    spell = _find(me.campaign, spell_key)
    if use_number >= len(spell.uses):
        raise Stale(f"{spell.name} no longer has that use.")
    use = spell.uses[use_number] if use_number else Use("", Effects())
    form = UseForm(data, spell, use)

    def save(act: Act) -> None:
        actions.set_use(act, spell, use_number or len(spell.uses), form.written)

    opened = _editor(me, f"Another use of {spell.name}", form, save)
    remove_url = reverse("drop-spell-use", args=[me.campaign_id, spell_key, use_number])
    return replace(opened, remove_url=remove_url) if use_number else opened


@tap(gm=True)
def drop_use(act: Act, data: QueryDict, spell_key: str, use_number: int) -> None:
    spell = _find(act.campaign, spell_key)
    if not 0 < use_number < len(spell.uses):
        raise Stale(f"{spell.name} no longer has that use.")
    actions.set_use(act, spell, use_number, None)


@tap(gm=True)
def hide(act: Act, data: QueryDict, spell_key: str) -> None:
    actions.set_hidden(act, _find(act.campaign, spell_key), data.get("hidden") == "yes")


@tap(gm=True)
def reset(act: Act, data: QueryDict, spell_key: str) -> None:
    spell = _find(act.campaign, spell_key)
    if spell_key in SPELLS.by_key:
        actions.reset(act, spell)


def _to_its_list(entry: Entry) -> str:
    ref = next(ref for ref in entry.changes if ref.startswith(OwnSpell._meta.label_lower))
    school = OwnSpell.everything.get(pk=ref.partition(":")[2]).school
    return f"{reverse('spell-list', args=[entry.campaign_id])}?list={school}"


@tap(gm=True, then=_to_its_list)
def remove(act: Act, data: QueryDict, spell_key: str) -> None:
    if spell_key in SPELLS.by_key:
        raise Http404("One that comes with Wardrum can be hidden, but not removed.")
    actions.remove(act, _find(act.campaign, spell_key))


def _misfortune(spells: SpellList, school: str, kind: str, number: int) -> Misfortune:
    table = spells.schools[school].misfortunes.get(kind, ()) if school in spells.schools else ()
    if not 1 <= number <= len(table):
        raise Http404("There is no such mishap or doom.")
    return table[number - 1]


@editor(gm=True)
def edit_misfortune(
    me: Member, data: QueryDict | None, list_key: str, misfortune: str, place: int
) -> Editor:
    which = (list_key, misfortune, place)
    current = _misfortune(spell_list.spells(me.campaign), *which)
    form = MisfortuneForm(data, current, misfortune)

    def save(act: Act) -> None:
        effects = replace(form.effects, aimed_at=Aim.CASTER)
        actions.replace_misfortune(act, *which, form.cleaned_data["text"], effects)

    title = f"{SPELLS.list_names[list_key]} {misfortune} {place}"
    opened = _editor(me, title, form, save)
    if current != _misfortune(SPELLS, *which):
        opened.context["reset_url"] = reverse("reset-misfortune", args=[me.campaign_id, *which])
    return opened


@tap(gm=True)
def reset_misfortune(act: Act, data: QueryDict, list_key: str, misfortune: str, place: int) -> None:
    shipped = _misfortune(SPELLS, list_key, misfortune, place)
    actions.replace_misfortune(act, list_key, misfortune, place, shipped.text, shipped.effects)
