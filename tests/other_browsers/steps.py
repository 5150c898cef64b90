"""A GM without a browser, and a player's first minute with one."""

import re
from urllib.parse import urlsplit

from tests.visitor import Visitor


class Referee(Visitor):
    """Sets up a new install, and starts a campaign."""

    def __init__(self, server):
        super().__init__(server.url)
        self.server = server
        link = urlsplit(server.links["Set up"]).path
        self.get(link)
        self.get(link, {"username": "referee", "password": "drums in the deep"})
        self.get(self.path, {"name": "The Barrow", "preset": "Phased"})
        self.table = re.match(r"/c/\d+/", self.path)[0]

    def join_path(self):
        return re.search(r"/join/[\w-]+/", self.get(f"{self.table}players/invitation/"))[0]

    def start_a_fight(self, foes):
        self.get(self.table)
        self.tap(f"{self.table}fights/new/")
        ((fight,),) = self.server.sql("SELECT id FROM encounters_fight")
        self.tap(f"{self.table}fights/{fight}/foes/", text=foes)
        self.tap(f"{self.table}fights/{fight}/start/")

    def hurt(self, name, amount):
        self.get(self.table)
        self.tap(f"{self.table}hp/", who=self.stored(name, "id"), amount=amount)

    def stored(self, name, column):
        return self.server.sql(f"SELECT {column} FROM sheets_creature WHERE name = '{name}'")[0][0]


def join_as_brannoc(phone, link):
    """Ends on the sheet of a fighter with 20 HP."""
    phone.open(link)
    phone.type("Your name", "North")
    phone.press("Take a seat")
    phone.sees("Welcome, North")
    phone.press("Type one in")
    for label, value in {"Name": "Brannoc", "HP": "20", "Gear": "sword, chain"}.items():
        phone.type(label, value)
    phone.press("Join the party")
    phone.sees("20 of 20 HP")
