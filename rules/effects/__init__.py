"""What a spell, a potion or the like does (M3).

`vocabulary.py` has the parts and reads them, `resolving.py` rolls them against some creatures, and
`wording.py` says them in a line. The tracker and the forecast both call `resolve`.
"""

from rules.effects.formulas import Power
from rules.effects.resolving import Outcome, resolve
from rules.effects.targets import Target
from rules.effects.vocabulary import Aim, Does, Effects, read_effects
from rules.effects.wording import describe

__all__ = [
    "Aim",
    "Does",
    "Effects",
    "Outcome",
    "Power",
    "Target",
    "describe",
    "read_effects",
    "resolve",
]
