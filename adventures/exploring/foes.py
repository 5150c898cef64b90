"""Who a wandering table's row says is coming."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from adventures.models.exploring import WanderingFoes
from adventures.reading import foes_named_in
from adventures.reading.concealment import concealed
from encounters.bestiary.statblocks import Foes, plural
from encounters.bestiary.statblocks.hit_points import MAX_COUNT
from encounters.bestiary.statblocks.names import find, singular
from rules import monster_speeds
from rules.dice import Dice, parse, roll_many
from rules.dice.in_text import STAT_LINE, amounts_in, dice_in
from rules.random_tables import Result
from rules.stat_block import StatBlock

_NOT_A_NAME = r"""(?:a|an|and|are|as|at|by|for|from|in|is|led|near|of|on|or|out|over|that|the|to
    |under|which|who|with|\w+ly)\b"""
_WORD = rf"(?!{_NOT_A_NAME})[^\W\d_][\w'’-]{{1,16}}"
# A word in -ing can start a name, as in "walking dead". Later on, it says what they are doing.
_NAME = rf"(?P<name>{_WORD}(?:\ (?!\w{{3,}}ing\b){_WORD}){{0,2}})(?![\w'’-])"
# "3 crystal crabs", at the start or after "and"; and "Drovers | 5" or "Wolf, Grey (5)".
COUNTED = re.compile(rf"(?:^|(?<=\band\ ))(?P<count>\d{{1,3}})\ (?:[x×]\ )?{_NAME}", re.I | re.X)
COUNTED_AFTER = re.compile(
    rf"""^(?:the\ )?{_NAME}(?:,\ (?P<sort>{_WORD}))?
    \ ?[(,;:|]\ ?(?P<count>\d{{1,3}})\ ?(?:[),;.|]|$)""",
    re.I | re.X,
)
MEASURES = re.compile(
    r"\b(?:[cesgp]p|hp|xp|coins?|pieces?|damage|ft|feet|foot|yards?|miles?"
    r"|(?:round|turn|minute|hour|day)s?)\b",
    re.I,
)
LINK_MARKS = re.compile(r"\[\[(?:[^]|]*\|)?|]]|`(?:dice: )?")
EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3})(\w[^*]*)\1")


def without_marks(row: str) -> str:
    """Markdown's emphasis and Obsidian's links. The stars of "HD 2*" stay."""
    return " ".join(EMPHASIS.sub(r"\2", LINK_MARKS.sub("", row)).split())


def as_rolled(result: Result) -> str:
    """The row in plain words. "1d4 grave robbers" can come up as "1 grave robber"."""
    printed, text = without_marks(result.row.text), without_marks(result.text)
    for amount in amounts_in(printed):
        if counted := COUNTED.match(f"1{printed[amount.end :]}"):
            name = _up_to_the_plural(counted["name"])
            text = re.sub(rf"(?<![\w,./-])1 {re.escape(name)}(?!\w)", f"1 {singular(name)}", text)
    return text


def without_figures(row: str) -> str:
    """Up to any stat line, and with no closing stop."""
    figures = STAT_LINE.search(row)
    return (row[: figures.start()] if figures else row).rstrip(" .,;:([–—-")


def read_rows(rows: Sequence[str], known: Sequence[StatBlock]) -> list[Foes]:
    """Those with figures, and then any others that are counted, with plain ones."""
    found = []
    for row in rows:
        with_figures = [_as_many_as_appear(each, row) for each in foes_named_in(row, known)]
        found += concealed([*with_figures, *_counted(row, with_figures, known)], row)
    return found


def _as_many_as_appear(foes: Foes, row: str) -> Foes:
    """A stat line with no count before its name can give one among its figures: "NA 2d4"."""
    is_uncounted = str(foes.count) == "1" and row.casefold().startswith(foes.plural.casefold())
    appearing = next(dice_in(foes.block.appearing), None)
    if is_uncounted and appearing and not foes.from_bestiary:
        return replace(foes, count=appearing.dice)
    return foes


def _counted(row: str, taken: Sequence[Foes], known: Sequence[StatBlock]) -> Iterator[Foes]:
    names = {singular(word) for foes in taken for word in foes.block.name.casefold().split()}
    for match in [*COUNTED.finditer(row), *COUNTED_AFTER.finditer(row)]:
        name, count = _up_to_the_plural(match["name"]), int(match["count"])
        if sort := match.groupdict().get("sort"):
            name = f"{sort} {name.lower()}"
        is_taken = names.intersection(map(singular, name.casefold().split()))
        if is_taken or MEASURES.search(name) or not 1 <= count <= MAX_COUNT:
            continue
        if block := find(name, known):
            yield Foes(parse(str(count)), block, plural(block.name), from_bestiary=True)
        else:
            name = name[0].upper() + name[1:]
            yield _plain(singular(name), plural(singular(name)), count)


def _up_to_the_plural(name: str) -> str:
    """In "3 wolves howl", the name has ended by the verb."""
    words = name.split()
    plurals = (n for n, word in enumerate(words, 1) if singular(word) != word and word[-2] != "'")
    return " ".join(words[: next(plurals, len(words))])


def _plain(name: str, many: str, count: int) -> Foes:
    return Foes(parse(str(count)), StatBlock(name), many, derived=frozenset({"hit_dice", "ac"}))


def count(foes: Sequence[Foes], dice: Dice) -> list[WanderingFoes]:
    """Any number that is still dice is rolled now, once and for all."""
    rolls = roll_many(dice, [(f"Number of {each.plural}", each.count) for each in foes])
    return [
        WanderingFoes(
            each.block.name,
            each.plural,
            max(1, min(rolled.total, MAX_COUNT)),
            monster_speeds.feet_a_turn(each.block.move),
            each.made_up,
            each.hidden,
        )
        for each, rolled in zip(foes, rolls, strict=True)
    ]


def as_counted(kinds: Sequence[WanderingFoes], read: Sequence[Foes]) -> list[Foes]:
    """What was read again, in the numbers that came. One that has left the bestiary is plain."""
    unused, counted = list(read), []
    for kind in kinds:
        foes = next((each for each in unused if each.block.name == kind.name), None)
        if foes:
            unused.remove(foes)
        foes = foes or _plain(kind.name, kind.plural, kind.count)
        counted.append(replace(foes, count=parse(str(kind.count)), hidden=kind.hidden))
    return counted
