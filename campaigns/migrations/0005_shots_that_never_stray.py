from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0004_sequences"),
    ]

    operations = [
        migrations.AlterField(
            model_name="campaign",
            name="stray_shots",
            field=models.CharField(
                choices=[
                    ("miss", "On every miss"),
                    ("natural-1", "Only on a natural 1"),
                    ("never", "Never"),
                ],
                default="miss",
                help_text="On every miss, the roll is checked against the friend's AC. A natural 1 simply hits.",
                max_length=12,
                verbose_name="Shooting into melee endangers a friend",
            ),
        ),
    ]
