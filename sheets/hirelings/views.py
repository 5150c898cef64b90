from typing import Any

from django.http import QueryDict
from django.urls import reverse

from campaigns.act import Act
from campaigns.models import Member
from campaigns.web import Editor, editor
from sheets.hirelings import hiring
from sheets.hirelings.forms import HireForm


@editor(then=lambda entry: reverse("table", args=[entry.campaign_id]))
def hire(me: Member, data: QueryDict | None) -> Editor:
    form = HireForm(data, me)

    def save(act: Act) -> None:
        fields: dict[str, Any] = form.cleaned_data | {"player": form.player}
        names, health, gear = (fields.pop(name) for name in ("name", "hp", "gear"))
        hiring.hire_all(act, names, health, gear or [], **fields)

    return Editor("Add hirelings or pets", form, save, "Join the party")
