"""Scenes of hiring and paying."""

from sheets.models import Creature
from tests.whole_games.staging import latest, of_class, peace
from tests.whole_games.wandering import pages_of, wander


def payday(game):
    peace(game)
    employer = of_class(game, "fighter")
    seat = game.seat_of(employer)
    game.tap(seat, "gain", employer, things="40 gp")
    game.edit(seat, "hire", name=next(game.names), hp=4, employer=employer.pk, wage="1 gp 5 sp")
    hireling = latest(game, Creature, kind="hireling")
    for route, args in (
        ("pay-hireling", [hireling]),
        ("pay-staff", [employer]),
        ("pay-everyone", []),
    ):
        game.tap(game.gm, "pass-time", unit="day")
        # The day may be cut short by a wanderer, or the moon.
        game.edit(seat, "edit-terms", hireling, owed=f"{game.rng.randint(4, 9)} gp")
        game.tap(seat, route, *args)
    game.tap(game.gm, "pass-time", unit="day")
    liking = {"edit-terms": 6, "pay-hireling": 4, "pay-staff": 4, "hit-points": 2, "undo": 3}
    wander(game, pages_of(game, [employer, hireling], "sheet"), 8, liking)


def hiring_fair(game):
    for sort in ("adventurer", game.rng.choice(["torchbearer", "porter", "man-at-arms"])):
        seat = game.rng.choice([game.gm, *game.players])
        game.edit(seat, "roll-hirelings", sort=sort, count=game.rng.randint(1, 2))
    game.edit(game.gm, "share-out", gp=90)
    wander(game, pages_of(game, game.party()[-2:], "sheet"), 4)


SCENES = [payday, hiring_fair]
