"""The words by which a module's sentence is taken apart."""

import re
from dataclasses import dataclass

from rules.gear import money
from rules.gear.written import NUMBER, take_apart
from rules.treasure.amounts import DICE

# Nothing that bears on a thing is further from it than this many letters.
REACH = 160


@dataclass(frozen=True)
class Mention:
    """Where a sentence tells of something, and that thing as gear is typed."""

    start: int
    end: int
    text: str
    doubt: str = ""


def _any_of(words: str) -> str:
    return rf"(?:{'|'.join(words.split())})"


_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SPELLED = {word: n for n, word in enumerate(_UNITS.split(), 1)} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), 2)
}
_SCALES = {"hundred": 100, "thousand": 1000}
_NUMBER_WORD = rf"\b(?:{'|'.join(_SPELLED | _SCALES)})\b"
COUNT = rf"(?:{DICE}|\d+[-–]\d+|{NUMBER}|(?:{'|'.join(_SPELLED)})\b)"
ARTICLE = rf"(?:{COUNT}|an?|the|some|several|another|his|her|its|their)"
VERB = _any_of(
    "is are was were be lies? lying sits? rests? hangs? stands? holds? holding contains? containing"
    " has have hides? hiding conceals? carries carry carrying wears? wearing keeps? guards finds?"
    " found reveals? yields? includes? including clutch(?:es|ing)? wields? wielding bears? owns?"
    " hidden buried stashed consists? covers"
)
WHERE = _any_of(
    "in inside within on upon under beneath underneath behind among amongst at from for around near"
    " beside into atop above below that which who but if when where as to here there by"
)
HOLDER = _any_of(
    "chest box coffer sack bag pouch purse urn pot jar pail barrel crate casket strongbox niche"
    " compartment drawer pack backpack room pile heap hoard nest corpse body skeleton cache"
)
# What is listed after one of these can be picked up, whatever it is.
STOWED = re.compile(
    r"\b(?:chest|box|coffer|sack|bag|pouch|purse|urn|barrel|crate|casket|strongbox|niche|pack"
    r"|compartment|drawer|backpack|satchel|locker|footlocker|trunk|cupboard|cabinet|wardrobe|desk"
    r"|shelf|shelves|pocket|cache|hoard|stashed|stowed|stored|carries|carry)(?:e?s)?\b"
    r"|\b(?:hides|conceals)\b|\b(?:has|have) (?=[\dd, ]+[pgesc]p)",
    re.I,
)
STONE = _any_of(
    "gem gemstone jewel agate amethyst diamond emerald garnet opal pearl rub(?:y|ie) sapphire"
    " topaze?"
)
NAME_GOES_ON = rf"(?!(?:{VERB}|{WHERE}|and|or|with|worth|valued|an?|the|plus|will|can|each)\b)"
# "30 silver" is money, and "30 silver spoons" isn't.
COIN = (
    rf"(?:{money.SHORT_COIN}|(?:platinum|gold|electrum|silver|copper)"
    rf"(?: (?:piece|coin)s?\b|s?(?= ?(?:$|[,.;:)]|(?:and|each|{WHERE}|{VERB})\b))))"
)
_SPELLED_SUM = re.compile(
    rf"(?<!\d )(?<!few )(?<!several )(?:\ban? )?{_NUMBER_WORD}"
    rf"(?:(?:[ -]|(?<=[a-z]d) and ){_NUMBER_WORD}){{0,8}}(?= {COIN})",
    re.I,
)
STARTS_A_NAME = re.compile(rf"(?<![\w'’-]){ARTICLE} ", re.I)
IS_HELD = re.compile(
    r"\b(?:holds?|holding|contains?|containing|hides?|hidden|carries|keeps?|inside|within|finds?"
    r"|lies?|wears?)\b",
    re.I,
)
_ASKED = re.compile(
    r"\b(?:costs?|costing|pays?|paying|paid|payment|tolls?|brib\w+|rewards?|fees?|charg(?:es?|ing)"
    r"|sells?|selling|for sale|buys?|offers?|offered|demands?|demanding|ransom\w*|fined|fine of"
    r"|wages?|owes?|owed|bets?|wagers?|prices?|priced|bounty|asks?|asking|hired?|rents?|tax|tithe"
    r"|donat\w+|promis\w+|(?:will|would) give|wants?|accepts?|in (?:exchange|return)|tribute"
    r"|robbed|stole|lost|spent|more than|less than"
    r"|identif(?:y|ies)|(?:who|if(?: \w+){1,2}) (?:drops?|puts?|places?|leaves?)"
    r"|toss(?:es|ing)?|throws?|throwing|inserts?|inserting)\b(?<!\d charges)(?<!\d charge)",
    re.I,
)

# Money that is asked for isn't usually said to be in something.
LIES_HERE = re.compile(
    rf"\b(?:holds?|contains?|hidden|buried|stashed|lies?|inside"
    rf"|{HOLDER}s?(?<!room)(?<!rooms)(?! of [a-z]))\b",
    re.I,
)


def is_asked_for(sentence: str, start: int) -> bool:
    """A price, a toll or a reward, unless it is then said to be here: "the toll box holds…"."""
    clause = sentence[max(0, start - REACH) : start].rpartition(";")[2]
    asked = [found.end() for found in _ASKED.finditer(clause)]
    return bool(asked) and not IS_HELD.search(clause, asked[-1])


def with_sums_in_figures(sentence: str) -> str:
    """As in "two hundred and fifty gold pieces"."""

    def added_up(found: re.Match[str]) -> str:
        total = 0
        for word in re.findall(_NUMBER_WORD, found[0].lower()):
            if scale := _SCALES.get(word):
                total += (total % scale or 1) * scale - total % scale
            else:
                total += _SPELLED[word]
        return f"{total:,}"

    return _SPELLED_SUM.sub(added_up, sentence)


def in_figures(count: str) -> str:
    """A word becomes a number, and an old module's range becomes dice: "2-12" is 2d6."""
    if count.lower() in _SPELLED:
        return str(_SPELLED[count.lower()])
    if not (span := re.fullmatch(r"(\d{1,5})[-–](\d{1,5})", count)):
        is_spelled = count.replace(" ", "").isalpha()
        return str(take_apart(f"{count} things").count or 1) if is_spelled else count
    low, high = sorted(map(int, span.groups()))
    scale = next((n for n in (1000, 100, 10) if low and low % n == high % n == 0), 1)
    low, high, times = low // scale, high // scale, f" × {scale:,}" if scale > 1 else ""
    if low and high % low == 0 and high > low:
        return f"{low}d{high // low}{times}"
    dice = f"1d{high - low + 1}{low - 1:+}"
    return f"({dice}){times}" if times else dice


def counted_in_figures(name: str) -> str:
    count = re.match(rf"({COUNT}) (?=\D)", name, re.I)
    return f"{in_figures(count[1])} {name[count.end() :]}" if count else name
