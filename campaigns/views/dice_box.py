"""The dice box, for any roll that no rule asks for."""

from django.core.exceptions import PermissionDenied
from django.http import QueryDict

from campaigns.act import Act
from campaigns.actions import dice_box
from campaigns.forms.campaign import DiceBoxForm
from campaigns.web import clean, tap


@tap()
def roll(act: Act, data: QueryDict) -> None:
    form = clean(DiceBoxForm(data))
    if form["secret"] and not act.me.is_gm:
        raise PermissionDenied("Only the GM rolls in secret.")
    dice_box.roll(act, form["roll"], str(data["roll"]).strip(), secret=form["secret"])
