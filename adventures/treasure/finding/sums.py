"""Each sum of money in a sentence: coins, a thing's value, or a price, which is no treasure."""

import re
from collections.abc import Iterator
from dataclasses import replace

from adventures.treasure.finding import names
from adventures.treasure.finding.wording import (
    COIN,
    COUNT,
    HOLDER,
    LIES_HERE,
    NAME_GOES_ON,
    REACH,
    STONE,
    STOWED,
    WHERE,
    Mention,
    in_figures,
    is_asked_for,
)
from rules.gear import money
from rules.gear.wares import singular, words_of
from rules.gear.written import take_apart
from rules.numbers import WHOLE
from rules.treasure import rolling
from rules.treasure.amounts import DICE
from rules.treasure.magic import MATERIAL

_MONEY = re.compile(
    rf"(?<![\w.,/-])(?P<others>(?:{WHOLE}(?:,? and |, )){{1,9}})?"
    rf"(?P<amount>{COUNT}|a single)"
    rf" ?(?:(?:loose|old|ancient|tarnished) )?(?P<coin>{COIN})",
    re.I,
)
_BEFORE_A_VALUE = re.compile(
    r"(?:[ ,(]+(?:(?:which|that|and|but|it|they|is|are|would be|each|together|all) )*"
    r"(?:worth|valued at|(?:with a )?(?:total )?value(?: of)?:?"
    r"|(?:(?:will|would|could|might) )?(?:fetch(?:es)?|bring)"
    r"|(?:can|could|may) be sold(?: (?:in|to)(?: \w+){1,3})? for|(?:will|would|could) sell for"
    r"|(?:an?|any) \w+ (?:will|would) buy for)"
    r"(?: (?:about|some|up to|around|at least|perhaps|a total of))? "
    r"| ?[(\[](?:each )?| [-–—@] )$",
    re.I,
)
_AFTER_A_VALUE = re.compile(
    rf"(?P<change> \d+ ?{money.SHORT_COIN})?"
    rf"(?P<further>(?:(?:,? and |, ){WHOLE} ?{money.SHORT_COIN}){{1,9}})?(?: value)?"
    r"(?:,? ?(?P<each>each|ea\b\.?|apiece|a piece)"
    r"| (?P<all>total|in all|in total|(?:al)?together|for the (?:lot|set|pair)))?",
    re.I,
)
_FOR_ONE = re.compile(r"(?: (?:per|an?|the|each|for each) | ?/ ?)(?P<unit>[a-z]+)", re.I)
_GOODS_AFTER = re.compile(
    r"['’]?s? (?P<lot>(?:worth of|in(?= (?:assorted )?(?:gem|jewel))) )?"
    rf"(?P<name>(?:{NAME_GOES_ON}[a-z-]+ ?){{1,3}})",
    re.I,
)
_PRECIOUS = re.compile(rf"\b(?!leather|wood|iron|oak)(?:{MATERIAL}|jewell?ed)", re.I)
_AFTER_A_PRICE = re.compile(
    r" ?(?:/ ?[a-z]{3}|per\b|extra\b|an? [a-z]+(?=[,.;]|$)"
    r"|(?:an?|each|every) (?:night|day|week|month|head)"
    r"|(?:as an? )?(?:reward|toll|fee|bribe|bounty|fine|ransom)\b|to (?:enter|pass|cross|whoever))",
    re.I,
)

_IS_ITS_PRICE = re.compile(
    rf"(?:^|, and )(?:(?!(?:t?here|treasure|loot|hidden|\w+ed|{WHERE})\b)\w+ ){{1,3}}"
    r"(?:is|are) $",
    re.I,
)
_HEARSAY = re.compile(r"\b(?:rumou?r\w*|legends?|claims?|believes?|boasts?|said to)\b", re.I)
_ODD_SUM = re.compile(
    r"(?<![\w.,/-])(?:\d[\d.,/]{0,12}k?|(?:(?:few|several) )?(?:hundred|thousand|dozen)s?(?: of)?)"
    rf"(?: ?(?:[a-z]+ )?{COIN}| (?:[a-z]+ ){{0,2}}coins\b)"
    r"|\b\d[\d,]{1,12} (?:gold|silver|copper) (?:crowns|ducats|marks|sovereigns|pennies)\b",
    re.I,
)
_WEIGHS = re.compile(r"\b(?:weigh|encumb|capacity|can (?:carry|hold)|up to)", re.I)
MAY_BE_A_PRICE = "It may be a price or a reward. If it is, leave it out."


