from collections.abc import Sequence
from typing import Any

from django.contrib import admin

from campaigns.act import Act
from campaigns.admin.base import TrackedAdmin
from rules import hirelings
from sheets.hirelings import wages
from sheets.models import Employment


@admin.register(Employment)
class EmploymentAdmin(TrackedAdmin):
    list_display = ["creature", "employer", "wage", "campaign", "archived"]
    list_select_related = ["campaign", "creature", "employer"]
    search_fields = ["creature__name", "employer__name"]
    autocomplete_fields = ["creature", "employer"]

    def write(self, act: Act, row: Employment, values: dict[str, Any]) -> None:
        if "wage" in values:
            days = 0 if row.creature.dead else row.days_worked(act.campaign.clock)
            wages.set_wage(act, row, values["wage"], hirelings.owed(row.arrears, row.wage, days))
        act.change(row, **values)

    def changed(self, act: Act, row: Employment, names: Sequence[str]) -> None:
        if not names:
            wages.set_wage(act, row, row.wage, owed=0)
