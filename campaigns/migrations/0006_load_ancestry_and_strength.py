from typing import Any

from django.db import migrations, models


def leave_load_uncounted(apps: Any, schema_editor: Any) -> None:
    """A stored campaign plays as it did."""
    campaigns = apps.get_model("campaigns", "Campaign")._base_manager
    campaigns.using(schema_editor.connection.alias).update(load="off")


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0005_shots_that_never_stray"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="ancestry",
            field=models.CharField(
                choices=[
                    ("together", "Dwarf, Elf and Halfling are classes"),
                    ("apart", "Are picked apart"),
                ],
                default="together",
                help_text="It changes how new characters are made.",
                max_length=12,
                verbose_name="Ancestry and class",
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="load",
            field=models.CharField(
                choices=[("weight", "By weight"), ("slots", "By slots"), ("off", "Not at all")],
                default="weight",
                help_text="It sets how fast each character moves. A sheet can override that.",
                max_length=12,
                verbose_name="Load is counted",
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="strength_damage",
            field=models.CharField(
                choices=[("yes", "Yes"), ("no", "No")],
                default="yes",
                help_text="Either way, it adds to the attack roll.",
                max_length=12,
                verbose_name="STR adds to melee damage",
            ),
        ),
        migrations.RunPython(leave_load_uncounted, migrations.RunPython.noop),
    ]
