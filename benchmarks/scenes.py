"""Campaigns to measure. This runs inside `wardrum shell`, on the server's own database."""

import json
import secrets

from django.test import Client

from adventures.actions.adventures import add_to_adventure
from adventures.models import Adventure
from adventures.reading import read_adventure
from adventures.sample import sample_campaign
from benchmarks.adventures import markdown
from campaigns import runner
from campaigns.act import Act, own_write
from campaigns.models import Campaign, Entry, Member, User
from encounters.models import Combatant, Deed, Fight, Group, Side
from sheets import access
from sheets.models import Creature, Wound

PLAYERS = 6


def tables(count: int, log: int = 0) -> None:
    """Print each table's address and sessions. Every one is in the sample fight."""
    print(json.dumps([_table(log) for _ in range(count)]))


def add_rooms(campaign_id: int, count: int) -> None:
    """Lengthen the sample's dungeon."""
    gm = Member.objects.get(campaign=campaign_id, role=Member.Role.GM)
    found = read_adventure(markdown(count))

    def add(act: Act) -> None:
        add_to_adventure(act, Adventure.objects.get(campaign=campaign_id), found)

    runner.run(gm, add)


def _table(log: int) -> dict[str, object]:
    users = [User.objects.create_user(secrets.token_hex(8)) for _ in range(1 + PLAYERS)]
    gm = runner.start_campaign(users[0], "A table")
    seats = []

    def sit_down(act: Act) -> None:
        seats.extend(act.add(Member, user=user, name=user.username) for user in users[1:])
        act.say("The players arrive.")

    def share_out(act: Act) -> None:
        others = access.party(gm).filter(player=None)
        for creature, seat in zip(others, seats[1:], strict=False):
            act.change(creature, player=seat)
        # So that they can be hurt all through a run, and no page is ever one that was seen before.
        for name in ("Ysolde", "Grukk the Chief"):
            act.change(access.creatures(gm).get(name=name), hp=9000, max_hp=9000)
        act.say("Everyone has someone to play.")

    runner.run(gm, sit_down)
    sample_campaign.play(gm, seats[0])
    runner.run(gm, share_out)
    if log:
        _age(gm, log)
    return {"path": f"/c/{gm.campaign_id}/", "sessions": [_session(user) for user in users]}


def _session(user: User) -> str:
    client = Client()
    client.force_login(user, "campaigns.signed_in.Backend")
    return client.cookies["wardrum_session"].value


def _age(gm: Member, log: int) -> None:
    """Years of play: the log, with a wound and a deed to every other entry, a dead monster to
    every tenth, and a finished fight to every two hundredth."""
    ours = {"campaign": Campaign.objects.get(pk=gm.campaign_id)}
    party = list(access.party(gm))
    last = Entry.objects.filter(**ours, quiet=False).order_by("-pk").values()[0]
    last |= {"id": None, "lines": last["lines"][:2], "player_lines": last["player_lines"][:2]}
    blow = {"amount": 1, "hp_before": 2, "hp_after": 1}
    with own_write():
        Entry.objects.bulk_create(Entry(**last | {"key": f"old-{n}"}) for n in range(log))
        Wound.objects.bulk_create(
            Wound(**ours, **blow, creature=party[n % len(party)], clock=n % 1000)
            for n in range(log // 2)
        )
        for _ in range(log // 200):
            fight = Fight.objects.create(**ours, name="Long ago", state=Fight.State.OVER)
            side = Side.objects.create(**ours, fight=fight, name="Foes")
            group = Group.objects.create(**ours, side=side, name="Orcs")
            dead = [Creature(**ours, name="Orc", hp=0, max_hp=4, dead=True) for _ in range(20)]
            Creature.objects.bulk_create(dead)
            Combatant.objects.bulk_create(Combatant(**ours, group=group, creature=c) for c in dead)
            Deed.objects.bulk_create(
                Deed(**ours, fight=fight, round=n // 20, phase=3) for n in range(100)
            )
