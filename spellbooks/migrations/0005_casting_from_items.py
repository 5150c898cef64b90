import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0012_what_things_do"),
        ("spellbooks", "0004_own_spells"),
    ]

    operations = [
        migrations.AddField(
            model_name="casting",
            name="item",
            field=models.ForeignKey(
                blank=True,
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="sheets.item",
            ),
        ),
    ]
