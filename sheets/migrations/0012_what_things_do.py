import django.core.validators
from django.db import migrations, models

import sheets.validators


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0011_arcane_or_divine"),
    ]

    operations = [
        migrations.AddField(
            model_name="item",
            name="cast_at",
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
            model_name="item",
            name="effects",
            field=models.JSONField(
                blank=True,
                null=True,
                validators=[sheets.validators.effects],
                verbose_name="effects of its own",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="is_reversed",
            field=models.BooleanField(default=False, verbose_name="its spell is reversed"),
        ),
        migrations.AddField(
            model_name="item",
            name="spell",
            field=models.CharField(
                blank=True, max_length=60, verbose_name="key of its spell, or its magic"
            ),
        ),
        migrations.AddField(
            model_name="ownware",
            name="cast_at",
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
            model_name="ownware",
            name="effects",
            field=models.JSONField(
                blank=True,
                null=True,
                validators=[sheets.validators.effects],
                verbose_name="effects of its own",
            ),
        ),
        migrations.AddField(
            model_name="ownware",
            name="is_reversed",
            field=models.BooleanField(default=False, verbose_name="its spell is reversed"),
        ),
        migrations.AddField(
            model_name="ownware",
            name="spell",
            field=models.CharField(
                blank=True, max_length=60, verbose_name="key of its spell, or its magic"
            ),
        ),
        migrations.AlterField(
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
                    ("potion", "Potion"),
                    ("scroll", "Scroll"),
                    ("wand", "Wand"),
                    ("supplies", "Used up"),
                    ("treasure", "Treasure"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="ownware",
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
                    ("potion", "Potion"),
                    ("scroll", "Scroll"),
                    ("wand", "Wand"),
                    ("supplies", "Used up"),
                    ("treasure", "Treasure"),
                ],
                max_length=12,
            ),
        ),
    ]
