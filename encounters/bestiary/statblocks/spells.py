"""A monster's spells: finding the list in a stat block, and reading and writing it on its own."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, takewhile

from rules.effects.formulas import HIGHEST_LEVEL
from rules.refusal import Refusal
from rules.spells import SPELLS
from rules.stat_block import StatBlock

MAX_SPELLS = 99
MAX_NAME = 80
MAX_LISTS = 30

READY = r"memori[sz]ed|prepared|known|available|ready"
ORDINAL = r"\d\d?(?:st|nd|rd|th)|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth"
ASIDE = r"\([^()]{0,80}\)"
# "2nd:", "Level 2 -", "second level spells (3):" or "3/day:".
LEVEL = (
    rf"\b(?:(?:{ORDINAL})(?:[- ](?:level|lvl))?(?: spells?)?|(?:level|lvl?|l)\.? ?\d(?: spells?)?"
    rf"|cantrips?|at[- ]will|\d/day(?: each)?)(?![\w']|-level)"
    rf"(?: ?{ASIDE})?[*_]*(?: ?[-:.)|]+|(?= ))"
)
OPENING = re.compile(
    r"\b(?:(?:casts?|spells:?)(?: spells)? as [^:.;(\n]{1,40}(?=[:(])|casts(?=:)"
    r"|memori[sz]ed(?! sp)"
    rf"|(?:(?:{READY}|cleric(?:al)?|magic-user|m-?u|arcane|divine|innate) )*spell(?:s|casting)?"
    rf"(?:[ _](?:{READY}|list))*)(?!(?<=\w)\w)"
    rf"(?:(?: ?{ASIDE})?[*_]*(?P<colon> ?[:=|]| ?- )|\.| ?\()?|(?P<level>{LEVEL})",
    re.I,
)
# Spells that it resists, or that are written on something. It ends with the opening's first letter.
NOT_ITS_OWN = re.compile(
    r"\b(?:vs?\.|immun\w*|(?:un)?affected|harmed|resist(?:s|ant)|vulnerable|v(?:ersu)?s|against)"
    r"(?:(?: \w+)? .|\b[^\n.;,]*(?-i:[a-z]))\Z|\b(?:scrolls?|ring of|(?:spell)?book)\b[^\n.;,]*\Z"
    r"|book:[^.]*(?<![^\s])[\dl]\Z",
    re.I,
)
GAP = re.compile(
    rf"(?:[ *_]*(?:[,;\n|•▶►●▪&]|\.(?!\w)|(?<!\d)/|\b(?:and|or)\b|{LEVEL}"
    r"|(?<![^\n,;:])[ ]?(?:\(?\d\)|\d ?[-:.])(?= ?[^\W\d]{2})|(?<=:) ?\(?\d(?:/\d)+\)?:?))+",
    re.I,
)
PHRASE = re.compile(rf"(?:(?!{GAP.pattern})(?:{ASIDE}|[^():])){{0,200}}", re.I)
# What comes next on the same line: "XP 50", "AL C" or "Gear:".
NEXT_LABEL = re.compile(
    r" (?:[A-Z]{2,5}0?:? [-+\w]|(?i:ac|h[dp]|ml|morale|move|saves?) ?\d|[A-Z]\w+:)"
)
COUNT = re.compile(
    r"^(\d+|one|two|three) ?[x×]? (?=\D)|^(\d+)[x×]|\(?(?:(?<![a-z])x|×) ?(\d+)\)?$"
    r"|(?:\(| (?=\d+/))(\d+)(?: ?[x×]| times|/day)?\)?$|\(?\b(twice)\)?$",
    re.I,
)
SPELT = {"one": "1", "two": "2", "twice": "2", "three": "3"}
NAME = re.compile(r"[^\W\d_]+(?:(?:[-' ]|' | \d+' ?)[^\W\d_]+){0,7}(?: \d+')?")
PROSE = re.compile(
    r"\b(?:spells?|levels?|none|nil|n|yes|no|see|varies|any|all|one|two|three|each|as|at|is|are|has"
    r"|have|can|may|will|casts?|knows?|uses?|carries|wears|he|she|it|they|following|plus|if"
    r"|choose|choice|random(?:ly)?|roll|special|standard|immune)\b",
    re.I,
)
CLASS = r"magic[- ]user|m-?u|mage|wizard|cleric|elf|druid|illusionist|(?:spell ?)?caster"
CASTER_LEVEL = re.compile(
    rf"\b(?:cast(?:s|ing)?|spells|spellcasting)\b[^.;\n]{{0,40}}?\b"
    rf"(?:(\d\d?)\w\w[- ]level (?:{CLASS})"
    rf"|level (\d\d?) (?:{CLASS})|(?:{CLASS}|c)(?: of level)?[- ]?(\d\d?)\b(?!/))"
    r"|\bcaster level:? (\d\d?)|\bcasts? at (?:level (\d\d?)|(\d\d?)\w\w[- ]level)",
    re.I,
)


@dataclass(frozen=True)
class FoundSpells:
    # One for each casting.
    names: tuple[str, ...]
    level: int | None
    # The text with blanks over its lists, and whatever those said besides names.
    masked: str
    asides: tuple[str, ...] = ()

    def given_to(self, block: StatBlock) -> StatBlock:
        if not self.names:
            return block
        special = "; ".join(filter(None, (block.special, *self.asides)))
        return replace(block, spells=self.names, caster_level=self.level, special=special)


@dataclass(frozen=True)
class Listed:
    gap: str  # What parts it from the one before.
    text: str
    end: int


def find_spells(text: str) -> FoundSpells:
    lists: list[tuple[re.Match[str], list[Listed]]] = []
    for opening in islice(OPENING.finditer(text), MAX_LISTS):
        is_taken = lists and opening.start() < lists[-1][1][-1].end
        if not is_taken and (listed := _list_after(opening)):
            lists.append((opening, listed))
    # Where both are given, what it knows is its book.
    lists = [each for each in lists if "known" not in each[0][0].lower()] or lists
    masked, asides = text, []
    for opening, listed in lists:
        start, end = opening.start(), listed[-1].end
        clause = re.split(r"[\n.;,:]", text[:start])[-1]
        in_a_sentence = text[start].islower() and PROSE.search(clause)
        if not (in_a_sentence or opening[0].endswith("(")):
            masked = masked[:start] + ";".ljust(end - start) + masked[end:]
            known = (each.text for each in listed if _known(each.text))
            asides += [
                phrase
                for phrase in known
                if re.search(r"\((?!\d+[snrt][tdh])", COUNT.sub("", phrase))
            ]
    names = _castings([each for _, listed in lists for each in listed])
    return FoundSpells(names, _caster_level(text) if names else None, masked, tuple(asides))


def opens_a_list(line: str) -> bool:
    opening = OPENING.match(line)
    return bool(opening and _list_after(opening))


def _caster_level(text: str) -> int | None:
    stated = CASTER_LEVEL.search(text)
    return min(int(stated[stated.lastindex or 0]), HIGHEST_LEVEL) or None if stated else None


def without_blanks(masked: str) -> str:
    """Prose from which lists have been taken."""
    return re.sub(r"(?m)^\W*; {5,}[.;]?\n?|; {5,}[.;]?", "", masked).strip()


def read_spells(typed: str) -> tuple[str, ...]:
    """From a box or a cell that holds nothing else, so that every phrase is a name."""
    listed = list(_phrases(typed, 0, typed=True))
    if re.search(r"\w", rest := typed[listed[-1].end if listed else 0 :]):
        raise Refusal(f"“{rest.strip()[:30]}” won't do. List names, as in Sleep, Web ×2.")
    return _castings(listed)


def write_spells(names: Sequence[str]) -> str:
    return ", ".join(f"{name} ×{n}" if n > 1 else name for name, n in Counter(names).items())


def _list_after(opening: re.Match[str]) -> list[Listed]:
    """It ends at the first phrase that is more likely something else."""
    text = opening.string
    before = text[max(0, opening.start() - 200) : opening.start()]
    opens_a_clause = re.search(r"(?:\A|[\n.;,:(•▶►●▪\d)]) *\Z", before)
    is_sure = opening["colon"] or opening[0].lower().startswith("memori")
    if NOT_ITS_OWN.search(before + opening[0][0]) or not (is_sure or opens_a_clause):
        return []
    listed: list[Listed] = []
    for each in islice(_phrases(text, opening.end()), MAX_SPELLS + 1):
        follows_on = re.search(r"[,&/\w]", each.gap) or each.gap in (e.gap for e in listed[-2:])
        if listed and (text.startswith(":", each.end) or ("\n\n" in each.gap and not follows_on)):
            break
        if not _known(each.text):
            name, is_expected = _bare(each.text), follows_on if listed else opening["colon"]
            could_be = is_expected and not PROSE.search(name)
            if not (NAME.fullmatch(name) and (could_be or (listed and _is_amid_names(text, each)))):
                break
        listed.append(each)
    return listed


def _is_amid_names(text: str, phrase: Listed) -> bool:
    alike = takewhile(lambda each: each.gap == phrase.gap, islice(_phrases(text, phrase.end), 3))
    return any(_known(each.text) for each in alike)


def _phrases(text: str, at: int, *, typed: bool = False) -> Iterator[Listed]:
    """A name can hold what parts others: "Silence, 15' radius", or the end of a line."""
    while pieces := list(islice(_pieces(text, at, typed=typed), 3)):
        first = pieces[0]
        joined = (
            Listed(first.gap, _tidy(text[at + len(first.gap) : last.end]), last.end)
            for last in reversed(pieces)
            if last is first or not text.startswith(":", last.end)
        )
        found = next((each for each in joined if _known(each.text)), None)
        if found is None and len(pieces) > 1 and not _known(pieces[1].text):
            gap, more = pieces[1].gap, pieces[1].text
            wraps = gap == "\n" and "\n" not in first.gap and more[0].islower()
            is_mid_list = typed or text.startswith(",", pieces[1].end)
            if (wraps and not typed) or (gap == " and" and is_mid_list):
                found = Listed(first.gap, _tidy(f"{first.text}{gap} {more}"), pieces[1].end)
        yield (found := found or first)
        at = found.end


def _pieces(text: str, at: int, *, typed: bool) -> Iterator[Listed]:
    while True:
        gap = GAP.match(text, at)
        start = gap.end() if gap else at
        phrase = PHRASE.match(text, start)
        end = phrase.end() if phrase else start
        if not typed and (label := NEXT_LABEL.search(text, start + 1, end + 1)):
            end = label.start() if re.search(r"\w", text[start : label.start()]) else end
        if not re.search(r"[^\W_]", text[start:end]):
            return
        yield Listed(text[at:start], _tidy(text[start:end]), end)
        at = end


def _tidy(phrase: str) -> str:
    """Without the markup that a table's cell or a broken line leaves."""
    phrase = re.sub(r"(?<=\])\([^()]*\)|\w*#|[*_\[\]\"]", "", phrase)
    return " ".join(phrase.replace("’", "'").split()).strip("- ")


