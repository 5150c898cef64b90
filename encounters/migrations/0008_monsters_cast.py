import django.core.validators
from django.db import migrations, models

import encounters.models.monster


class Migration(migrations.Migration):
    dependencies = [
        ("encounters", "0007_pictures"),
    ]

    operations = [
        migrations.AddField(
            model_name="monster",
            name="caster_level",
            field=models.SmallIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(40),
                ],
                verbose_name="caster level",
            ),
        ),
        migrations.AddField(
            model_name="monster",
            name="spells",
            field=models.JSONField(
                blank=True,
                default=list,
                help_text="A name for each casting.",
                validators=[encounters.models.monster.spell_names],
            ),
        ),
    ]
