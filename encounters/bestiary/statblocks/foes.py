"""The tracker's one box: "8 gob", "6 cultists hd2 ac7", or a stat line from a module."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from encounters.bestiary.abilities import with_abilities
from encounters.bestiary.statblocks.heading import Heading, read_heading
from encounters.bestiary.statblocks.hit_points import MAX_COUNT
from encounters.bestiary.statblocks.labels import FieldKind
from encounters.bestiary.statblocks.names import find, plural, singular
from encounters.bestiary.statblocks.near_names import check_it_is_one_kind, nearest
from encounters.bestiary.statblocks.questions import Interpretation, Question
from encounters.bestiary.statblocks.reader import NAMELESS, derived_in, fill
from encounters.bestiary.statblocks.sentences import COUNT
from encounters.bestiary.statblocks.spells import find_spells, without_blanks
from encounters.bestiary.statblocks.tidy import tidy
from encounters.bestiary.statblocks.tokens import Tokens
from rules.dice import Expression, parse
from rules.refusal import Refusal
from rules.stat_block import StatBlock

HIDDEN = re.compile(r"[(\[]hidden[)\]]|\bhidden\b(?!-):?", re.I)
IN_A_SENTENCE = re.compile(r"\b(?:is|are|be|if|when|while|until|well|lies?|stays?|remains?) $")
PROSE = re.compile(r"\d+[a-z]?[.)] |(?:\S+\s+){10}|(?:\S+\s+){4,}\S*[.!?]$")
CLOSING_COUNT = re.compile(r" [x×] ?(\d+) *$", re.I)
NAME_AFTER_FIGURE = re.compile(r"(?<![^\s])[^\W\d]{2,}(?: [^\W\d]+){0,2}$")


@dataclass(frozen=True)
class Foes:
    count: Expression
    block: StatBlock  # Named in the singular.
    plural: str
    hidden: bool = False
    derived: frozenset[str] = frozenset()  # As in a `Reading`.
    from_bestiary: bool = False

    @property
    def title(self) -> str:
        return self.block.name if str(self.count) == "1" else f"{self.count} {self.plural}"

    @property
    def made_up(self) -> bool:
        """Whether it is only a name, with nothing to say how tough it is."""
        return {"hit_dice", "ac"} <= self.derived and not self.block.hp


def read_foes(text: str, bestiary: Sequence[StatBlock], notes: str = "") -> Foes:
    """Read how many of what. Figures typed after a bestiary name override that entry's.

    Raises `Question` where the text is ambiguous, and `Refusal` where it is unusable. An odd figure
    in a pasted block is left over, but one that was just typed is refused, to be typed again.
    """
    tidied = tidy(text)
    spells = find_spells(f"{tidied}\n{notes}")
    masked, hidden = _mask_hidden(spells.masked[: len(tidied)])
    tokens, heading = _read_opening(tidied, masked, text)
    pasted = _is_pasted(tokens)
    if _is_only_prose(tokens, heading, bestiary):
        raise Refusal("That reads like a room, and has no stat line. Name its foes: “8 goblins”.")
    if not pasted:
        _refuse_what_is_odd(tokens)
        heading = _settle_closing_number(tokens, heading)
    if not heading.name and not tokens.fields:
        raise Refusal("Name the foes, as in “8 goblins”, or paste a stat block.")
    entry = _entry_for(heading.name, tokens, bestiary) if heading.name and not pasted else None
    block = fill(entry or StatBlock(NAMELESS, source=text.strip()), tokens, heading)
    if not pasted or ({"hit_dice", "ac"} <= tokens.derived and not block.hp):
        _refuse_what_is_odd(tokens)
    block = spells.given_to(block)
    notes = without_blanks(spells.masked[len(tidied) + 1 :]) if spells.names else notes
    block = replace(block, special="\n".join(filter(None, (block.special, notes))))
    if not entry or (block.attacks, block.special) != (entry.attacks, entry.special):
        block = with_abilities(block)
    if entry and block.hp == entry.hp and len(entry.hp) > 1:
        # Those were the hit points of one band from one book, and this is another.
        block = replace(block, hp=())
    count = check_count(heading.count, block.hp)
    derived = frozenset() if entry else derived_in(block, tokens, heading)
    if entry or not heading.name:
        name = singular(block.name) if entry and count != parse("1") else block.name
        many = plural(block.name)
    else:
        name, many = _names(heading, count, tidied)
    return Foes(count, replace(block, name=name), many, hidden, derived, bool(entry))


def _is_only_prose(tokens: Tokens, heading: Heading, bestiary: Sequence[StatBlock]) -> bool:
    if tokens.get(FieldKind.HIT_DICE, FieldKind.HIT_POINTS) or len(tokens.fields) > 1:
        return heading.is_room and not _is_pasted(tokens)
    is_counted = re.match(rf"(?:hidden )?(?:{COUNT}) ", tokens.text)
    is_prose = PROSE.match(tokens.text if "\n" in tokens.text else tokens.heading)
    return heading.is_room or bool(is_prose and not (is_counted or find(heading.name, bestiary)))


def _refuse_what_is_odd(tokens: Tokens) -> None:
    if tokens.problems:
        raise Refusal(tokens.problems[0])


def _entry_for(name: str, tokens: Tokens, bestiary: Sequence[StatBlock]) -> StatBlock | None:
    if entry := find(name, bestiary):
        return entry
    own = any(kind.fills in ("hit_dice", "ac") for kind in tokens.fields)
    check_it_is_one_kind(name, tokens.text, bestiary, has_figures=own)
    return None if own else nearest(name, tokens.text, bestiary)


def _mask_hidden(text: str) -> tuple[str, bool]:
    """Blank out "hidden" where it is an instruction: by the name, among figures, or last."""
    tokens = Tokens(text)
    for word in HIDDEN.finditer(text):
        before, after = text[: word.start()], text[word.end() :]
        by_the_name = word.start() < len(tokens.heading) and not re.search(r"[\n.:]", before)
        is_placed = by_the_name or not after or not _is_pasted(tokens)
        if is_placed and not IN_A_SENTENCE.search(before):
            return before + " " * len(word[0]) + after, True
    return text, False


def _read_opening(text: str, masked: str, source: str) -> tuple[Tokens, Heading]:
    """The count and name, wherever a hurried GM put them: "gob ml9 x8", "3 2hd orcs"."""
    tokens = Tokens(text, masked)
    heading = read_heading(tokens, source)
    if not tokens.fields or _is_pasted(tokens):
        return tokens, heading
    if heading.count is None and (count := CLOSING_COUNT.search(masked)):
        masked = masked[: count.start()]
        tokens = Tokens(text, masked.ljust(len(text)))
        heading = replace(read_heading(tokens), count=parse(count[1]))
    if not heading.name and (name := NAME_AFTER_FIGURE.search(masked.rstrip())):
        shorter = Tokens(text, masked[: name.start()].ljust(len(text)))
        if shorter.fields.keys() == tokens.fields.keys() and all(
            field.value for field in shorter.fields.values()
        ):
            return shorter, replace(heading, name=name[0])
    return tokens, heading


def _is_pasted(tokens: Tokens) -> bool:
    """Whether this is a monster in its own right, and not a few changes to a bestiary entry."""
    fields = tokens.fields.values()
    armoured = tokens.get(FieldKind.AC, FieldKind.ASCENDING_AC)
    whole = armoured and tokens.get(FieldKind.HIT_DICE, FieldKind.HIT_POINTS, FieldKind.LEVEL)
    punctuated = re.search(r"[;:(\n]|,(?! ?\d)", tokens.text)
    capitals = any(not field.label.islower() for field in fields)
    if len(fields) >= 4 and (whole or len(fields) > 4):
        return bool(punctuated or capitals)
    return bool(whole and punctuated and capitals)


def _settle_closing_number(tokens: Tokens, heading: Heading) -> Heading:
    """The 8 of "goblins 8" is a count, but the 2 of "Guard 2" may be part of the name."""
    name, _, number = heading.name.rpartition(" ")
    if heading.count or not name or not number.isdecimal():
        return heading
    if singular(name) != name:
        return replace(heading, name=name, count=parse(number))
    readings = (f"{number} {plural(name)}", f"{name} #{number}")
    written = re.compile(rf"{re.escape(name)}\W+{number}")
    texts = (written.sub(said.replace("\\", ""), tokens.text, 1) for said in readings)
    answers = map(Interpretation, readings, texts)
    raise Question(f"Is {number} how many there are, or part of the name?", answers)


def check_count(given: Expression | None, hp: tuple[int, ...]) -> Expression:
    count = given or parse(str(len(hp) or 1))
    if count.minimum < 1 or count.maximum is None or count.maximum > MAX_COUNT:
        raise Refusal(f"Add from 1 to {MAX_COUNT} foes at a time, not {count}.")
    if len(hp) > 1 and count.minimum == count.maximum != len(hp):
        raise Refusal(f"There are hit points for {len(hp)}, but the count is {count}.")
    return count


def _names(heading: Heading, count: Expression, text: str) -> tuple[str, str]:
    """The singular and the plural, both capitalised."""
    name = heading.name[0].upper() + heading.name[1:]
    if count.maximum != 1 and re.search(rf"\d {re.escape(name)}", text):
        return singular(name), name  # It is printed as a plural, in whatever language.
    # Alone and with a capital, Silas and Hades are somebody and not a plural.
    somebody = heading.count or re.search(r"[A-Z]\w*[aeo]s$", heading.name)
    if (count.maximum == 1 and somebody) or singular(name) == name:
        return name, plural(name)
    return singular(name), name
