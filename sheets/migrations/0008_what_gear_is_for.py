import re

import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import sheets.validators


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_load_ancestry_and_strength"),
        ("sheets", "0007_employment"),
    ]

    operations = [
        migrations.AddField(
            model_name="item",
            name="adds_to_saves",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="item",
            name="foe",
            field=models.CharField(blank=True, max_length=40, verbose_name="better against"),
        ),
        migrations.AddField(
            model_name="item",
            name="foe_bonus",
            field=models.SmallIntegerField(
                default=0,
                validators=[
                    django.core.validators.MinValueValidator(-9),
                    django.core.validators.MaxValueValidator(9),
                ],
                verbose_name="bonus then",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="gm_bonus",
            field=models.SmallIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(-9),
                    django.core.validators.MaxValueValidator(9),
                ],
                verbose_name="true bonus",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="gm_name",
            field=models.CharField(blank=True, max_length=200, verbose_name="true name"),
        ),
        migrations.AddField(
            model_name="item",
            name="gm_note",
            field=models.CharField(blank=True, max_length=200, verbose_name="GM's note"),
        ),
        migrations.AddField(
            model_name="item",
            name="gm_value",
            field=models.IntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(999999900),
                ],
                verbose_name="true value of one, in copper",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="hands",
            field=models.SmallIntegerField(
                default=1,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(2),
                ],
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="listed_as",
            field=models.CharField(
                blank=True,
                max_length=40,
                validators=[
                    django.core.validators.RegexValidator(
                        re.compile("^[-a-zA-Z0-9_]+\\Z"),
                        "Enter a valid “slug” consisting of letters, numbers, underscores or hyphens.",
                        "invalid",
                    )
                ],
                verbose_name="key in the price list",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="place",
            field=models.CharField(blank=True, max_length=40, verbose_name="left at"),
        ),
        migrations.AddField(
            model_name="item",
            name="purpose",
            field=models.CharField(
                blank=True,
                choices=[
                    ("arrows", "Arrows"),
                    ("bolts", "Bolts"),
                    ("stones", "Sling stones"),
                    ("torch", "Torch"),
                    ("lantern", "Lantern"),
                    ("oil", "Lamp oil"),
                    ("holy-water", "Holy water"),
                    ("rations", "Rations"),
                    ("healing", "Healing"),
                    ("potion", "Potion"),
                    ("scroll", "Scroll"),
                    ("wand", "Wand"),
                    ("supplies", "Used up"),
                    ("treasure", "Treasure"),
                ],
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="ranges",
            field=models.CharField(blank=True, max_length=20, verbose_name="ranges, in feet"),
        ),
        migrations.AddField(
            model_name="item",
            name="shoots",
            field=models.CharField(
                blank=True,
                choices=[("arrows", "Arrows"), ("bolts", "Bolts"), ("stones", "Sling stones")],
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="slots",
            field=models.SmallIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(99),
                ],
                verbose_name="slots for one",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="slow",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="item",
            name="value",
            field=models.IntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(999999900),
                ],
                verbose_name="value of one, in copper",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="weight",
            field=models.SmallIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(9999),
                ],
                verbose_name="weight of one",
            ),
        ),
        migrations.CreateModel(
            name="OwnWare",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=80)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("gear", "Gear"),
                            ("melee", "Melee weapon"),
                            ("missile", "Missile weapon"),
                            ("armour", "Armour"),
                            ("shield", "Shield"),
                            ("charm", "Charm (its bonus adds to AC)"),
                            ("coins", "Coins"),
                        ],
                        default="gear",
                        max_length=10,
                    ),
                ),
                (
                    "quantity",
                    models.IntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(9999999),
                        ],
                    ),
                ),
                (
                    "charges",
                    models.SmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="charges",
                    ),
                ),
                (
                    "bonus",
                    models.SmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-9),
                            django.core.validators.MaxValueValidator(9),
                        ],
                        verbose_name="magic bonus",
                    ),
                ),
                (
                    "damage",
                    models.CharField(
                        blank=True, max_length=40, validators=[sheets.validators.dice]
                    ),
                ),
                (
                    "length",
                    models.CharField(
                        blank=True,
                        choices=[("short", "Short"), ("medium", "Medium"), ("long", "Long")],
                        max_length=6,
                    ),
                ),
                (
                    "ac",
                    models.SmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(-10),
                            django.core.validators.MaxValueValidator(40),
                        ],
                        verbose_name="AC (ascending)",
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=200)),
                (
                    "purpose",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("arrows", "Arrows"),
                            ("bolts", "Bolts"),
                            ("stones", "Sling stones"),
                            ("torch", "Torch"),
                            ("lantern", "Lantern"),
                            ("oil", "Lamp oil"),
                            ("holy-water", "Holy water"),
                            ("rations", "Rations"),
                            ("healing", "Healing"),
                            ("potion", "Potion"),
                            ("scroll", "Scroll"),
                            ("wand", "Wand"),
                            ("supplies", "Used up"),
                            ("treasure", "Treasure"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "shoots",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("arrows", "Arrows"),
                            ("bolts", "Bolts"),
                            ("stones", "Sling stones"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "hands",
                    models.SmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(2),
                        ],
                    ),
                ),
                ("slow", models.BooleanField(default=False)),
                (
                    "ranges",
                    models.CharField(blank=True, max_length=20, verbose_name="ranges, in feet"),
                ),
                ("foe", models.CharField(blank=True, max_length=40, verbose_name="better against")),
                (
                    "foe_bonus",
                    models.SmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-9),
                            django.core.validators.MaxValueValidator(9),
                        ],
                        verbose_name="bonus then",
                    ),
                ),
                ("adds_to_saves", models.BooleanField(default=False)),
                (
                    "weight",
                    models.SmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(9999),
                        ],
                        verbose_name="weight of one",
                    ),
                ),
                (
                    "slots",
                    models.SmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="slots for one",
                    ),
                ),
                (
                    "value",
                    models.IntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999999900),
                        ],
                        verbose_name="value of one, in copper",
                    ),
                ),
                (
                    "listed_as",
                    models.CharField(
                        blank=True,
                        max_length=40,
                        validators=[
                            django.core.validators.RegexValidator(
                                re.compile("^[-a-zA-Z0-9_]+\\Z"),
                                "Enter a valid “slug” consisting of letters, numbers, underscores or hyphens.",
                                "invalid",
                            )
                        ],
                        verbose_name="key in the price list",
                    ),
                ),
                (
                    "price",
                    models.IntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999999900),
                        ],
                        verbose_name="price, in copper",
                    ),
                ),
                ("hidden", models.BooleanField(default=False, verbose_name="not for sale")),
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
                "verbose_name": "price",
            },
        ),
    ]