def _bare(phrase: str) -> str:
    return re.sub(ASIDE, "", COUNT.sub("", phrase)).strip()


def _known(phrase: str) -> str:
    """Its right name, if it is on the spell list."""
    found = SPELLS.named(_bare(phrase))
    if found and re.search(r"(?i)\(rev(?:erse|ersed|\.)?\)", phrase):
        return next((use.name for use in found[0].uses if use.is_reversed), found[1].name)
    return found[1].name if found else ""


def _castings(listed: Sequence[Listed]) -> tuple[str, ...]:
    names: list[str] = []
    usual = "1"
    for each in listed:
        name = _known(each.text) or COUNT.sub("", each.text).strip()
        count = COUNT.search(each.text)
        if heading := re.search(LEVEL, each.gap, re.I):
            usual = heading[0][0] if "/day" in heading[0] else "1"
        said = count[count.lastindex or 0].lower() if count else usual
        times = int(SPELT.get(said, said)[:4])
        if len(names) + times > MAX_SPELLS:
            raise Refusal(f"A monster has {MAX_SPELLS} spells at most, counting repeats.")
        if len(name) > MAX_NAME:
            raise Refusal(f"“{name[:30]}…” is too long for a spell's name. The most is {MAX_NAME}.")
        names += [name] * times if name else []
    return tuple(names)
