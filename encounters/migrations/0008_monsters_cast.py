import django.core.validators
import encounters.models.monster
from django.db import migrations, models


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
            field=models.TextField(
                blank=True,
                help_text="Such as Sleep, Magic Missile ×2.",
                validators=[encounters.models.monster.readable_spells],
            ),
        ),
    ]
