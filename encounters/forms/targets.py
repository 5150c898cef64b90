"""Picking creatures of a fight, such as those who are caught by a blast."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.forms.base import Form
from campaigns.forms.fields import Ids
from encounters.state.roster import Roster
from rules.combat.battle import Fighter

# A larger group is listed after the other targets of its side.
A_FEW = 8


def ids_in(data: QueryDict, name: str) -> list[int]:
    return [int(pk) for pk in data.getlist(name) if pk.isdecimal() and len(pk) < 18]


def gone_stale(why: str) -> dict[str, str]:
    return {"invalid_choice": f"{why} Choose again."}


class TargetsForm(Form):
    """`targets` are ticked among the fighters that this user may know of."""

    targets = Ids(required=False)

    def __init__(self, data: Any, roster: Roster, own_side: int, *, is_gm: bool = True) -> None:
        super().__init__(data)
        self.roster, self.own_side, self.is_gm = roster, own_side, is_gm
        everyone = roster.battle.fighters.values()
        self.known = {f.id: f for f in everyone if not f.health.dead and (is_gm or not f.hidden)}

    def suggest(self, query: QueryDict) -> None:
        self.initial["targets"] = ids_in(query, "targets") or ids_in(query, "who")

    def clean_targets(self) -> list[int]:
        return [pk for pk in self.cleaned_data["targets"] if pk in self.known]

    def is_listed(self, fighter: Fighter) -> bool:
        return not fighter.gone

    def _value(self, name: str, otherwise: Any) -> Any:
        try:
            value = self.fields[name].clean(self[name].value())
        except forms.ValidationError:
            return otherwise
        return otherwise if value in ("", None) else value

    def note_on(self, target: Fighter) -> str:
        return f"{target.health.hp} HP" if self.is_gm else target.health.looks

    def sides(self) -> list[dict[str, Any]]:
        ticked = {str(pk) for pk in self["targets"].value() or ()}
        # A chief isn't to be looked for behind thirty goblins.
        sizes = {pk: len(unit.members) for unit in self.roster.units.values() for pk in unit.ids}
        fighters = sorted(self.known.values(), key=lambda fighter: sizes[fighter.id] > A_FEW)
        listed: list[dict[str, Any]] = [
            {
                "id": side.pk,
                "name": side.name if self.is_gm else self.roster.public_name(side),
                "open": side.pk != self.own_side,
                "targets": [
                    {
                        "id": f.id,
                        "name": f.name,
                        "note": self.note_on(f),
                        "ticked": str(f.id) in ticked,
                    }
                    for f in fighters
                    if f.side == side.pk and self.is_listed(f)
                ],
            }
            for side in self.roster.sides
        ]
        shown = sorted((side for side in listed if side["targets"]), key=lambda s: not s["open"])
        for side in shown:
            side["open"] |= any(target["ticked"] for target in side["targets"])
        return shown
