import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import sheets.validators
import spellbooks.models.own_spells


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0007_ways_of_casting"),
        ("spellbooks", "0003_books_for_each_way"),
    ]

    operations = [
        migrations.CreateModel(
            name="OwnMisfortune",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                (
                    "school",
                    models.CharField(
                        choices=[("candle", "Candle"), ("bell", "Bell")], max_length=60
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("mishap", "Mishap"), ("doom", "Doom")], max_length=12
                    ),
                ),
                (
                    "number",
                    models.SmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(6),
                        ]
                    ),
                ),
                ("text", models.CharField(max_length=500, verbose_name="what happens")),
                (
                    "effects",
                    models.JSONField(
                        blank=True, default=dict, validators=[sheets.validators.effects]
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "mishap or doom",
                "verbose_name_plural": "mishaps and dooms",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("campaign", "school", "kind", "number"),
                        name="one_misfortune_to_a_number",
                        violation_error_message="This campaign has replaced that one, perhaps archived.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="OwnSpell",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                (
                    "key",
                    models.SlugField(
                        db_index=False,
                        help_text="What books and scrolls store. A shipped one's key, such as “sleep”, takes its place.",
                        max_length=60,
                    ),
                ),
                (
                    "hidden",
                    models.BooleanField(
                        default=False, help_text="Not shown or offered to players."
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "school",
                    models.CharField(
                        choices=[
                            ("magic-user", "Magic-User"),
                            ("cleric", "Cleric"),
                            ("candle", "Candle"),
                            ("bell", "Bell"),
                        ],
                        max_length=60,
                        verbose_name="list",
                    ),
                ),
                (
                    "level",
                    models.SmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(9),
                        ],
                    ),
                ),
                ("range", models.CharField(blank=True, max_length=60)),
                ("duration", models.CharField(blank=True, max_length=60)),
                ("summary", models.CharField(blank=True, max_length=500, verbose_name="in a line")),
                (
                    "effects",
                    models.JSONField(
                        blank=True, default=dict, validators=[sheets.validators.effects]
                    ),
                ),
                (
                    "other_uses",
                    models.JSONField(
                        blank=True,
                        default=list,
                        validators=[spellbooks.models.own_spells.readable_uses],
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "campaign's spell",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("campaign", "key"),
                        name="one_spell_to_a_key",
                        violation_error_message="This campaign has one with that key, perhaps archived.",
                    )
                ],
            },
        ),
    ]
