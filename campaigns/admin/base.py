"""The admin for play state. It writes through the runner, as any page does."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import Truncator

from campaigns import runner
from campaigns.act import Act
from campaigns.admin.forms import NUMBER_BOXES, SameCampaignSelect, TrackedForm
from campaigns.admin.lists import CampaignFilter, ReadOnlyInlinesAdmin, campaign_asked_for
from campaigns.models import Campaign, GameRow, Tracked
from rules.refusal import Refusal

REFUSAL = "wardrum.refusal"


def actor_name(request: HttpRequest) -> str:
    """Who the log says did it."""
    return f"{request.user} (admin)"


class TrackedAdmin(ReadOnlyInlinesAdmin):
    form = TrackedForm
    formfield_overrides = NUMBER_BOXES
    view_on_site = False  # A page needs a seat at its table, which an admin seldom has.
    actions = ["archive", "restore"]
    list_filter = ["archived", CampaignFilter]
    list_select_related = ["campaign"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows: QuerySet[Any] = self.model.everything.order_by("-pk")
        return rows

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        if request.resolver_match and request.resolver_match.url_name == "autocomplete":
            queryset = queryset.filter(archived=False)
            if issubclass(self.model, GameRow) and (campaign := campaign_asked_for(request)):
                queryset = queryset.filter(campaign=campaign)
        return super().get_search_results(request, queryset, search_term)

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name in ("campaign", *self.autocomplete_fields):
            kwargs["widget"] = SameCampaignSelect(db_field, self.admin_site)
        return super().formfield_for_foreignkey(db_field, request, **kwargs)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        names = [name for name in super().get_fields(request, obj) if name != "archived"]
        names.sort(key=lambda name: name not in ("campaign", "name", "hp", "max_hp"))
        return [*names, "archived"] if obj else names

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        fixed = ["campaign"] if isinstance(obj, GameRow) else []
        return [*fixed, *super().get_readonly_fields(request, obj)]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False  # Play state is archived, so that undo never has to make a row again.

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> Any:
        view = partial(super().changeform_view, request, object_id, *args, **kwargs)
        if request.method != "POST":
            return view()
        try:
            with transaction.atomic():
                # Locked before the form reads the row, so no tap lands between check and write.
                if object_id and (row := self.get_object(request, object_id)):
                    Campaign.everything.select_for_update().get(pk=_campaign_of(row).pk)
                return view()
        except Refusal as refusal:
            request.META[REFUSAL] = str(refusal)
            return view()

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, *args, **kwargs)  # A new class each time.
        form.refusal = request.META.get(REFUSAL, "")
        return form

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        values = {name: getattr(obj, name) for name in form.cleaned_data if name != "seen"}

        def add(act: Act) -> None:
            del values["campaign"]
            row = act.add(self.model, **values)
            obj.pk = row.pk
            _say(act, row, "is added")
            self.changed(act, row, [])

        edits = {name: values[name] for name in form.edited}
        self.run(request, obj, partial(self._edit, obj=obj, values=edits) if change else add)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        """Play state has no many-to-many fields, and inlines are read-only."""

    def write(self, act: Act, row: Any, values: dict[str, Any]) -> None:
        """Set the edited fields. Override it where the rules must see the row as it was."""
        act.change(row, **values)

    def changed(self, act: Act, row: Any, names: Sequence[str]) -> None:
        """A hook for whatever must follow an edit, or an addition (which has no `names`)."""

    @admin.action(description="Archive the selected rows", permissions=["change"])
    def archive(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        self.run_on_each(request, rows, partial(self._edit, values={"archived": True}), "Archived")

    @admin.action(description="Restore the selected rows", permissions=["change"])
    def restore(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        self.run_on_each(request, rows, partial(self._edit, values={"archived": False}), "Restored")

    def run(self, request: HttpRequest, obj: Any, action: runner.Action) -> None:
        runner.run(runner.visitor(_campaign_of(obj), actor_name(request), gm=True), action)

    def run_on_each(self, request: HttpRequest, rows: Iterable[Any], do: Any, done: str) -> None:
        """Run `do(act, obj=row)` for each row, and report which were refused and why."""
        names = []
        for row in rows:
            try:
                self.run(request, row, partial(do, obj=row))
            except Refusal as refusal:
                self.message_user(request, f"{row}: {refusal}", messages.ERROR)
            else:
                names.append(str(row))
        if names:
            self.message_user(request, f"{done}: {Truncator(', '.join(names)).chars(300)}.")

    def _edit(self, act: Act, obj: Tracked, values: dict[str, Any]) -> None:
        row = act.campaign if isinstance(obj, Campaign) else self.model.everything.get(pk=obj.pk)
        _check_constraints(self.model.everything.get(pk=obj.pk), values)
        was_public, before = not row.secret, {name: _shown(row, name) for name in values}
        self.write(act, row, values)
        if act.changes:
            edits = (f"{row.field(n).verbose_name} {before[n]} → {_shown(row, n)}" for n in values)
            _say(act, row, f"is edited: {'; '.join(edits)}")
            self.changed(act, row, list(values))
            if was_public:
                act.show()


def _campaign_of(row: Any) -> Campaign:
    return row if isinstance(row, Campaign) else row.campaign


def _check_constraints(copy: Tracked, values: dict[str, Any]) -> None:
    """The form skips constraints on fields that it doesn't show, and hasn't seen later play."""
    for name, value in values.items():
        setattr(copy, name, value)
    try:
        copy.clean()
        copy.validate_constraints()
    except ValidationError as error:
        raise Refusal(error.messages[0]) from None


def _shown(row: Tracked, name: str) -> str:
    value = getattr(row, name)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if row.field(name).choices and (label := getattr(row, f"get_{name}_display")()):
        value = label
    return "(empty)" if value in (None, "") else Truncator(str(value)).chars(60)


def _say(act: Act, row: Tracked, what: str) -> None:
    act.say(f"In the admin, the {row._meta.verbose_name} “{row}” {what}.", secret=True, at=0)
    if not row.secret:
        act.show()
