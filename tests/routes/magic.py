from campaigns import runner
from rules.lycanthropy import BEASTS
from sheets.models import Beast, Curse, Knack, Light
from spellbooks.models import Spell
from tests.routes.who import BOTH, GET, GM, OWNER, POST, TABLE

RULES = [
    (TABLE, GET, "grimoire"),
    (OWNER, GET, "magic draft-spell aim-spell"),
    (OWNER, BOTH, "edit-book add-skill edit-skill"),
    (
        OWNER,
        POST,
        "cast learn-words roll-words memorise forget-words list-spells drop-spell take-back-spell",
    ),
    (OWNER, POST, "drain roll-skill count-skill drop-skill turn-undead change change-back"),
    (OWNER, POST, "light-item"),
    (TABLE, POST, "tend-light"),
    (GM, GET, "curses powers"),
    (GM, BOTH, "cast-as-ruled"),
    (GM, BOTH, "rule-on-spell edit-word-list infect edit-curse edit-triggers new-beast edit-beast"),
    (GM, POST, "cure force-change force-all answer-moon drop-beast new-light turn-picked"),
]


def arguments(scene):
    made = {}

    def make(act):
        wolf, hero = vars(BEASTS["werewolf"]), {"creature": scene.hero}
        act.add(Curse, infected_at=1, **hero, **wolf)
        made["beast_id"] = act.add(Beast, **wolf).pk
        made["skill_id"] = act.add(Knack, name="Luck", count=1, **hero).pk
        made["light_id"] = act.add(Light, kind="torch").pk
        made["spell_id"] = act.add(Spell, name="Light", level=1, **hero).pk
        act.say("The scene is set.")

    runner.run(scene.gm.member, make)
    return made
