from campaigns import runner
from gamebooks.library import shelf
from gamebooks.models import Invitation
from sheets.barbarians import actions
from sheets.models import Barbarian
from tests.routes.who import ANY_GM, ANYONE, BOTH, GET, GM, OWNER, POST, SIGNED_IN, TABLE

RULES = [
    (ANYONE, BOTH, "join-solo"),
    (SIGNED_IN, BOTH, "solo books"),
    (SIGNED_IN, GET, "fallen"),
    (ANY_GM, BOTH, "invite-solo"),
    (GM, BOTH, "book"),
    (GM, POST, "book-odds share-book reread-book remove-book"),
    (TABLE, BOTH, "new-barbarian"),
    (OWNER, GET, "barbarian barbarian-gear journal saga"),
    (OWNER, BOTH, "rate-danger find-gear name-loot edit-barbarian begin-book"),
    (OWNER, POST, "choose set-token face-danger close-book"),
    (OWNER, POST, "write-barbarian-notes retire-barbarian"),
]


def arguments(scene):
    gm = scene.gm.member
    entry = runner.run(gm, lambda act: actions.create(act, "Kara", scene.player.member))
    return {
        "barbarian_id": entry.added(Barbarian),
        "meter": "luck",
        "book_id": shelf.add(gm.user, shelf.read(":: Start\nThe end.")).pk,
        "invitation": Invitation.objects.create(host=gm.user).code,
    }