def sums_in(sentence: str, before: str) -> Iterator[Mention]:
    done = 0
    for found in _MONEY.finditer(sentence):
        if found.start() < done:
            continue
        start = max(done, found.start() - REACH)
        ahead = sentence[start : found.start()]
        joint = (
            _BEFORE_A_VALUE.search(ahead)
            or _comma_before_a_value(ahead, found)
            or _at_before_a_value(ahead, found)
            or (re.search(r" of $", ahead) if sentence.startswith(" value", found.end()) else None)
        )
        caution = _doubt_that_it_is_here(found, ahead, joint)
        if caution is None:
            continue
        name = names.name_at_the_end_of(ahead[: joint.start()]) if joint else None
        if joint and name is None and re.search("[a-z]", joint[0]):
            name = names.name_spoken_of(ahead[: joint.start()], f"{before} {sentence[:start]}")
        if joint and name and not _is_only_coins(name.text, joint[0]):
            is_each = bool(re.search(r"(?i)\beach of\b", ahead) or "each" in ahead[name.end :])
            is_each = is_each or _is_for_one_of(name.text, found)
            is_in_all = bool(re.search(r"total|together|combined|\ball\b", ahead[name.end :]))
            texts, done = _with_values(name.text, found, is_each=is_each, is_in_all=is_in_all)
            doubt = caution or name.doubt or _doubt_of_the_count(texts[0], found, is_each=is_each)
            yield from (Mention(start + name.start, done, text, doubt) for text in texts)
        else:
            mention = _goods_after(found) or Mention(
                found.start("amount"), found.end(), _sum(found)
            )
            done = mention.end
            yield replace(mention, doubt=caution)


def unread_sums_in(sentence: str) -> Iterator[Mention]:
    """Such as "hundreds of gold coins". The card owns up to these."""
    for found in _ODD_SUM.finditer(sentence):
        is_a_weight = _WEIGHS.search(sentence[: found.end() + 12])
        if not (is_a_weight or _MONEY.search(found[0]) or is_asked_for(sentence, found.start())):
            doubt = "This sum wasn't understood. Write it like “200 gp”."
            yield Mention(*found.span(), found[0].rstrip("."), doubt)


def _doubt_that_it_is_here(
    found: re.Match[str], ahead: str, joint: re.Match[str] | None
) -> str | None:
    """None for what is surely a price, and empty for what is surely treasure."""
    sentence = found.string
    is_a_rate = _AFTER_A_PRICE.match(sentence, found.end()) or ahead.endswith(" for ")
    is_what_it_sells_for = joint and joint[0].endswith(" for ")
    asked_before = (
        found.start() - len(joint[0]) if joint and is_what_it_sells_for else found.start()
    )
    if is_asked_for(sentence, asked_before) or (is_a_rate and not joint):
        has_a_buyer = re.search(r"(?i)\b(?:collector|sage|jewell?er|buyer|alchemist)s?\b", ahead)
        return MAY_BE_A_PRICE if has_a_buyer or LIES_HERE.search(sentence) else None
    if not joint and _IS_ITS_PRICE.search(ahead) and not STOWED.search(ahead):
        return MAY_BE_A_PRICE
    return "It may be only talked of. If it is, leave it out." if _HEARSAY.search(ahead) else ""


def _comma_before_a_value(ahead: str, found: re.Match[str]) -> re.Match[str] | None:
    """As in "(12 bottles, 5 gp each)", or "Silver chalice, 75 gp" as a line of its own."""
    rest = found.string[found.end() :]
    is_a_line = not rest.strip(". ") and len(ahead) == found.start() and _PRECIOUS.search(ahead)
    if re.match(r" (?:each|apiece)\b", rest) or (is_a_line and not re.search(r"\d|,.", ahead[:-1])):
        return re.search(r", $", ahead)
    return None


def _at_before_a_value(ahead: str, found: re.Match[str]) -> re.Match[str] | None:
    """As in "12 bottles at 5 gp a bottle". With no count, it is a price list's."""
    joint = re.search(r",? \(?at $", ahead)
    name = names.name_at_the_end_of(ahead[: joint.start()]) if joint else None
    if name and re.match(r"\d", name.text):
        is_each = re.match(r" (?:each|apiece|a piece)\b", found.string[found.end() :])
        return joint if is_each or _is_for_one_of(name.text, found) else None
    return None


