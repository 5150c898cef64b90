from django.http import QueryDict
from django.urls import reverse

from adventures import access
from adventures.display.frame import frame
from adventures.live_text.drawing import LiveText
from adventures.models import RandomTable
from adventures.tables import actions
from adventures.tables.forms import TableForm
from campaigns.act import Act
from campaigns.models import Entry, Member
from campaigns.web import Editor, Page, editor, page, tap


@page(gm=True)
def random_table(me: Member, query: QueryDict, table_id: int) -> Page:
    table = access.find_table(me, table_id)
    adventure = access.find_adventure(me, table.adventure_id)
    rows = table.table.rows
    live = LiveText(adventure, [row.text for row in rows])
    context = {
        "table": table,
        "rows": [(row.numbers, live.html(row.text)) for row in rows],
        "uses": [(place, pk == table.pk) for place, pk in adventure.wandering_tables.items()],
    }
    return Page("adventures/tables/table.html", frame(me, adventure, query, table=table) | context)


@tap(gm=True)
def roll(act: Act, data: QueryDict, table_id: int) -> None:
    actions.roll_on(act, access.find_table(act.me, table_id))


def _titles(me: Member, adventure_id: int, *, but: int = 0) -> set[str]:
    tables = access.tables_of(me.campaign, adventure_id)
    return {table.title.casefold() for table in tables if table.pk != but}


def _to_new_table(entry: Entry) -> str:
    return reverse("random-table", args=[entry.campaign_id, entry.added(RandomTable)])


@editor(gm=True, then=_to_new_table)
def add(me: Member, data: QueryDict | None, adventure_id: int) -> Editor:
    adventure = access.find_adventure(me, adventure_id)
    form = TableForm(data, None, _titles(me, adventure_id))
    return Editor("A new table", form, lambda act: actions.add(act, adventure, form.table()), "Add")


@editor(gm=True)
def edit(me: Member, data: QueryDict | None, table_id: int) -> Editor:
    table = access.find_table(me, table_id)
    form = TableForm(data, table, _titles(me, table.adventure_id, but=table_id))
    return Editor(
        table.title,
        form,
        lambda act: actions.rewrite(act, table, form.table()),
        remove_url=reverse("remove-table", args=[me.campaign_id, table_id]),
    )


@tap(gm=True, then=lambda entry: reverse("adventure", args=[entry.campaign_id]))
def remove(act: Act, data: QueryDict, table_id: int) -> None:
    table = access.find_table(act.me, table_id)
    actions.remove(act, access.find_adventure(act.me, table.adventure_id), table)


@tap(gm=True)
def use_for_wanderers(act: Act, data: QueryDict, table_id: int) -> None:
    table = access.find_table(act.me, table_id)
    adventure = access.find_adventure(act.me, table.adventure_id)
    place = "wilderness" if data.get("place") == "wilderness" else "dungeon"
    actions.use_for_wanderers(act, adventure, place, table if data.get("use") == "yes" else None)
