"""The Magic tab of a sheet."""

from django.http import QueryDict

from campaigns.act import Act
from campaigns.actions.gm_override import ANYWAY
from campaigns.models import Member
from campaigns.web import Editor, Page, clean, editor, fetch, page, tap
from sheets import access
from sheets.views.access import stats_of
from sheets.views.pages import open_sheet
from spellbooks.actions import studying
from spellbooks.casters import Caster
from spellbooks.display import books
from spellbooks.forms.books import BookForm, ChosenForm, ListForm, RollForm, WordsForm
from spellbooks.models import Spell


def _caster(me: Member, creature_id: int) -> Caster:
    return Caster.of(stats_of(me, creature_id), me.campaign)


@page()
def magic(me: Member, query: QueryDict, creature_id: int) -> Page:
    who, context = open_sheet(me, creature_id)
    return Page(
        "spellbooks/magic.html", context | {"book": books.book(Caster.of(who, me.campaign))}
    )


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
