"""Hurting, healing, killing and reviving."""

from django.http import QueryDict

from campaigns.act import Act
from campaigns.web import clean, tap
from rules.dice import parse
from sheets import access
from sheets.actions import (
    hit_points,
)
from sheets.forms.hit_points import HitPointsForm
from sheets.forms.picked import PickedForm


@tap()
def change_hit_points(act: Act, data: QueryDict) -> None:
    form = clean(HitPointsForm(data))
    change = hit_points.heal if form["heal"] else hit_points.hurt
    change(act, access.my_creatures(act.me, form["who"]), form["amount"] or parse("1"))


@tap(gm=True)
def kill(act: Act, data: QueryDict) -> None:
    picked = access.my_creatures(act.me, clean(PickedForm(data))["who"])
    if "revive" in data:
        hit_points.revive_all(act, picked)
    else:
        hit_points.kill_all(act, picked)
