from typing import Any

from django.db import migrations, models


def leave_slots_unfilled(apps: Any, schema_editor: Any) -> None:
    """A stored campaign plays as it did."""
    campaigns = apps.get_model("campaigns", "Campaign")._base_manager
    campaigns.using(schema_editor.connection.alias).update(slots_filled="cast")


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_load_ancestry_and_strength"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="arcane_casting",
            field=models.CharField(
                choices=[
                    ("words", "Magic Words"),
                    ("slots", "Spell slots"),
                    ("dice", "Magic dice"),
                ],
                default="words",
                help_text="One caster can go another way, from their Magic tab. Switching loses nothing.",
                max_length=12,
                verbose_name="Magic-Users and Elves cast by",
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="slots_filled",
            field=models.CharField(
                choices=[("rest", "After a rest, by memorising"), ("cast", "When a spell is cast")],
                default="rest",
                help_text="It goes for clerics too.",
                max_length=12,
                verbose_name="Spell slots are filled",
            ),
        ),
        migrations.RunPython(leave_slots_unfilled, migrations.RunPython.noop),
    ]
