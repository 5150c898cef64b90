import django.db.models.deletion
from django.db import migrations, models

import sheets.models.creature


class Migration(migrations.Migration):
    dependencies = [
        ("encounters", "0006_drop_packed_keys"),
        ("sheets", "0005_pictures"),
    ]

    operations = [
        migrations.AddField(
            model_name="monster",
            name="icon",
            field=models.CharField(
                blank=True,
                choices=sheets.models.creature.icon_choices,
                help_text="Empty: one that suits its class or its name.",
                max_length=24,
            ),
        ),
        migrations.AddField(
            model_name="monster",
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
