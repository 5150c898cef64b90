"""Scenes of fighting. Each brings about what wandering seldom does, and wanders from there."""

from encounters.models import Group, Side
from spellbooks.models import Casting, Word
from tests.whole_games.filling import GM_ONLY
from tests.whole_games.staging import (
    latest,
    named,
    new_fight,
    newcomer,
    of_class,
    peace,
    running_fight,
)
from tests.whole_games.wandering import fight_pages, wander

MELEE, MAGIC = 3, 4
FIGHTING = {"next": 14, "resolve": 8, "do": 8, "declare": 5, "powers": 3, "hit-points": 2}


def ambush(game):
    """One foe starts hidden. Another gives his name to a side, and then hides."""
    lord, lurker = next(game.strangers), next(game.strangers)
    rabble = game.rng.choice(["5 goblins", "3 skeletons", "3 wolves"])
    fight = new_fight(game, f"{lord} hd4", rabble, f"hidden {lurker} hd6")
    wander(game, lambda: (game.gm, "tracker", fight), 3, {"start-fight": 0.1, "undo": 0.1})
    game.tap(game.gm, "start-fight", fight)
    game.tap(game.gm, "charge", fight)
    if hider := named(game, lord):
        game.tap(game.gm, "conceal", fight, who=hider.pk, hidden="yes")
    game.tap(game.gm, "pause-fight", fight)
    game.find(game.gm, "start-fight", "tracker", fight)
    fight_on(game)


def false_alarm(game):
    """A fight is made ready, changed about, and thrown away."""
    fight = new_fight(game, "2 wolves", "ogre")
    who = of_class(game, "halfling")
    game.tap(game.gm, "remove-picked", fight, who=who.pk)
    game.tap(game.gm, "bring-in", fight, who)
    game.edit(game.gm, "edit-fight", fight, name=GM_ONLY)
    game.tap(game.gm, "preview-foes", fight, text="zombie")
    side = latest(game, Side, fight=fight)
    game.edit(game.gm, "edit-side", fight, side, name=next(game.names))
    game.edit(game.gm, "surprise", fight, unaware=side.pk)
    game.tap(game.gm, "remove-side", fight, side)
    game.tap(game.gm, "discard-fight", fight)


def fight_on(game):
    if fight := running_fight(game):
        wander(game, fight_pages(game, fight), 20, FIGHTING)


def rout(game):
    """Turn by turn, from a tie for the initiative to the sharing of XP."""
    peace(game)
    game.tap(game.gm, "use-preset", preset="BCPRPG")
    fight = new_fight(game, "2 skeletons", "4 goblins")
    game.tap(game.gm, "start-fight", fight, faces=[3] * 40)
    game.find(game.gm, "win-tie", "tracker", fight)
    goblins = latest(game, Group, side__fight=fight, name="Goblins")
    game.edit(game.gm, "morale", fight, goblins, outcome="breaks")
    game.tap(game.gm, "surrender", fight, goblins)
    game.tap(game.gm, "turn-picked", of_class(game, "cleric"), who=named(game, "skeleton").pk)
    wander(game, fight_pages(game, fight), 8, FIGHTING)
    peace(game)
    game.edit(game.gm, "share-fight", fight, gp=30)
    game.edit(game.gm, "share-out", xp=100)
    wander(game, lambda: (game.gm, "tracker", fight), 2)


def melee(game):
    """Phase by phase, against a foe who shrugs off blows and some undead."""
    peace(game)
    game.tap(game.gm, "use-preset", preset="Phased")
    cleric = of_class(game, "cleric")
    fight = new_fight(game, "Golem: AC 9 [10], HD 9, Att 1 × fist (1d2). Resists blades.", "zombie")
    game.tap(game.gm, "start-fight", fight)
    game.tap(game.gm, "charge", fight)
    undead = named(game, "zombie").pk
    game.tap(game.gm, "declare", fight, actors=cleric.pk, action="turn", targets=undead)
    game.find(game.gm, "jump", "tracker", fight, phase=MELEE)
    for route in ("move-up", "skip", "reopen"):
        game.find(game.gm, route, "tracker", fight)
    game.find(game.gm, "resolve", "tracker", fight)
    game.find(game.gm, "resist", "tracker", fight)
    game.find(game.gm, "jump", "tracker", fight, phase=MAGIC)
    game.find(game.gm, game.rng.choice(["do", "skip"]), "tracker", fight)
    fight_on(game)


