"""Using a thing: a potion takes effect, and anything else is crossed off."""

from django.http import QueryDict

from campaigns.act import Act
from campaigns.models import Member
from campaigns.web import Editor, Page, editor, tap
from campaigns.web.fragments import fragment
from rules.effects.vocabulary import NOTHING
from rules.gear import magic
from sheets import access, stats
from sheets.actions import conditions, using
from sheets.display import magic_items
from sheets.forms.magic_items import DrinkForm
from sheets.forms.targets import read_targets, with_typed_healing


@fragment()
def ask(me: Member, query: QueryDict, item_id: int) -> Page:
    """Before it is used: what it does, and on whom or by whom."""
    item = access.my_item(me, item_id)
    using.check_some_is_left(item)
    return Page("sheets/use_item.html", magic_items.dialog(me, item, query.get("use")))


@tap()
def use(act: Act, data: QueryDict, item_id: int) -> None:
    item = access.my_item(act.me, item_id)
    may_do_something = magic.may_be_magic(item.gear) or item.gm_name
    if "plain" in data or not (may_do_something and magic.works_at_once(item.gear)):
        using.use(act, item)
        return
    does, seeming = magic_items.magic_of(item, act.campaign), None
    # A guess from its name counts only once the dialog has shown it.
    if does and ("use" in data or not does.is_offered):
        seeming = with_typed_healing(does.use_named(data.get("use")).effects, data)
    owner = stats.load([item.owner] if item.owner else [], act.campaign)
    chosen = read_targets(act.me, item.owner, data) if seeming else []
    using.drink(act, item, seeming, chosen or owner)


@editor(gm=True, with_query=True)
def use_as_ruled(me: Member, data: QueryDict | None, query: QueryDict, item_id: int) -> Editor:
    """A potion, with whatever the GM changes this once."""
    item = access.my_item(me, item_id)
    does = magic_items.magic_of(item, me.campaign)
    form = DrinkForm(data, me, item, does.use_named(query.get("use")).effects if does else NOTHING)

    def save(act: Act) -> None:
        using.drink(act, item, form.effects, form.drinkers(), as_ruled=True)

    return Editor(
        str(item),
        form,
        save,
        "Use it",
        rolls=True,
        suggestions=conditions.COMMON,
        template="sheets/use_as_ruled.html",
    )
