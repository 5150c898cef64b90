"""Telling a creature's figures from a sentence that only mentions one."""

import re

_GAP = r"[\s*_:=|.]{0,8}"
_ARMOUR = (
    rf"(?:a?ac|armou?r class){_GAP}[-–−]?\d|(?:armou?r|def){_GAP}1\d\b"
    rf"|(?:ac|armou?r|def\w{{0,4}}){_GAP}(?:as )?(?:leather|chain|plate|none|unarm)"
    r"|(?-i:AC)\b(?=[^,;.]{1,40}[,;] HD\b)"  # A mould's is "always hit".
)
# A trap only attacks "as a 3 HD monster".
_DICE = rf"(?<!\bas )(?<!\bas a )(?:(?:hd|hit dic?e){_GAP}[\d½¼<]|\d\*{{0,3}} ?hd\b)"
_POINTS = rf"(?:hp|hit points|lvl?){_GAP}\d|level \d\d?[,;]|\d{{1,3}} ?hp\b"
_FIGHTING = rf"(?:#\s?att?|att?ks?|att|attacks?|dam|dmg|damage|thac[0o]|(?-i:D|AT))\b{_GAP}\+?\d"
_MORALE = rf"(?:ml|morale){_GAP}\+?\d"
_WEAPON = r"(?!(?:take|roll)s? )[a-z]{3,12} \(?\d?d\d"
_SCORE = r"\d\d? (?:STR|DEX|WIL|Armou?r)\b(?! damage)|(?:STR|DEX|WIL|Armou?r):? \d"
FIGURE = re.compile(
    rf"(?<![^\W_])(?:(?P<armour>{_ARMOUR})|(?P<dice>{_DICE})|(?P<points>{_POINTS})"
    rf"|(?P<score>{_SCORE})|(?P<morale>{_MORALE})|(?P<fighting>{_FIGHTING}|{_WEAPON}))",
    re.I,
)
LABELLED = re.compile(
    rf"(?<![^\W_])(?:{_ARMOUR}|{_DICE}|{_POINTS}|{_SCORE}|{_FIGHTING}|{_MORALE})", re.I
)
# Every stat line has one of these, and most lines have none.
HINT = re.compile(r"(?<![a-z])(?:a?ac|h[dp]|hit (?:dic|poi)|armou?r)", re.I)
PROSE = re.compile(r"\b(?:has|have|is|are|an?|the|creatures?|monsters?|and|with)\b", re.I)
_LABELS = (
    r"a?ac|armou?r(?: class)?|hd|hit (?:dice|points)|hp|#\s?att?|att?ks?|att|dam|dmg|mv|sv|ml|xp"
    r"|thac[0o]|al|cl/xp|na|tt|str|dex|wil"
)
_WORDY_LABELS = (
    r"(?:no\.? of )?attacks?|damage|move(?:ment)?|saves?(?: as)?|saving throws?|morale|alignment"
    r"|no\.? appearing|number appearing|treasure type|special(?: attacks| defen[cs]es)?"
    r"|level(?= ?[:/])"
)
OPENS_WITH_A_LABEL = re.compile(
    rf"[\s*_|>•-]{{0,8}}(?:(?:{_LABELS})\b{_GAP}(?:[-+\d½]|(?-i:[A-Z]))"
    rf"|(?:{_WORDY_LABELS})(?:[*_ ]{{0,3}}[:|\t]|[*_]{{0,2}} [\d+])|\d+ ?hp\b)",
    re.I,
)
ENDS_WITH_A_LABEL = re.compile(rf"(?<!\w)(?:{_LABELS}|save|move|morale):?$", re.I)
BOX = "☐□❑❏❒▢◻"
HP_ROW = re.compile(rf"\s*+(?:(?:HP:?\s*+)?[\d\s]*+[{BOX}][\d\s{BOX}]*+|HP:? [\d\s,]++)$", re.I)
FURTHEST_APART = 160


def figures_start(text: str, start: int = 0) -> int | None:
    """Where the first creature's figures begin, from `start` on."""
    if not HINT.search(text, start):
        return None
    run: list[re.Match[str]] = []
    for figure in FIGURE.finditer(text, start):
        if run and not _follows(text[run[-1].end() : figure.start()]):
            run = []
        if run or figure.lastgroup not in ("fighting", "morale"):
            run = [*run[-8:], figure]
        if _is_enough([each.lastgroup for each in run]):
            return run[0].start()
    return None


def has_figures(text: str) -> bool:
    return figures_start(text) is not None


def _follows(gap: str) -> bool:
    if len(gap) > FURTHEST_APART:
        return False
    unbracketed = re.sub(r"\([^()]*\)", "", gap)
    is_a_list = re.search(r"[,;|\n]", unbracketed) and len(PROSE.findall(unbracketed)) < 2
    return bool(is_a_list or not PROSE.search(unbracketed)) and not re.search(r"[a-z]{4}\. ", gap)


def _is_enough(kinds: list[str | None]) -> bool:
    """A door has an AC and hit points too, but no Hit Dice, attack or morale."""
    if "dice" in kinds:
        return "armour" in kinds or "fighting" in kinds or "morale" in kinds
    if "armour" in kinds and "morale" in kinds:
        return True
    if "points" not in kinds:
        return False
    return "score" in kinds or ("armour" in kinds and "fighting" in kinds)
