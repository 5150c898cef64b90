"""Coins as people write them: "30 gp 5 sp", "15 platinum pieces", "gp: 40"."""

import re
from collections import Counter

from rules.coins import IN_COPPER, Coins, worth
from rules.gear.things import MOST
from rules.numbers import WHOLE, WHOLE_ALONE, digits_of
from rules.refusal import Refusal

MOST_VALUE = MOST * IN_COPPER["gp"]

SHORT_COIN = r"(?:[pgesc]\.?p\.?|[pgesc]ps)(?![^\W\d])"
COIN = rf"(?:{SHORT_COIN}|(?:platinum|gold|electrum|silver|copper)s?\b(?: (?:piece|coin|pc)s?\b)?)"
_AND = r"(?: ?(?:and|&|\+|/|,) ?| )"
# One or more amounts, as at the end of a thing's name.
SUM = rf"{WHOLE} ?{COIN}(?:{_AND}?{WHOLE} ?{COIN})*"

_AMOUNT = rf"(?P<count>{WHOLE_ALONE}) ?(?:x )?(?P<coin>{COIN})"
_LABELLED = rf"(?P<coin>{COIN}) ?(?:[:=x×]|[-–] )? ?\(?(?P<count>{WHOLE_ALONE})\)?"
_PART_OF_A_COIN = re.compile(rf"(?<![\d.,])(?!{WHOLE} ?{COIN})\d*[.,/]\d[\d.,]* ?{COIN}", re.I)
_IN_WORDS = re.compile(
    rf"(?:ten|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-\w+)?) {COIN}", re.I
)
_NEGATIVE = re.compile(rf"(?:^|[ (:])[-−–](?:{WHOLE}) ?{COIN}", re.I)


def read_coins(text: str) -> Coins | None:
    """None unless the text is money and nothing else."""
    for form in (_AMOUNT, _LABELLED):
        coins: Counter[str] = Counter()
        for amount in re.finditer(form, text, re.I):
            coins[amount["coin"][0].lower() + "p"] += read_count(amount["count"], least=0)
        if coins and re.fullmatch(rf"(?:{_AND})*", re.sub(form, "", text, flags=re.I).strip()):
            return coins
    return None


def check_amounts(text: str) -> None:
    """Refuse what would otherwise be read as some other sum."""
    if part := _PART_OF_A_COIN.search(text):
        raise Refusal(f"“{part[0][:20]}” isn't a whole number of coins. Write “1 gp 5 sp”.")
    if _IN_WORDS.fullmatch(text):
        raise Refusal(f"Write “{text[:20]}” in figures, as in “50 gp”.")
    if below := _NEGATIVE.search(text):
        raise Refusal(f"“{below[0].lstrip(' (:')[:20]}” is negative. A sum can't be less than 0.")


def read_sum(text: str) -> Coins:
    """A price or a wage, alone in its box. A bare number is gold."""
    text = " ".join(text.split())
    if text.lower() in ("free", "nothing"):
        return {}
    written = f"{text} gp" if re.fullmatch(r"[-−–]?[\d.,'’ ]*\d", text) else text
    check_amounts(written)
    coins = read_coins(written)
    if coins is None:
        raise Refusal(f"“{text[:20]}” isn't a sum of money. Write one such as “1 gp 5 sp”.")
    return {coin: count for coin, count in coins.items() if count}


def read_value(text: str) -> int:
    """In copper."""
    return check_value(worth(read_sum(text)))


def check_value(copper: int) -> int:
    if copper > MOST_VALUE:
        raise Refusal(f"Nothing is worth more than {MOST:,} gp.")
    return copper


def read_count(number: str, least: int = 1) -> int:
    digits = digits_of(number)
    if len(digits) > 9 or not least <= int(digits) <= MOST:
        raise Refusal(f"A quantity runs from 1 to {MOST:,}.")
    return int(digits)
