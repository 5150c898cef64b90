"""Scenes of a GM changing the spell list."""

from spellbooks.models import OwnSpell
from tests.whole_games.filling import GM_ONLY
from tests.whole_games.staging import latest


def writing_a_spell(game):
    gm = game.gm
    name = f"Hail {game.rng.randrange(10_000)}"
    game.edit(gm, "add-listed-spell", "cleric", name=name, amount="[level]d4", save="breath")
    if spell := latest(game, OwnSpell, name=name):
        game.edit(gm, "edit-spell-use", spell.key, 0, name=f"{name}, gently", condition="Wet")
        game.find(gm, "drop-spell-use", "edit-spell-use", spell.key, 1)
        game.find(gm, "remove-listed-spell", "listed-spell", spell.key)
    game.edit(gm, "copy-listed-spell", "light", name=f"{GM_ONLY} {name}", hidden="on")
    game.visit(game.seat_of(game.party()[0]), "spell-list")


def changing_the_shipped_spells(game):
    gm = game.gm
    game.edit(gm, "edit-listed-spell", "bless", duration="1d4 turns")
    game.find(gm, "reset-listed-spell", "listed-spell", "bless")
    game.find(gm, "hide-listed-spell", "listed-spell", "find-traps")
    game.edit(gm, "edit-misfortune", "bell", "mishap", 2, text="Bats.", amount="1d2")
    game.find(gm, "reset-misfortune", "edit-misfortune", "bell", "mishap", 2)


SCENES = [writing_a_spell, changing_the_shipped_spells]
