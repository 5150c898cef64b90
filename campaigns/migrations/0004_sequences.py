from django.db import migrations, models

import rules.sequences


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0003_merged_people"),
    ]

    operations = [
        migrations.AlterField(
            model_name="campaign",
            name="sequence",
            field=models.CharField(
                choices=rules.sequences.choices,
                default="phases",
                help_text="A fight keeps the sequence it started with.",
                max_length=12,
                verbose_name="A round goes",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="side_initiative",
            field=models.CharField(
                choices=[("fight", "Once a fight"), ("round", "Every round")],
                default="fight",
                help_text="Where everyone has a turn of their own, it is rolled once.",
                max_length=12,
                verbose_name="Sides roll initiative",
            ),
        ),
    ]
