from typing import Any

import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import sheets.models.own_class
from sheets.classes.upgrades import is_a_halfling


def keep_missile_figures(apps: Any, schema_editor: Any) -> None:
    sheets = apps.get_model("sheets", "Adventurer")._base_manager.using(
        schema_editor.connection.alias
    )
    for pk, character_class, ancestry in list(
        sheets.values_list("pk", "character_class", "ancestry")
    ):
        if is_a_halfling(character_class, ancestry):
            sheets.filter(pk=pk).update(missile_bonus=0)


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_load_ancestry_and_strength"),
        ("sheets", "0005_pictures"),
    ]

    operations = [
        migrations.AddField(
            model_name="adventurer",
            name="ancestry_key",
            field=models.CharField(
                validators=[django.core.validators.validate_slug],
                blank=True,
                help_text="Whose traits they have. If empty, a shipped ancestry that the words above name.",
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="adventurer",
            name="languages",
            field=models.CharField(blank=True, max_length=200, verbose_name="other languages"),
        ),
        migrations.AddField(
            model_name="adventurer",
            name="making",
            field=models.CharField(
                blank=True,
                choices=[
                    ("kit", "Kit"),
                    ("details", "Languages and alignment"),
                    ("picture", "Picture"),
                ],
                max_length=12,
                verbose_name="still to choose",
            ),
        ),
        migrations.AddField(
            model_name="adventurer",
            name="missile_bonus",
            field=models.SmallIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(-9),
                    django.core.validators.MaxValueValidator(9),
                ],
                verbose_name="to hit with missiles",
            ),
        ),
        migrations.AddField(
            model_name="adventurer",
            name="rerolled",
            field=models.BooleanField(default=False, verbose_name="has rerolled a score"),
        ),
        migrations.AlterField(
            model_name="adventurer",
            name="character_class",
            field=models.CharField(
                validators=[django.core.validators.validate_slug],
                blank=True,
                help_text="A class's key. Empty between rolling abilities and choosing.",
                max_length=20,
                verbose_name="class",
            ),
        ),
        migrations.AlterField(
            model_name="adventurer",
            name="title",
            field=models.CharField(
                blank=True,
                help_text="Such as “Knight”. No figure changes.",
                max_length=40,
                verbose_name="call the class",
            ),
        ),
        migrations.AlterField(
            model_name="adventurer",
            name="xp_bonus",
            field=models.SmallIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(-100),
                    django.core.validators.MaxValueValidator(100),
                ],
                verbose_name="XP bonus, %",
            ),
        ),
        migrations.CreateModel(
            name="OwnTrait",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("trait", "Trait"),
                            ("skill", "Skill"),
                            ("conviction", "Conviction"),
                            ("trade", "Former trade"),
                        ],
                        default="trait",
                        max_length=12,
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("line", models.CharField(blank=True, max_length=200, verbose_name="in a line")),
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
                    ),
                ),
            ],
            options={
                "verbose_name": "trait",
            },
        ),
        migrations.CreateModel(
            name="OwnAncestry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                (
                    "key",
                    models.SlugField(
                        db_index=False,
                        help_text="What sheets store. A shipped one's key, such as “elf”, takes its place.",
                        max_length=20,
                    ),
                ),
                (
                    "hidden",
                    models.BooleanField(default=False, help_text="Not offered to new characters."),
                ),
                ("name", models.CharField(max_length=40)),
                (
                    "summary",
                    models.CharField(blank=True, max_length=120, verbose_name="in one line"),
                ),
                (
                    "languages",
                    models.CharField(
                        blank=True, max_length=200, verbose_name="languages besides Common"
                    ),
                ),
                (
                    "dark_sight",
                    models.SmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="sees in the dark, ft",
                    ),
                ),
                (
                    "missile_bonus",
                    models.SmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(-9),
                            django.core.validators.MaxValueValidator(9),
                        ],
                        verbose_name="to hit with missiles",
                    ),
                ),
                (
                    "ac_against_large",
                    models.SmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(9),
                        ],
                        verbose_name="better AC against large foes",
                    ),
                ),
                (
                    "shoots_on_the_move",
                    models.BooleanField(
                        default=False, verbose_name="shoots on the move with no penalty"
                    ),
                ),
                (
                    "immunities",
                    models.CharField(blank=True, max_length=200, verbose_name="immune to"),
                ),
                (
                    "traits",
                    models.TextField(
                        blank=True,
                        help_text="One to a line: “Woodwise: never lost in a forest”.",
                        validators=[sheets.models.own_class.Readable("traits")],
                        verbose_name="other traits",
                    ),
                ),
                (
                    "rolls",
                    models.TextField(
                        blank=True,
                        help_text="One to a line, with a chance for each level or from a level on: “Climb: 50%, 55%, 60%”, “Track (secret): 2-in-6, 3-in-6 from 5”. Only the GM sees a secret die. Listen, Secret door, Find trap and Force door better everyone's chance.",
                        validators=[sheets.models.own_class.Readable("rolls")],
                    ),
                ),
                (
                    "reroll",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("strength", "STR"),
                            ("intelligence", "INT"),
                            ("wisdom", "WIS"),
                            ("dexterity", "DEX"),
                            ("constitution", "CON"),
                            ("charisma", "CHA"),
                            ("any", "Any one"),
                        ],
                        max_length=12,
                        verbose_name="score to reroll",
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
            ],
            options={
                "verbose_name": "ancestry",
                "verbose_name_plural": "ancestries",
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        fields=("campaign", "key"),
                        name="one_ownancestry_to_a_key",
                        violation_error_message="This campaign has one with that key, perhaps archived.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="OwnClass",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                (
                    "key",
                    models.SlugField(
                        db_index=False,
                        help_text="What sheets store. A shipped one's key, such as “elf”, takes its place.",
                        max_length=20,
                    ),
                ),
                (
                    "hidden",
                    models.BooleanField(default=False, help_text="Not offered to new characters."),
                ),
                ("name", models.CharField(max_length=40)),
                (
                    "summary",
                    models.CharField(blank=True, max_length=120, verbose_name="in one line"),
                ),
                (
                    "languages",
                    models.CharField(
                        blank=True, max_length=200, verbose_name="languages besides Common"
                    ),
                ),
                (
                    "dark_sight",
                    models.SmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="sees in the dark, ft",
                    ),
                ),
                (
                    "missile_bonus",
                    models.SmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(-9),
                            django.core.validators.MaxValueValidator(9),
                        ],
                        verbose_name="to hit with missiles",
                    ),
                ),
                (
                    "ac_against_large",
                    models.SmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(9),
                        ],
                        verbose_name="better AC against large foes",
                    ),
                ),
                (
                    "shoots_on_the_move",
                    models.BooleanField(
                        default=False, verbose_name="shoots on the move with no penalty"
                    ),
                ),
                (
                    "immunities",
                    models.CharField(blank=True, max_length=200, verbose_name="immune to"),
                ),
                (
                    "traits",
                    models.TextField(
                        blank=True,
                        help_text="One to a line: “Woodwise: never lost in a forest”.",
                        validators=[sheets.models.own_class.Readable("traits")],
                        verbose_name="other traits",
                    ),
                ),
                (
                    "rolls",
                    models.TextField(
                        blank=True,
                        help_text="One to a line, with a chance for each level or from a level on: “Climb: 50%, 55%, 60%”, “Track (secret): 2-in-6, 3-in-6 from 5”. Only the GM sees a secret die. Listen, Secret door, Find trap and Force door better everyone's chance.",
                        validators=[sheets.models.own_class.Readable("rolls")],
                    ),
                ),
                ("icon", models.CharField(blank=True, max_length=40)),
                (
                    "hit_die",
                    models.SmallIntegerField(
                        default=6,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="hit die (sides)",
                    ),
                ),
                (
                    "flat_hit_points",
                    models.SmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="HP a level after 9",
                    ),
                ),
                (
                    "experience",
                    models.TextField(
                        help_text="The last figure is for the top level.",
                        validators=[sheets.models.own_class.Readable("experience")],
                        verbose_name="XP for level 2 onward",
                    ),
                ),
                (
                    "attack_and_saves",
                    models.TextField(
                        help_text="A line for each level at which they change: the level, the attack bonus, then Death, Wands, Paralysis, Breath and Spells.",
                        validators=[sheets.models.own_class.Readable("attack_and_saves")],
                    ),
                ),
                (
                    "prime_requisites",
                    models.CharField(
                        blank=True,
                        help_text="“STR”, “INT and STR” or “DEX or STR”.",
                        max_length=40,
                        validators=[sheets.models.own_class.Readable("prime_requisites")],
                    ),
                ),
                (
                    "minimums",
                    models.CharField(
                        blank=True,
                        help_text="“CON 9, DEX 9”. They only advise.",
                        max_length=120,
                        validators=[sheets.models.own_class.Readable("minimums")],
                        verbose_name="minimum scores",
                    ),
                ),
                (
                    "casting",
                    models.CharField(
                        blank=True,
                        choices=[("words", "Magic Words"), ("slots", "A cleric's slots")],
                        max_length=12,
                        verbose_name="casts by",
                    ),
                ),
                (
                    "cleaves",
                    models.BooleanField(
                        default=False, verbose_name="attacks weak foes once per level"
                    ),
                ),
                ("turns_undead", models.BooleanField(default=False)),
                ("backstabs", models.BooleanField(default=False)),
                (
                    "keeps_back",
                    models.BooleanField(default=False, verbose_name="keeps to the back"),
                ),
                (
                    "ancestry",
                    models.SlugField(
                        blank=True,
                        db_index=False,
                        help_text="The key of an ancestry that all of this class have.",
                        max_length=20,
                    ),
                ),
                (
                    "kit",
                    models.TextField(
                        blank=True,
                        help_text="A line for each thing on the price list, the weapon first. “Sword or spear” takes the first that the gold allows. What follows an empty line is bought last.",
                        validators=[sheets.models.own_class.Readable("kit")],
                        verbose_name="starting kit",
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
            ],
            options={
                "verbose_name": "class",
                "verbose_name_plural": "classes",
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        fields=("campaign", "key"),
                        name="one_ownclass_to_a_key",
                        violation_error_message="This campaign has one with that key, perhaps archived.",
                    )
                ],
            },
        ),
        migrations.RunPython(keep_missile_figures, migrations.RunPython.noop),
    ]
