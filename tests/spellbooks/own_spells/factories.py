from spellbooks.models import OwnSpell
from tests.factories import PlayStateFactory


class OwnSpellFactory(PlayStateFactory):
    class Meta:
        model = OwnSpell

    key = "own-frost"
    name = "Frost"
    school = "magic-user"
