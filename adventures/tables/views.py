from django.http import QueryDict

from adventures import access
from adventures.tables import actions
from campaigns.act import Act
from campaigns.models import Member
from campaigns.web import Page, page, tap


@page(gm=True)
def random_table(me: Member, query: QueryDict, table_id: int) -> Page:
    return Page("adventures/tables/table.html", {"table": access.find_table(me, table_id)})


@tap(gm=True)
def roll(act: Act, data: QueryDict, table_id: int) -> None:
    actions.roll_on(act, access.find_table(act.me, table_id))
