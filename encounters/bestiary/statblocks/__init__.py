"""Reading monsters from what a GM types or pastes.

`splitting` cuts a long text into entries, with `tables` for those that come a row each. For one
entry, `tidy` strips markup, `tokens` cuts the text into a heading and labelled fields, and a small
reader takes each field and hands back what it can't use. `reader` puts a stat block together, with
what is left over and which figures are unsure. Attacks have a tokeniser of their own, `phrases`.
Nothing here knows Django.
"""

from encounters.bestiary.statblocks.excerpts import Excerpt, read_block
from encounters.bestiary.statblocks.foes import Foes, read_foes
from encounters.bestiary.statblocks.many import read_many_foes
from encounters.bestiary.statblocks.names import plural
from encounters.bestiary.statblocks.questions import Interpretation, Question
from encounters.bestiary.statblocks.reader import ParsedMonster
from encounters.bestiary.statblocks.shipped import SHIPPED
from encounters.bestiary.statblocks.splitting import split_blocks

__all__ = [
    "SHIPPED",
    "Excerpt",
    "Foes",
    "Interpretation",
    "ParsedMonster",
    "Question",
    "plural",
    "read_block",
    "read_foes",
    "read_many_foes",
    "split_blocks",
]
