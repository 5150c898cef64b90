from typing import Any

import django.core.validators
from django.db import migrations, models

import sheets.validators
from spellbooks.upgrades import effects_by_name


def store_what_names_did(apps: Any, schema_editor: Any) -> None:
    spells = apps.get_model("spellbooks", "Spell")._base_manager.using(
        schema_editor.connection.alias
    )
    for name in set(spells.values_list("name", flat=True)):
        if effects := effects_by_name(name):
            spells.filter(name=name).update(effects=effects)


class Migration(migrations.Migration):
    dependencies = [
        ("spellbooks", "0002_spells_with_effects"),
    ]

    operations = [
        migrations.AddField(
            model_name="casting",
            name="dice",
            field=models.SmallIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(4),
                ],
                verbose_name="magic dice",
            ),
        ),
        migrations.AddField(
            model_name="casting",
            name="faces",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="casting",
            name="memorised_as",
            field=models.CharField(blank=True, editable=False, max_length=100),
        ),
        migrations.AddField(
            model_name="spell",
            name="effects",
            field=models.JSONField(blank=True, null=True, validators=[sheets.validators.effects]),
        ),
        migrations.AddField(
            model_name="spell",
            name="in_mind",
            field=models.BooleanField(default=False, verbose_name="held in mind"),
        ),
        migrations.AddField(
            model_name="spell",
            name="key",
            field=models.CharField(blank=True, editable=False, max_length=60),
        ),
        migrations.AddField(
            model_name="spell",
            name="stays_bare",
            field=models.BooleanField(
                default=False, verbose_name="isn't the listed spell of a like name"
            ),
        ),
        migrations.AddField(
            model_name="spell",
            name="way",
            field=models.CharField(default="slots", editable=False, max_length=12),
        ),
        migrations.AddField(
            model_name="spellbook",
            name="dice_spent",
            field=models.SmallIntegerField(
                default=0,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(4),
                ],
            ),
        ),
        migrations.AddField(
            model_name="spellbook",
            name="dooms",
            field=models.SmallIntegerField(
                default=0,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(3),
                ],
                verbose_name="dooms met",
            ),
        ),
        migrations.AddField(
            model_name="spellbook",
            name="innate",
            field=models.BooleanField(
                default=False, verbose_name="a rest brings the same spells back"
            ),
        ),
        migrations.AddField(
            model_name="spellbook",
            name="magic_dice",
            field=models.SmallIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(4),
                ],
                verbose_name="magic dice",
            ),
        ),
        migrations.AddField(
            model_name="spellbook",
            name="memorised",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="spellbook",
            name="school",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="spellbook",
            name="way",
            field=models.CharField(
                blank=True,
                choices=[
                    ("words", "Magic Words"),
                    ("slots", "Spell slots"),
                    ("dice", "Magic dice"),
                ],
                max_length=12,
                verbose_name="casts by",
            ),
        ),
        migrations.AlterField(
            model_name="spellbook",
            name="given",
            field=models.BooleanField(
                default=False,
                help_text="Magic-Users and Elves always have one.",
                verbose_name="has a spellbook",
            ),
        ),
        migrations.RunPython(store_what_names_did, migrations.RunPython.noop),
    ]
