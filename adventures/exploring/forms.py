from typing import Any

from django import forms

from adventures.exploring import sources
from adventures.models import RandomTable
from adventures.models.exploring import Wanderer
from campaigns.forms.base import EditForm, Form
from campaigns.forms.fields import Number, Text
from campaigns.models import Campaign
from rules.doors_and_searching import TOGETHER
from rules.evasion import BAITS, TERRAIN
from rules.wandering_tables import WANDERING_TABLES


class SearchForm(forms.Form):
    what = forms.ChoiceField(choices=[(key, key) for key in TOGETHER])


class EvadeForm(forms.Form):
    """In a dungeon, running takes no `step`."""

    step = forms.ChoiceField(choices=[(key, key) for key in (*BAITS, *TERRAIN)], required=False)


class SpeakerForm(forms.Form):
    speaker = forms.IntegerField(required=False)


class WandererForm(EditForm):
    named = Text(
        rows=2,
        max_length=2000,
        label="Who comes",
        help_text="As in a fight: “5 goblins”, “3 crabs hd2 ac5”, or a pasted stat block.",
    )
    distance = Number(0, 9999)
    reaction = Number(2, 12, label="Reaction roll", help_text="2 attacks, and 12 is friendly.")
    party_surprised = forms.BooleanField(required=False, label="The party is surprised")
    foes_surprised = forms.BooleanField(required=False, label="They are surprised")
    hidden = forms.BooleanField(required=False, label="They start hidden from players")
    rows = ("named", "distance reaction", "party_surprised foes_surprised", "hidden")

    def __init__(self, data: Any, wanderer: Wanderer) -> None:
        current = {name: getattr(wanderer, name) for name in " ".join(self.rows[:-1]).split()}
        current["hidden"] = any(kind.hidden for kind in wanderer.kinds)
        current["named"] = wanderer.named or "\n".join(map(str, wanderer.kinds))
        super().__init__(data, current)
        self.fields["distance"].label = f"Distance, in {'yards' if wanderer.outdoors else 'feet'}"
        self.fields["named"].required = bool(wanderer.foes)


class WanderingTableForm(Form):
    def __init__(self, data: Any, campaign: Campaign) -> None:
        own = {str(table.pk): table for table in sources.own_tables(campaign)}
        in_use = sources.own_table(campaign)
        chosen = str(in_use.pk) if in_use else sources.shipped_key(campaign)
        super().__init__(data, initial={"table": chosen})
        groups = {
            "This adventure's": [(pk, table.title) for pk, table in own.items()],
            "Wardrum's": [(key, table.title) for key, table in WANDERING_TABLES.items()],
        }

        def table_or_key(choice: str) -> RandomTable | str:
            return own.get(choice, choice)

        self.fields["table"] = forms.TypedChoiceField(
            label=f"Wanderers in the {sources.kind_of_place(campaign)} come from",
            choices=[group for group in groups.items() if group[1]],
            coerce=table_or_key,
        )
