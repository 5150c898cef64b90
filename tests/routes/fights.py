from campaigns import runner
from encounters.models import Deed, Duel
from spellbooks.models import Casting
from tests.routes.who import BOTH, GET, GM, OWNER, POST, TABLE

RULES = [
    (GM, GET, "tracker forecast forecast-progress suggest-foes"),
    (GM, BOTH, "edit-fight edit-side edit-group add-previewed"),
    (GM, POST, "new-fight start-fight next jump pause-fight end-fight discard-fight add-foes"),
    (GM, POST, "bring-in remove-picked conceal remove-side surrender win-tie"),
    (GM, POST, "preview-foes start-forecast charge skip move-up resolve reopen resist"),
    (GM, POST, "overrule scar"),
    (GM, BOTH, "morale regroup surprise reaction release-spell share-fight share-out"),
    (GM, BOTH, "blast"),
    (GM, POST, "flee chase"),
    (OWNER, BOTH, "declare"),
    (OWNER, POST, "counter back-out rejoin"),
    # It refuses, in the same words, any line that isn't the asker's own.
    (TABLE, POST, "do"),
    (TABLE, GET, "screen"),
]


def arguments(scene):
    made = {"token": "abc"}

    def make(act):
        fight, goblin = scene.fight.roster.fight, scene.fight.creature("Goblin 1")
        casting = act.add(Casting, creature=goblin, name="Hex", slot=1, state="begun")
        duel = act.add(
            Duel, fight=fight, casting=casting, counter=scene.hero, state="over", blast=goblin
        )
        deed = act.add(
            Deed, fight=fight, round=1, phase=4, kind="move", who=[goblin.pk], title="Goblin"
        )
        made.update(casting_id=casting.pk, duel_id=duel.pk, deed_id=deed.pk)
        act.say("The scene is set.")

    runner.run(scene.gm.member, make)
    return made
