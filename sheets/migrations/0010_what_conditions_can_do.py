import django.core.validators
from django.db import migrations, models

import sheets.validators


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0009_store_what_gear_is_for"),
    ]

    operations = [
        migrations.AddField(
            model_name="effect",
            name="caster_level",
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
            model_name="effect",
            name="extra_damage",
            field=models.CharField(blank=True, max_length=80, validators=[sheets.validators.dice]),
        ),
        migrations.AddField(
            model_name="effect",
            name="extra_hp",
            field=models.SmallIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(9999),
                ],
                verbose_name="extra HP, lost first",
            ),
        ),
        migrations.AddField(
            model_name="effect",
            name="least_ac",
            field=models.SmallIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(40),
                ],
                verbose_name="AC at least (ascending)",
            ),
        ),
        migrations.AddField(
            model_name="effect",
            name="least_missile_ac",
            field=models.SmallIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(40),
                ],
                verbose_name="AC at least, against missiles",
            ),
        ),
        migrations.AddField(
            model_name="effect",
            name="light",
            field=models.BooleanField(default=False, verbose_name="gives light"),
        ),
        migrations.AddField(
            model_name="effect",
            name="morale",
            field=models.SmallIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(-20),
                    django.core.validators.MaxValueValidator(20),
                ],
                verbose_name="morale",
            ),
        ),
        migrations.AlterField(
            model_name="effect",
            name="each_round",
            field=models.CharField(
                blank=True,
                max_length=80,
                validators=[sheets.validators.dice],
                verbose_name="HP each round",
            ),
        ),
    ]
