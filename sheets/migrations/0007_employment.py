import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_load_ancestry_and_strength"),
        ("sheets", "0006_classes_as_data"),
    ]

    operations = [
        migrations.CreateModel(
            name="Employment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                (
                    "coin_share",
                    models.CharField(
                        choices=[("0", "None"), ("1/2", "Half a share"), ("1", "A full share")],
                        default="0",
                        max_length=3,
                        verbose_name="share of coin",
                    ),
                ),
                (
                    "wage",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                        verbose_name="wage a day, in cp",
                    ),
                ),
                ("counted_from", models.BigIntegerField(editable=False, null=True)),
                (
                    "arrears",
                    models.IntegerField(
                        default=0,
                        editable=False,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "creature",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="sheets.creature",
                        verbose_name="hireling",
                    ),
                ),
                (
                    "employer",
                    models.ForeignKey(
                        blank=True,
                        help_text="Without a living one, the party's stash pays.",
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="sheets.creature",
                    ),
                ),
            ],
            options={
                "verbose_name": "hireling's terms",
                "verbose_name_plural": "hirelings' terms",
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("archived", False)),
                        fields=("creature",),
                        name="one_employment_each",
                        violation_error_message="This hireling already has terms.",
                    )
                ],
            },
        ),
    ]
