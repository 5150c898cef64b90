"""What a database lacks, of all that this version can store."""

from django.apps import apps
from django.db import models

# No play leaves a row of these. Two last only minutes, and the `wardrum` command writes the other.
UNPLAYED = {"campaigns.SentForm", "campaigns.Temporary", "campaigns.KeyFingerprint"}
EMPTY = (None, [], {})


def gaps():
    """Each model that has no row, and each JSON field that no row has filled."""
    found = []
    for model in apps.get_models():
        if model.__module__.startswith(("django.", "axes.")) or model._meta.label in UNPLAYED:
            continue
        rows = list(model._base_manager.all())
        if not rows:
            found.append(model._meta.label)
            continue
        for field in model._meta.fields:
            if isinstance(field, models.JSONField):
                unfilled = (*EMPTY, field.get_default())
                if all(getattr(row, field.name) in unfilled for row in rows):
                    found.append(f"{model._meta.label}.{field.name}")
    return found
