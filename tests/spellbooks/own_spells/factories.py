from spellbooks.models import OwnMisfortune, OwnSpell
from tests.factories import PlayStateFactory


class OwnSpellFactory(PlayStateFactory):
    class Meta:
        model = OwnSpell

    key = "own-frost"
    name = "Frost"
    school = "magic-user"


class OwnMisfortuneFactory(PlayStateFactory):
    class Meta:
        model = OwnMisfortune

    school = "bell"
    kind = "doom"
    number = 1
    text = "Bats."
