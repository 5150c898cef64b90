"""Keep this release's database, which every later one must open.

python -m tests.releases.make_database
"""

import lzma
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from tests.server import Server

PLAY = """
from campaigns import runner
from adventures import sample_campaign
from gamebooks.actions import solo
from rules.dice import parse
from sheets.actions import hit_points

gm, player = sample_campaign.install()
Monster.objects.create(owner=gm, name="Bog hound", attacks="bite 1d6")
solo.start(player, "Korga", "the-stolen-river", forgiving=True)
ysolde = Creature.objects.get(name="Ysolde")
runner.run(gm.seats.get(), lambda act: hit_points.hurt(act, [ysolde], parse("4")))
"""
FORGET_SECRETS = """
DROP TABLE wardrum_secret_key;
UPDATE campaigns_user SET password = '!';
UPDATE campaigns_campaign SET join_code = 'kept-' || id;
VACUUM;
"""

with tempfile.TemporaryDirectory() as folder:
    install, backup = Server(Path(folder)), Path(folder, "backup")
    install.do("migrate")
    install.do("shell", "-c", PLAY)
    install.do("backup", backup)
    with closing(sqlite3.connect(backup)) as copy:
        copy.executescript(FORGET_SECRETS)
    kept = Path(__file__).with_name(f"database-{version('wardrum')}.sqlite3.xz")
    kept.write_bytes(lzma.compress(backup.read_bytes()))
    print(f"Wrote {kept}")
