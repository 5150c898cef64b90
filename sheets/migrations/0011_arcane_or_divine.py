from typing import Any

from django.db import migrations, models


def rename(apps: Any, schema_editor: Any) -> None:
    classes = apps.get_model("sheets", "OwnClass")._base_manager
    for was, now in (("words", "arcane"), ("slots", "divine")):
        classes.using(schema_editor.connection.alias).filter(casting=was).update(casting=now)


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0010_what_conditions_can_do"),
    ]

    operations = [
        migrations.AlterField(
            model_name="ownclass",
            name="casting",
            field=models.CharField(
                blank=True,
                choices=[("arcane", "Arcane, as a Magic-User"), ("divine", "Divine, as a Cleric")],
                max_length=12,
                verbose_name="magic",
            ),
        ),
        migrations.RunPython(rename, migrations.RunPython.noop),
    ]
