from campaigns.limits import Limit
from spellbooks.models import OwnSpell, Ruling, Spell

LIMITS = [
    Limit(Spell, 500, "A spell list holds {} spells at most.", per="creature_id"),
    Limit(Ruling, 10_000, "A campaign holds {} rulings at most."),
    Limit(OwnSpell, 500, "A campaign can add, change or hide {} spells at most."),
]
