"""A campaign's switches (H), and the presets that fill them in."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class HouseRules:
    # A key of `rules.sequences.SEQUENCES`.
    sequence: str = "phases"
    side_initiative: Literal["fight", "round"] = "fight"
    missile_ability: Literal["dexterity", "wisdom"] = "dexterity"
    naturals: Literal["plain", "dramatic"] = "plain"
    stray_shots: Literal["miss", "natural-1", "never"] = "miss"
    at_zero: Literal["dies", "bleeds"] = "dies"
    shields: Literal["off", "sunder"] = "off"
    routines: Literal["one", "all"] = "one"
    curse_row: Literal["level", "cursed"] = "level"
    armour_class: Literal["both", "descending", "ascending"] = "both"
    attack_bonus: Literal["class", "zero"] = "class"
    arcane_casting: Literal["words", "slots", "dice"] = "words"
    slots_filled: Literal["rest", "cast"] = "rest"
    load: Literal["weight", "slots", "off"] = "weight"
    ancestry: Literal["together", "apart"] = "together"
    strength_damage: Literal["yes", "no"] = "yes"
    rests_and_rations: Literal["on", "off"] = "on"


PHASED = HouseRules()
BCPRPG = HouseRules(
    sequence="turns",
    missile_ability="wisdom",
    naturals="dramatic",
    stray_shots="natural-1",
    at_zero="bleeds",
    shields="sunder",
    routines="all",
    armour_class="ascending",
    attack_bonus="zero",
    arcane_casting="dice",
    load="slots",
    ancestry="apart",
    strength_damage="no",
)
BX = HouseRules(
    sequence="sides",
    side_initiative="round",
    stray_shots="never",
    routines="all",
    arcane_casting="slots",
)
PRESETS = {"Phased": PHASED, "B/X": BX, "BCPRPG": BCPRPG}
