"""Earning XP, levelling up, and level drain."""

from django.http import QueryDict

from campaigns.act import Act
from campaigns.actions.gm_override import ANYWAY
from campaigns.web import clean, tap
from sheets.actions import levels
from sheets.forms.levels import EarnForm, LevelForm
from sheets.views.access import stats_of


@tap()
def earn(act: Act, data: QueryDict, creature_id: int) -> None:
    levels.earn(act, stats_of(act.me, creature_id), clean(EarnForm(data))["xp"])


@tap()
def level_up(act: Act, data: QueryDict, creature_id: int) -> None:
    who, level = stats_of(act.me, creature_id), clean(LevelForm(data))["level"]
    levels.level_up(act, who, level, anyway=data.get("answer") == ANYWAY)


@tap()
def drain(act: Act, data: QueryDict, creature_id: int) -> None:
    change = levels.restore if "restore" in data else levels.drain
    change(act, stats_of(act.me, creature_id), clean(LevelForm(data))["level"])
