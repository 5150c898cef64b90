from encounters.models.deeds import Deed, Duel
from encounters.models.due_save import DueSave
from encounters.models.fight import Combatant, Fight, Group, Side
from encounters.models.monster import Monster

__all__ = ["Combatant", "Deed", "DueSave", "Duel", "Fight", "Group", "Monster", "Side"]
