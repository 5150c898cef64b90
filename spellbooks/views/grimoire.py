from django.http import QueryDict

from campaigns.act import Act
from campaigns.models import Member
from campaigns.web import Editor, Page, editor, fetch, page
from spellbooks import display
from spellbooks.actions import spellcasting, studying
from spellbooks.forms import RulingForm, WordListForm
from spellbooks.models import Casting, WordList


@page()
def grimoire(me: Member, query: QueryDict) -> Page:
    context = {"pages": display.grimoire(me), "table": studying.word_list(me.campaign_id)}
    return Page("spellbooks/grimoire.html", context)


@editor(gm=True)
def rule(me: Member, data: QueryDict | None, casting_id: int) -> Editor:
    spell = fetch(me, Casting.objects.select_related("creature"), casting_id)
    form = RulingForm(data, {"text": spellcasting.ruling_on(me.campaign_id, spell.combination)})

    def save(act: Act) -> None:
        if edits := form.edits():
            spellcasting.rule(act, spell, edits["text"])

    return Editor(f"{spell} ({' + '.join(spell.words)})" if spell.words else spell.name, form, save)


@editor(gm=True)
def edit_word_list(me: Member, data: QueryDict | None) -> Editor:
    own = WordList.objects.filter(campaign=me.campaign_id).first()
    form = WordListForm(data, {"text": own.text if own else ""})

    def save(act: Act) -> None:
        if edits := form.edits():
            act.change(own or act.add(WordList), text=edits["text"] or "")
            act.say("The table's list of Words is changed.")

    return Editor("The list to roll Words on", form, save)
