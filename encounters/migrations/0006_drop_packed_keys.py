from django.db import migrations


# Apart from the last, as PostgreSQL can't alter a table in a transaction that has written to it.
class Migration(migrations.Migration):
    dependencies = [
        ("encounters", "0005_typed_now_list"),
    ]

    operations = [
        migrations.RemoveField(model_name="deed", name="key"),
        migrations.RemoveField(model_name="deed", name="place"),
    ]
