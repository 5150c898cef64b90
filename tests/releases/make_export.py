"""Write the sample campaign's export beside this file, for every later release to open.

Run it once for each release: `python tests/releases/make_export.py`.
"""

import os
import tempfile
from importlib.metadata import version
from pathlib import Path

import django
from django.core.management import call_command


def main():
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(WARDRUM_DATA=data, DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()
        from adventures import sample_campaign

        call_command("migrate", verbosity=0)
        sample_campaign.install()
        fixture = Path(__file__).with_name(f"export-{version('wardrum')}.json")
        call_command("export_campaign", sample_campaign.NAME, fixture)


if __name__ == "__main__":
    main()
