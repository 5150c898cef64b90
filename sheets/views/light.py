"""Lighting torches and lanterns, and putting them out."""

from django.http import QueryDict

from campaigns.act import Act
from campaigns.web import clean, fetch, tap
from rules.exploring import BURNS
from rules.refusal import Refusal
from sheets import access
from sheets.actions import light
from sheets.forms.light import BearerForm
from sheets.models import Light


@tap(gm=True)
def new_light(act: Act, data: QueryDict) -> None:
    if data.get("kind") not in BURNS:
        raise Refusal("Light a torch or a lantern.")
    picked = access.my_creatures(act.me, clean(BearerForm(data))["who"])
    able = [c for c in picked if c.health.standing and not (c.away or c.is_monster)]
    if picked and not able:
        raise Refusal(f"{picked[0]} can't carry the party's light. Pick someone else, or nobody.")
    light.start_burning(act, str(data["kind"]), bearer=next(iter(able), None))


@tap()
def light_item(act: Act, data: QueryDict, item_id: int) -> None:
    item = access.my_item(act.me, item_id)
    if not light.kind_of(item) or not item.quantity or item.secret:
        raise Refusal(f"{item} can't be lit as the party's torch or lantern.")
    light.start_burning(act, light.kind_of(item), item)


@tap()
def tend_light(act: Act, data: QueryDict, light_id: int) -> None:
    """Anyone at the table can pinch out a light."""
    found = fetch(act.me, Light.objects.select_related("bearer"), light_id)
    if data.get("do") == "discard":
        light.discard(act, found)
    else:
        light.set_burning(act, found, data.get("do") == "light")
