"""Spells of one Word with a ruling already made, which are the quickest to set up."""

from spellbooks.models import Ruling, Word
from tests.factories import PlayStateFactory

SLEEP = {"condition": "Asleep", "lasts": "4d4 turns", "only": "living", "hit_dice": "2d8"}
FIREBALL = {"aimed_at": "area", "amount": "[level]d6", "save": "spells"}


class WordFactory(PlayStateFactory):
    class Meta:
        model = Word

    memorised = True


class RulingFactory(PlayStateFactory):
    class Meta:
        model = Ruling


def word(caster, text, effects=None):
    """The id of a memorised Word. With `effects`, that is what it is ruled to do."""
    if effects is not None:
        RulingFactory(campaign=caster.campaign, combination=text.casefold(), effects=effects)
    return WordFactory(campaign=caster.campaign, creature=caster, text=text).pk


def at(*ids):
    return ",".join(map(str, ids))
