"""Hit Dice, with the hit points and attack bonus that books print in brackets after them."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from encounters.bestiary.statblocks.hit_points import ROLL
from encounters.bestiary.statblocks.labels import CLASS_TAG, FieldKind
from encounters.bestiary.statblocks.questions import Question
from encounters.bestiary.statblocks.saves import CLASS_AND_LEVEL, CLASS_NAME, NORMAL_HUMAN, saves_as
from encounters.bestiary.statblocks.sizes import ask_which_size, columns
from encounters.bestiary.statblocks.tokens import Field, Leftover, Tokens
from rules.classes import Saves
from rules.dice import parse
from rules.monsters import MAX_STARS, HitDice
from rules.refusal import Refusal

HP = r"(?:hps?|hit points?)\b"
WHOLE = r"(?:1/[248]|[½¼]|\d+)(?: ?[-+] ?\d++(?!d\d))?"
PLAIN = rf"{WHOLE}(?: ?\*+)?"
ENDS = r"(?![\w½¼/]|\.\d| 1/2\b)"

RANGE = re.compile(
    r"(\d+)(\**)(?: \([^()]*\)(?= to))? ?(?:to|-) ?(\d+)(?![\d]| ?(?:hp|hit p|d\d))(\**)", re.I
)
FRACTION = re.compile(r"(?:1/(?:[35-79]|1\d)|2/3|3/4)(?![\d/])")
CHOICES = re.compile(
    rf"(?!1/\d+(?![\d/])|{FRACTION.pattern})(?>{PLAIN})"
    rf"(?:(?: ?/ ?|,? (?:or|and) |, ?(?!1/))(?>{PLAIN}))+"
    r"(?![-d]\d| ?[x×]| (?!hd)[a-z])",
    re.I,
)
POINTS_ONLY = re.compile(rf"(\d*d\d+|\d+(?:-\d+)?) ?{HP}|(1?d[1-7]|1d8/2){ENDS}(?! ?[-+])", re.I)
AS_ROLL = re.compile(r"(\d*)d\d+( ?[-+] ?\d+)?", re.I)
ROLLED_PLUS = re.compile(rf"(\d+) ?\+ ?(\d*d\d+|\d+-\d+)(?: ?{HP})?", re.I)
FIGURE = re.compile(rf"(?>{WHOLE}){ENDS}(?: ?{HP}(?! ?\d))?", re.I)
AND_A_HALF = re.compile(r"([1-9])(?: ?½| ?1/2(?![\d/])|[.,]5(?![\d,]))")  # PDFs print 1½ as 11/2.
DEPENDS = re.compile(
    r"(?:[\dd/½+-]+\** ?(?:hp )?)?(?:per\b|varies|variable|see below|special)", re.I
)

HP_AFTER = re.compile(
    rf"[(\[](?:{HP}:? ?(\d[\d, ]*)|(\d[\d, ]*){HP}|(\d+)(?=[)\]]))([^()]*?)[)\]]", re.I
)
BONUS_AFTER = re.compile(r"\((\+\d+)\)")
LOOSE_CLASS = re.compile(rf"(?<![\w(]){CLASS_TAG}")
RESTATED = re.compile(rf"\(1?d\d {HP}\)", re.I)


@dataclass(frozen=True)
class Size:
    hit_dice: HitDice
    saves: Saves | None = None


def read_size(tokens: Tokens, class_tag: str) -> Size | None:
    """From Hit Dice or a level, or else from a class or a roll for hit points."""
    field = tokens.get(FieldKind.HIT_DICE, FieldKind.LEVEL)
    if (level := tokens.get(FieldKind.LEVEL)) and level is not field:
        tokens.leftovers.append(Leftover(level.value.lstrip("0123456789, "), str(level)))
    size = tokens.read(_read_hit_dice, field)
    if tag := class_tag or _take_loose_class(tokens):
        as_class = _size_of_class(tag)
        if not as_class.saves:  # No class of that name is known.
            tokens.lose(tag, "" if size else "hit_dice")
        size = replace(size, saves=size.saves or as_class.saves) if size else as_class
    points = tokens.get(FieldKind.HIT_POINTS)
    if not size and points and (roll := ROLL.match(points.value)):
        return tokens.read(lambda *_: Size(_hit_dice_of_roll(roll[1])), points)
    return size


def _take_loose_class(tokens: Tokens) -> str:
    """An unlabelled "F6" among the figures."""
    for i, leftover in enumerate(tokens.leftovers):
        if tag := LOOSE_CLASS.search(leftover.text):
            rest = leftover.text.replace(tag[0], "").strip(" ,")
            tokens.leftovers[i] = replace(leftover, text=rest, note=rest)
            return tag[0]
    return ""


def _take_points(tokens: Tokens, hp: str) -> None:
    """Hit points that are printed with the Hit Dice count as a field, unless there is one."""
    field = Field(FieldKind.HIT_POINTS, "hp", hp.strip(), 0, 0)
    if tokens.fields.setdefault(field.kind, field).value != field.value:
        tokens.keep(str(field))


def _read_hit_dice(tokens: Tokens, field: Field) -> Size:
    _ask_if_unsettled(tokens, field)
    size, rest = _read_opening(tokens, field)
    if stars := re.match(r" ?(\*+)", rest):
        size = replace(size, hit_dice=replace(size.hit_dice, stars=min(len(stars[1]), MAX_STARS)))
        if len(stars[1]) > MAX_STARS:
            tokens.keep(str(field))
        rest = rest[stars.end() :]
    if hp := HP_AFTER.search(rest):
        _take_points(tokens, hp[1] or hp[2] or hp[3])
        rest = rest[: hp.start()] + (f"({hp[4]})" if hp[4] else "") + rest[hp.end() :]
    if bonus := BONUS_AFTER.search(rest):
        tokens.bonuses.append(int(bonus[1]))
        rest = rest.replace(bonus[0], "")
    tokens.leave(field, RESTATED.sub("", rest))
    return size


def _size_of_class(tag: str) -> Size:
    """A levelled NPC, such as F3, has a Hit Die for each level."""
    level = max(map(int, re.findall(r"\d+", tag)), default=0)
    named = re.search(rf"(?i)(?<![^\W\d])(?:{CLASS_NAME})(?![^\W\d])", tag)
    saves = saves_as(f"{named[0]} {level}" if named else tag) if named or not level else None
    return Size(HitDice.parse(str(level or "NH")), saves=saves)


def _hit_dice_of_roll(roll: str) -> HitDice:
    """The Hit Dice nearest to hit points that are given as a roll or a number."""
    if (dice := AS_ROLL.fullmatch(roll)) and int(dice[1] or 1) > 1:
        return HitDice.parse(dice[1] + (dice[2] or ""))
    points = parse(roll)
    for most, hit_dice in ((1, "0"), (2, "1/4"), (4, "1/2"), (7, "1-1")):
        if points.maximum is not None and points.maximum <= most:
            return HitDice.parse(hit_dice)
    return HitDice.parse(str(round(points.mean / Fraction(9, 2))))


def _ask_if_unsettled(tokens: Tokens, field: Field) -> None:
    if half := AND_A_HALF.match(field.value):
        dice, rest = int(half[1]), field.value[half.end() :]
        answers = {f"HD {size}": f"{size}{rest}" for size in (f"{dice}+2", dice, dice + 1)}
        question = f"Hit Dice are whole here. Which is nearest to {field.label} {dice}½?"
        raise tokens.ask(question, field, answers)
    sizes = columns(field.value)
    if not sizes and (match := CHOICES.match(field.value)):
        stars = "*" * (len(match[0]) - len(match[0].rstrip("*")))
        choices = re.split(r"(?i) ?/ ?|,? (?:or|and) |, ?", match[0])
        sizes = [f"{c if '*' in c else c + stars}{field.value[match.end() :]}" for c in choices]
    # 1-1 takes a point off, but 3-7 is a range.
    elif not sizes and (match := RANGE.match(field.value)) and int(match[1]) < int(match[3]):
        low, stars = int(match[1]), match[2] or match[4]
        rest = "" if "(" in match[0] else field.value[match.end() :]  # "9 (+8) to 12 (+10)"
        sizes = [f"{n}{stars}{rest}" for n in range(low, min(int(match[3]), low + 99) + 1)]
    if sizes:
        raise ask_which_size(tokens, field, sizes)
    if DEPENDS.match(field.value):
        raise Question(f"“{field}” depends on the creature. Type the Hit Dice of this one.")


def _read_opening(tokens: Tokens, field: Field) -> tuple[Size, str]:
    """The size that the value opens with, and the rest of the value."""
    value = re.sub(r"^0?[.,]25\b", "1/4", re.sub(r"^0?[.,]50?\b", "1/2", field.value))
    if match := FRACTION.match(value):
        fraction = Fraction(match[0])
        small = (Fraction(1, n) for n in (1, 2, 4, 8))
        size = Size(HitDice(min(small, key=lambda dice: abs(dice - fraction))))
        tokens.lose(str(field), "hit_dice")
    elif match := POINTS_ONLY.match(value):
        roll = match[1] or match[2]
        size = Size(_hit_dice_of_roll(roll))
        if roll.isdecimal():
            _take_points(tokens, roll)
    elif match := ROLLED_PLUS.match(value):  # A giant's 8+1d4 takes the average.
        size = Size(HitDice.parse(f"{match[1]}+{int(parse(match[2]).mean)}"))
        tokens.keep(str(field))
    elif match := AS_ROLL.match(value):
        size = Size(HitDice.parse(f"{match[1] or 1}{match[2] or ''}"))
    elif match := NORMAL_HUMAN.match(value):
        size = Size(HitDice.parse("NH"))
    elif match := CLASS_AND_LEVEL.match(value):
        size = _size_of_class(match[0])
    elif match := FIGURE.match(value):
        figure = re.sub(HP, "", match[0], flags=re.I)
        is_normal_human = field.kind is FieldKind.LEVEL and figure == "0"
        size = Size(HitDice.parse("NH" if is_normal_human else figure))
    else:
        raise Refusal(f"“{field}” isn't Hit Dice. They look like HD 2, HD 4+1* or HD 1/2.")
    return size, value[match.end() :]
