"""Pressing things at random, on a few pages at a time."""

# Pressed only now and then, or no game would get anywhere.
SELDOM = dict.fromkeys(["retire", "retire-barbarian", "rules-excerpt"], 0.15)
SELDOM |= dict.fromkeys(["discard-fight", "end-fight", "pause-fight", "new-fight", "flee"], 0.15)
# Each would take a seat from the game, or start a process.
NEVER = {"archive-campaign", "set-role", "remove-player", "invitation", "start-forecast"}


def wander(game, pages, presses, liking=None):
    """`pages()` gives a seat, a route and its arguments. Some presses are on a page gone stale."""
    opened = []
    for _ in range(presses):
        if not opened or game.rng.random() < 0.85:
            seat, route, *args = pages()
            controls = [c for c in game.visit(seat, route, *args) if c.route not in NEVER]
            opened.append((seat, seat.page, controls))
        stale = game.rng.random() < 0.1
        seat, seat.page, controls = game.rng.choice(opened) if stale else opened[-1]
        if controls:
            game.press(seat, game.pick(controls, SELDOM | (liking or {})))


def anyone(game):
    return game.rng.choice([game.gm, *game.players])


def pages_of(game, characters, *routes):
    """Some characters' pages, opened by their player or the GM."""

    def pages():
        who = game.rng.choice(characters)
        return game.rng.choice([game.gm, game.seat_of(who)]), game.rng.choice(routes), who

    return pages


def barbarian_pages(game, seat, barbarian):
    routes = ["barbarian", "barbarian", "barbarian-gear", "journal"]
    return lambda: (seat, game.rng.choice(routes), barbarian)


def gm_pages(game, *routes):
    return lambda: (game.gm, game.rng.choice(routes))


def fight_pages(game, fight):
    def pages():
        seat = game.rng.choice([game.gm, anyone(game)])
        return (seat, "tracker", fight) if seat is game.gm else (seat, "fight")

    return pages
