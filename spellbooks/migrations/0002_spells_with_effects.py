from typing import Any

import django.core.validators
from django.db import migrations, models

import sheets.validators


def name_each_castings_way(apps: Any, schema_editor: Any) -> None:
    castings = apps.get_model("spellbooks", "Casting")._base_manager
    castings.using(schema_editor.connection.alias).filter(slot__isnull=False).update(way="slots")


class Migration(migrations.Migration):
    dependencies = [
        ("spellbooks", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="casting",
            name="aimed_by_gm",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="casting",
            name="effects",
            field=models.JSONField(blank=True, null=True, validators=[sheets.validators.effects]),
        ),
        migrations.AddField(
            model_name="casting",
            name="level",
            field=models.SmallIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(99),
                ],
                verbose_name="cast at level",
            ),
        ),
        migrations.AddField(
            model_name="casting",
            name="offered",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="casting",
            name="slow",
            field=models.BooleanField(default=False, verbose_name="takes a round longer"),
        ),
        migrations.AddField(
            model_name="casting",
            name="spell",
            field=models.CharField(blank=True, editable=False, max_length=60),
        ),
        migrations.AddField(
            model_name="casting",
            name="steady",
            field=models.BooleanField(
                default=False, verbose_name="can't be interrupted or countered"
            ),
        ),
        migrations.AddField(
            model_name="casting",
            name="targets",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="casting",
            name="way",
            field=models.CharField(default="words", editable=False, max_length=12),
        ),
        migrations.AddField(
            model_name="ruling",
            name="effects",
            field=models.JSONField(blank=True, null=True, validators=[sheets.validators.effects]),
        ),
        migrations.AddField(
            model_name="ruling",
            name="name",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AlterField(
            model_name="ruling",
            name="text",
            field=models.TextField(blank=True, verbose_name="ruling"),
        ),
        migrations.RunPython(name_each_castings_way, migrations.RunPython.noop),
    ]
