from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("gamebooks", "0001_initial")]

    operations = [
        # What is already stored keeps the first reader, and so plays as it did.
        migrations.AddField(
            model_name="edition",
            name="reader",
            field=models.PositiveSmallIntegerField(
                default=1, help_text="The version of Wardrum's Twine reader."
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="edition",
            name="ifid",
            field=models.CharField(blank=True, max_length=64, verbose_name="IFID"),
        ),
        migrations.AddField(
            model_name="playthrough",
            name="shelf_key",
            field=models.CharField(blank=True, default="", editable=False, max_length=64),
        ),
    ]
