"""Hitting the sample's creatures on a real server, and counting what landed."""

from tests.visitor import Visitor

FULL = 9000


class Blows:
    """Each blow is one action that takes 1 HP from every victim."""

    def __init__(self, server, *names, **headers):
        self.server = server
        self.gm = Visitor(server.url, **headers).enter(server.links["GM"])
        ids = dict(server.sql("SELECT name, id FROM sheets_creature"))
        self.victims = [ids[name] for name in names]
        self.among = f"IN ({', '.join(map(str, self.victims))})"
        server.sql(f"UPDATE sheets_creature SET hp = {FULL}, max_hp = {FULL} WHERE id {self.among}")
        server.sql(f"DELETE FROM sheets_wound WHERE creature_id {self.among}")
        # A revision with no entry has the server read its rows afresh, as after a restore.
        server.sql("UPDATE campaigns_campaign SET gm_revision = gm_revision + 1")

    def send(self, key, gm=None, **headers):
        data = {"who": self.victims, "amount": 1, "key": f"blow-{key}"}
        response = (gm or self.gm.again()).open(f"{self.gm.table}hp/", data, **headers)
        return response.status, response.read().decode()

    def strike(self, key, gm=None):
        assert self.send(key, gm)[0] == 302

    def landed(self, server=None):
        """The keys in the log, once the hit points and wounds are seen to agree."""
        sql = (server or self.server).sql
        logged = sql("SELECT key FROM campaigns_entry WHERE key LIKE '%:blow-%'")
        keys = {key.partition(":blow-")[2] for (key,) in logged}
        each = [(len(keys),)] * len(self.victims)
        assert sql(f"SELECT {FULL} - hp FROM sheets_creature WHERE id {self.among}") == each
        wounds = sql(f"SELECT count(*) FROM sheets_wound WHERE creature_id {self.among}")
        assert wounds == [(len(keys) * len(self.victims),)]
        return keys