def side_by_side(game):
    """A caster is hit before her side's turn, and a foe has a slow weapon."""
    peace(game)
    game.tap(game.gm, "use-preset", preset="B/X")
    mage = newcomer(game, "magic-user")
    fight = new_fight(game, "3 goblins", "Reaver: AC 7 [12], HD 3, Att 1 × battle axe (1d8)")
    game.tap(game.gm, "start-fight", fight)
    game.tap(game.gm, "charge", fight)
    declare_a_spell(game, mage)
    game.find(game.gm, "next", "tracker", fight, faces=[1, 6])
    game.tap(game.gm, "hit-points", who=mage.pk, amount=1)
    fight_on(game)


def running_away(game):
    """One retreats and comes back, a werewolf rages, and then the whole party flees."""
    peace(game)
    game.tap(game.gm, "use-preset", preset=game.rng.choice(["Phased", "B/X", "BCPRPG"]))
    runner, cursed = of_class(game, "thief"), newcomer(game, "fighter")
    fight = new_fight(game, "3 wolves", f"hidden {next(game.strangers)} hd2")
    game.tap(game.gm, "start-fight", fight)
    game.edit(game.gm, "edit-group", fight, latest(game, Group, name="Wolves"), name="Warg")
    game.tap(game.seat_of(runner), "declare", fight, actors=runner.pk, action="retreat")
    game.tap(game.gm, "declare", fight, actors=cursed.pk, action="withdraw")
    game.tap(game.gm, "infect", cursed, beast="werebear")
    game.tap(game.gm, "force-change", cursed, trigger="Anger")
    game.find(game.gm, "next", "tracker", fight)
    game.tap(game.gm, "add-condition", who=runner.pk, name="Retreated")
    game.find(game.seat_of(runner), "rejoin", "fight")
    game.tap(game.gm, "flee", fight, latest(game, Side, fight=fight, is_party=True))
    wander(game, fight_pages(game, fight), 5, FIGHTING)
    game.find(game.gm, "chase", "tracker", fight)
    game.tap(game.gm, "cure", cursed)


def declare_a_spell(game, caster):
    game.edit(game.gm, "edit-book", caster, given="on", way="words")
    game.tap(game.gm, "learn-words", caster, words=f"{next(game.words)}, {next(game.words)}")
    words = [word.pk for word in Word.objects.filter(creature=caster)]
    game.tap(game.gm, "memorise", caster, word=words)
    game.tap(game.gm, "cast", caster, word=words[:1])


def duel(game, faces):
    peace(game)
    game.tap(game.gm, "use-preset", preset="Phased")
    mage = newcomer(game, "magic-user")
    fight = new_fight(game, "shaman hd3 hp20")
    game.tap(game.gm, "start-fight", fight)
    shaman = named(game, "shaman")
    for caster in (mage, shaman):
        declare_a_spell(game, caster)
    game.tap(game.gm, "take-back-spell", shaman)
    game.find(game.gm, "jump", "tracker", fight, phase=MELEE)
    game.tap(game.gm, "counter", fight, latest(game, Casting, creature=mage), who=shaman.pk)
    game.find(game.gm, "jump", "tracker", fight, phase=MAGIC)
    game.find(game.gm, "do", "tracker", fight, faces=faces)
    return fight


def locked_duel(game):
    fight = duel(game, [3, 3])
    wander(game, fight_pages(game, fight), 6, FIGHTING | {"back-out": 40})


def blasting_duel(game):
    fight = duel(game, [6, 1, 4])
    game.find(game.gm, "blast", "tracker", fight)
    wander(game, fight_pages(game, fight), 6, FIGHTING | {"release-spell": 40})


SCENES = [
    ambush,
    false_alarm,
    fight_on,
    rout,
    melee,
    side_by_side,
    locked_duel,
    blasting_duel,
    running_away,
]
