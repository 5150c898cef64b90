from typing import Any

from campaigns.forms.base import EditForm
from campaigns.forms.fields import like
from sheets.models import OwnTrait


class TraitForm(EditForm):
    kind = like(OwnTrait, "kind")
    name = like(OwnTrait, "name")
    line = like(OwnTrait, "line")
    rows = ("kind name", "line")

    def __init__(self, data: Any, trait: OwnTrait) -> None:
        super().__init__(data, {"kind": str(trait.kind), "name": trait.name, "line": trait.line})
        self.hint(name="Ferryman", line="Knows every ford on the river")