def _is_for_one_of(name: str, found: re.Match[str]) -> bool:
    unit = _FOR_ONE.match(found.string, found.end())
    return bool(unit and singular(unit["unit"].lower()) in words_of(name))


def _doubt_of_the_count(text: str, found: re.Match[str], *, is_each: bool) -> str:
    """A value for each is no use unless it is said how many there are."""
    rate = re.match(r" (?:per \w+|an? (?:pound|lb|ounce|yard|gallon))", found.string[found.end() :])
    if rate and not is_each:
        return f"That value is{rate[0]}. Correct it to say what it all comes to."
    is_each = is_each or bool(re.match(r" (?:each|apiece)\b", found.string[found.end() :]))
    is_uncounted = (
        is_each and not re.match(r"\d|d\d", text) and re.search(r"[^s]s (?:of |\()", text)
    )
    return "That value is for each. Correct it to say how many." if is_uncounted else ""


def _sum(found: re.Match[str]) -> str:
    return f"{in_figures(found['amount'])} {found['coin'][0].lower()}p"


def _is_only_coins(name: str, joint: str) -> bool:
    """A "purse (30 gp)" is its coins, and so is "loose change worth 30 gp"."""
    is_a_holder = re.search(rf"\b{HOLDER}s?$", name, re.I) and not re.search("[a-z]", joint)
    is_precious = _PRECIOUS.search(name)
    return bool(
        (is_a_holder and not is_precious) or re.search(r"\b(?:coins|change|savings)$", name)
    )


def _as_one_thing(name: str) -> str:
    """A list of gear would take "herbs and spices" for two, and give the value to the second."""
    for wording in (name, f"assortment of {name[0].lower()}{name[1:]}"):
        if len(rolling.split(wording)) == 1:
            return wording
    return re.sub(r" (and|with) ", r"-\1-", name)


def _with_values(
    name: str, found: re.Match[str], *, is_each: bool, is_in_all: bool
) -> tuple[list[str], int]:
    """The thing as gear is typed, and where its value ends. Three gems may have three values."""
    after = _AFTER_A_VALUE.match(found.string, found.end())
    assert after
    name = _as_one_thing(name)
    if is_each or after["each"]:
        name = re.sub(r"^(?:matched |matching )?(?:pair|brace) of ", "2 ", name)
    count, price = take_apart(name).count or 1, _sum(found)
    prices = [
        *(f"{amount} {price[-2:]}" for amount in re.findall(WHOLE, found["others"] or "")),
        price,
        *re.findall(rf"{WHOLE} ?[a-z]\.?p", after["further"] or "", re.I),
    ]
    if 1 < count == len(prices):
        *described, noun = take_apart(name).name.split()
        return [
            f"{' '.join([*described, singular(noun)])} ({each})" for each in prices
        ], after.end()
    end = after.start("further") if after["further"] else after.end()
    price += (after["change"] or "").rstrip(".")
    is_several = count > 1 or re.match(DICE, name)
    if is_several and (is_each or (after["each"] and not after["further"])):
        return [f"{name} ({price} each)"], end
    # Several gems that are worth a sum may be worth it each. The reader of gear marks that.
    if is_several and (is_in_all or after["all"] or not re.search(rf"\b{STONE}s$", name, re.I)):
        return [f"{name} ({price} in all)"], end
    return [f"{name} ({price})"], end


def _goods_after(found: re.Match[str]) -> Mention | None:
    """As in "200 gp worth of silk", "a 500 gp ruby" and "three 50 gp gems"."""
    goods = _GOODS_AFTER.match(found.string, found.end())
    if goods is None or "coin" in (name := goods["name"].strip()):
        return None
    if goods["lot"]:
        return Mention(found.start(), goods.end(), f"{name} ({_sum(found)})")
    ahead = found.string[max(0, found.start() - 20) : found.start()]
    count = re.search(rf"(?<![\w,])(?:an?|({COUNT})) (?:[x×] )?$", ahead, re.I)
    if count is None:
        return None
    several = f"{in_figures(count[1])} {name} ({_sum(found)} each)" if count[1] else ""
    return Mention(found.start() - len(count[0]), goods.end(), several or f"{name} ({_sum(found)})")
