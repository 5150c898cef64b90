import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0003_back_rank_and_shares"),
    ]

    operations = [
        migrations.AddField(
            model_name="creature",
            name="carries",
            field=models.IntegerField(
                blank=True,
                help_text="For a beast of burden, at full speed. It carries twice that at half speed.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(99999),
                ],
                verbose_name="carries, in coins",
            ),
        ),
    ]
