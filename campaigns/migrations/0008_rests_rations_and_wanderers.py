from typing import Any

from django.db import migrations, models


def leave_rests_and_rations_off(apps: Any, schema_editor: Any) -> None:
    """A stored campaign plays as it did."""
    campaigns = apps.get_model("campaigns", "Campaign")._base_manager
    campaigns.using(schema_editor.connection.alias).update(
        rests_and_rations="off", last_rest=models.F("clock")
    )


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0007_ways_of_casting"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="dungeon_table",
            field=models.CharField(default="level-1", editable=False, max_length=20),
        ),
        migrations.AddField(
            model_name="campaign",
            name="last_rest",
            field=models.PositiveBigIntegerField(default=2880, editable=False),
        ),
        migrations.AddField(
            model_name="campaign",
            name="outdoor_table",
            field=models.CharField(default="open-country", editable=False, max_length=20),
        ),
        migrations.AddField(
            model_name="campaign",
            name="rests_and_rations",
            field=models.CharField(
                choices=[("on", "On"), ("off", "Off")],
                default="on",
                help_text="In a dungeon the party rests one turn in six. A night away from safety costs a ration.",
                max_length=12,
                verbose_name="Hourly rest and rations",
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="sleeping_turns",
            field=models.PositiveSmallIntegerField(default=12, editable=False),
        ),
        migrations.RunPython(leave_rests_and_rations_off, migrations.RunPython.noop),
    ]
