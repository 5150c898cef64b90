from typing import Any

from django.db import migrations

from gamebooks.upgrades import as_utf8


def convert(apps: Any, schema_editor: Any) -> None:
    """An edition keeps its digest, which still means the same text."""
    editions = apps.get_model("gamebooks", "Edition").objects.using(schema_editor.connection.alias)
    for pk in list(editions.values_list("pk", flat=True)):
        stored = bytes(editions.get(pk=pk).source)
        converted = as_utf8(stored)
        if converted != stored:
            editions.filter(pk=pk).update(source=converted)


class Migration(migrations.Migration):
    dependencies = [("gamebooks", "0002_reader_and_shelf_key")]

    operations = [migrations.RunPython(convert, migrations.RunPython.noop)]
