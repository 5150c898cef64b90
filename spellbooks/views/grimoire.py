from django.http import QueryDict

from campaigns.act import Act
from campaigns.models import Member
from campaigns.web import Editor, Page, editor, fetch, page
from sheets import stats
from sheets.actions import conditions
from spellbooks.actions import spellcasting
from spellbooks.casters import Caster
from spellbooks.display.books import has_a_use_for_words
from spellbooks.display.grimoire import grimoire_pages
from spellbooks.forms.books import WordListForm
from spellbooks.forms.landing import RulingForm
from spellbooks.models import Casting, WordList
from spellbooks.word_list import word_list


@page()
def grimoire(me: Member, query: QueryDict) -> Page:
    table = word_list(me.campaign_id) if has_a_use_for_words(me) else []
    context = {"pages": grimoire_pages(me), "table": table}
    return Page("spellbooks/grimoire.html", context)


@editor(gm=True)
def rule(me: Member, data: QueryDict | None, casting_id: int) -> Editor:
    spell = fetch(me, Casting.objects.select_related("creature"), casting_id)
    caster = Caster.of(stats.load_one(spell.creature, me.campaign), me.campaign)
    form = RulingForm(data, me, caster, spell)

    def save(act: Act) -> None:
        spellcasting.rule_afterwards(act, caster, spell, form.landing())

    return Editor(
        f"{spell} ({' + '.join(spell.words)})"
        if spell.words and spell.words != [spell.name]
        else spell.name,
        form,
        save,
        suggestions=conditions.COMMON,
        template="spellbooks/landing.html",
    )


@editor(gm=True)
def edit_word_list(me: Member, data: QueryDict | None) -> Editor:
    own = WordList.objects.filter(campaign=me.campaign_id).first()
    form = WordListForm(data, {"text": own.text if own else ""})

    def save(act: Act) -> None:
        if edits := form.edits():
            act.change(own or act.add(WordList), text=edits["text"] or "")
            act.say("The table's list of Words is changed.")

    return Editor("The list to roll Words on", form, save)
