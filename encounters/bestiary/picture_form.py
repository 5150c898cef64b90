"""The picture of a bestiary entry, which is sent along with its figures."""

from base64 import b64encode
from typing import Any

from django import forms

from campaigns.forms.base import Form
from campaigns.models import User
from encounters.models import Monster
from rules.refusal import Refusal
from sheets.icons import ICONS
from sheets.pictures import portraits
from sheets.pictures.display import ShownPortrait, monster_icon, of_icon
from sheets.pictures.forms import NO_SUCH_ICON


class PictureForm(Form):
    """An upload is stored at once, so that it is still chosen if the figures come back wrong."""

    # An icon's key, a portrait's digest, or nothing to follow the name.
    picture = forms.CharField(required=False, max_length=64)

    def __init__(self, data: Any, files: Any, monster: Monster, user: User) -> None:
        super().__init__(data, files or None)
        self.name, self.user, self.portrait = monster.name, user, monster.portrait
        self.chosen = monster.portrait.digest if monster.portrait else monster.icon

    def clean_picture(self) -> str:
        self.chosen = self.cleaned_data["picture"]
        if self.chosen and self.chosen not in ICONS:
            self.portrait = portraits.with_digest(self.chosen)
            if self.portrait is None:
                raise forms.ValidationError(NO_SUCH_ICON)
        if upload := self.files.get("portrait"):
            try:
                self.portrait = portraits.store(upload, self.user)
            except Refusal as refusal:
                raise forms.ValidationError(str(refusal)) from None
            self.chosen = self.portrait.digest
        return self.chosen

    @property
    def is_portrait(self) -> bool:
        return self.portrait is not None and self.chosen == self.portrait.digest

    @property
    def picture_shown(self) -> ShownPortrait:
        if self.is_portrait:
            return self.portrait_picture
        return of_icon(monster_icon(self.name, self.chosen))

    @property
    def portrait_picture(self) -> ShownPortrait:
        """It may belong to no monster yet, and so have no address."""
        assert self.portrait
        url = f"data:image/webp;base64,{b64encode(self.portrait.thumbnail).decode()}"
        return ShownPortrait(url, url, "portrait")

    def save_to(self, monster: Monster) -> None:
        monster.icon = "" if self.is_portrait else self.chosen
        monster.portrait = self.portrait if self.is_portrait else None
