import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import sheets.models.creature


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0004_beasts_of_burden"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="creature",
            name="icon",
            field=models.CharField(
                blank=True,
                choices=sheets.models.creature.icon_choices,
                help_text="Empty: one that suits its class or its name.",
                max_length=24,
            ),
        ),
        migrations.CreateModel(
            name="Portrait",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("image", models.BinaryField()),
                ("thumbnail", models.BinaryField()),
                (
                    "uploaded_by",
                    models.ForeignKey(
                        help_text="Empty if imported.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="portraits",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="creature",
            name="portrait",
            field=models.ForeignKey(
                blank=True,
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                to="sheets.portrait",
            ),
        ),
    ]
