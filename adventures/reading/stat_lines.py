"""Finding creatures' figures among the lines of a room."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from adventures.reading import figures, markup
from adventures.reading.creature_names import AMOUNT, SENTENCE_ENDS, Named, band_in, named_before
from adventures.reading.limits import MOST_CREATURES
from adventures.reading.vocabulary import CHAPTER, TOPIC

MOST_LINES = 60
MOST_IN_A_LINE = 50
LONGEST_FIGURES = 1500
# Paragraphs between a name and its figures.
FURTHEST_NAME = 5
HOW_MANY = re.compile(r"#|no\.?|number|qty|count", re.I)
COUNT_LINE = re.compile(rf"(?:- )?(?:{HOW_MANY.pattern})(?: appearing)?: ({AMOUNT})", re.I)
# "**3 Bandits** wait here."
COUNTED_IN_BOLD = re.compile(rf"\*\*((?:{AMOUNT}) [^*]{{2,60}})\*\* [a-z]")
# "Goblins (hp 3, 4): AC 6"
HP_BY_THE_NAME = re.compile(r" \((hp [\d, ]{1,80}(?:each)?)\):?([*_]{0,3}):? (?=AC|HD)", re.I)
# Where figures give way to a sentence.
PROSE_RESUMES = re.compile(r"(?<=[.])\s+(?=[A-Z][a-z']*,? (?:[a-z]+,? ){2}|[A-Z][a-z]+ [a-z]+ \d)")


@dataclass(frozen=True)
class PrintedCreature:
    named: Named
    figures: str
    # As it was printed, with its name.
    text: str
    # A sentence after the figures, which may tell of a special attack.
    tail: str = ""


@dataclass(frozen=True)
class StatSpan:
    """The lines from `start` up to `end` hold these creatures."""

    start: int
    end: int
    creatures: tuple[PrintedCreature, ...]
    is_in_a_sentence: bool = False
    # Whether it starts at a heading that names them.
    is_headed: bool = False


def stat_spans(lines: Sequence[str]) -> Iterator[StatSpan]:
    index = taken = count = 0
    while index < len(lines) and count < MOST_CREATURES:
        span = _fenced(lines, index) or _roster(lines, index)
        end = span.end if span else _end_of_block(lines, index)
        if span := span or _span_of(lines, index, end, taken):
            yield span
            taken, count = end, count + len(span.creatures)
        index = end


def opens_with_figures(text: str) -> bool:
    """Whether it has figures and no name, so that the line above names them."""
    start = figures.figures_start(text[:400])
    if start is None:
        first = re.match(r"\W{0,6}(?:AC|Armou?r Class|Hit Dice|HD)\b\W{0,6}\d", text)
        return bool(first) and not markup.is_finished(text)
    return not named_before(text[:start]).name or _is_a_label(text[:start])


def creatures_in(text: str) -> list[PrintedCreature]:
    found: list[PrintedCreature] = []
    done = 0
    text = HP_BY_THE_NAME.sub(r"\2: \1, ", text)
    while len(found) < MOST_IN_A_LINE and (start := figures.figures_start(text, done)) is not None:
        lead = text[done:start]
        # As in "(F3, AC 5, hp 12)", other figures may come first.
        if opened := re.search(r"[(\[][^()\[\]]{0,60}$", lead[-62:]):
            start -= len(opened[0]) - 1
            end = _closing_bracket(text, start)
            lead, said, tail = text[done : start - 1], text[start:end], ""
            end += 1
            if re.search(r"[a-z]{3}[*_]*:[*_ ]*$", opened[0]) and not _is_a_label(
                opened[0]
            ):  # "(2 orcs: AC 6, HD 1)"
                lead, said = opened[0][1:], said[len(opened[0]) - 1 :]
        else:
            end = _end_of_figures(text, start)
            said, tail = [*PROSE_RESUMES.split(text[start:end], maxsplit=1), ""][:2]
            if figures.HP_ROW.match(tail.rpartition("\n")[2]):
                said, tail = text[start:end], ""
        named = Named() if _is_a_label(lead) else named_before(lead)
        if not named.name and not named.is_all:
            named = band_in(lead)
        is_all = named.is_all and not (opened and re.search(r"\w", text[end : end + 20]))
        own = text[done : end - len(tail)] if is_all else f"{named.count} {named.name}: {said}"
        found.append(PrintedCreature(replace(named, is_all=is_all), said, own.strip(), tail))
        done = end
    return found


def _is_a_label(lead: str) -> bool:
    return bool(re.fullmatch(r"\W*(?:stats?|statistics|each|stat block)\W*", lead[:40], re.I))


def _closing_bracket(text: str, start: int) -> int:
    depth = 1
    for bracket in re.finditer(r"[()\[\]]", text[start : start + LONGEST_FIGURES]):
        depth += 1 if bracket[0] in "([" else -1
        if not depth:
            return start + bracket.start()
    return min(len(text), start + LONGEST_FIGURES)


def _end_of_figures(text: str, start: int) -> int:
    """They run to the end, or to the name of another creature."""
    own = figures.FIGURE.match(text, start)
    for again in figures.FIGURE.finditer(text, start + 1, start + LONGEST_FIGURES):
        is_repeated = own and again.lastgroup == own.lastgroup and again.start() >= own.end()
        if is_repeated and figures.figures_start(text[again.start() :][:300]) == 0:
            lead = text[start : again.start()].rstrip(" :(*_–—-")
            if ends := list(SENTENCE_ENDS.finditer(lead)):
                return start + ends[-1].end()
    return len(text)


def _fenced(lines: Sequence[str], index: int) -> StatSpan | None:
    """A block of Obsidian's Fantasy Statblocks."""
    if not (markup.FENCE.match(lines[index]) and "statblock" in lines[index]):
        return None
    ahead = range(index + 1, min(len(lines), index + 3 * MOST_LINES))
    end = next((each + 1 for each in ahead if markup.FENCE.match(lines[each])), index + 1)
    text = "\n".join(lines[index:end])
    name = re.search(r"(?m)^name: *[\"']?([^\"\n]{1,60})", text)
    if not name or not figures.FIGURE.search(text):
        return None
    return StatSpan(index, end, (PrintedCreature(Named(name[1].strip("' ")), text, text),))


def _roster(lines: Sequence[str], index: int) -> StatSpan | None:
    """A table with a row for each creature. It stays a table, as a sentence would stay."""
    if not lines[index].startswith("|") or not figures.HINT.search(lines[index]):
        return None
    labels = _cells(lines[index])
    if not figures.has_figures(", ".join(f"{label} 1" for label in labels[1:])):
        return None
    creatures: list[PrintedCreature] = []
    end = index + 1
    while end < len(lines) and lines[end].startswith("|") and len(creatures) < MOST_LINES:
        name, *values = _cells(lines[end])
        named, pairs = named_before(name), list(zip(labels[1:], values, strict=False))
        count = next((value for label, value in pairs if HOW_MANY.fullmatch(label)), named.count)
        said = ", ".join(" ".join(pair) for pair in pairs if not HOW_MANY.fullmatch(pair[0]))
        if named.name and figures.has_figures(said):
            text = f"{count} {named.name}: {said}".strip()
            creatures.append(PrintedCreature(replace(named, count=count), said, text))
        end += 1
    return StatSpan(index, end, tuple(creatures), is_in_a_sentence=True) if creatures else None


def _cells(row: str) -> list[str]:
    return [markup.plain(cell) for cell in row.strip().strip("|").split("|")]


def _end_of_block(lines: Sequence[str], index: int) -> int:
    """Figures may run on below this line."""
    first, end = lines[index], index + 1
    if not figures.HINT.search(first):
        return end
    if not figures.FIGURE.search(first) and not figures.ENDS_WITH_A_LABEL.search(first[-20:]):
        return end
    while end < min(len(lines), index + MOST_LINES):
        following = end + 1 if not lines[end].strip() and end + 1 < len(lines) else end
        if not _goes_on(lines[index:end], lines[following], after_blank=following > end):
            break
        end = following + 1
    return end


def _span_of(lines: Sequence[str], index: int, end: int, taken: int) -> StatSpan | None:
    creatures = creatures_in("\n".join(filter(str.strip, lines[index:end])))
    if not creatures:
        return None
    if len(creatures) > 1 or creatures[0].named.name or not creatures[0].named.is_all:
        in_a_sentence = not all(each.named.is_all for each in creatures)
        return StatSpan(index, end, tuple(creatures), in_a_sentence)
    start, named = _named_above(lines, index, taken)
    text = "\n".join([*lines[start:index], creatures[0].text])
    creature = replace(creatures[0], named=named, text=text)
    return StatSpan(start, end, (creature,), is_headed=start < index)


def _goes_on(so_far: Sequence[str], line: str, after_blank: bool) -> bool:
    if figures.HP_ROW.match(line):
        return True
    last = so_far[-1].rstrip()
    if figures.OPENS_WITH_A_LABEL.match(line):
        figure = figures.FIGURE.search(line[:30])
        kind = figure.lastgroup if figure else None
        kinds = {each.lastgroup for each in figures.FIGURE.finditer("\n".join(so_far)[-2000:])}
        is_another = kind in kinds and kind in ("armour", "dice")
        return not is_another and not (after_blank and figures.has_figures(line))
    if after_blank or not line.strip() or figures.has_figures(line) or markup.BULLET.match(line):
        return False
    is_a_rule = last.startswith("|") and re.fullmatch(r"[|:\s-]+", line)
    is_open = last.endswith((",", ";", " or", " and")) or last.count("(") > last.count(")")
    is_cut = figures.ENDS_WITH_A_LABEL.search(last[-20:]) or line[0].islower()
    return bool(is_a_rule or is_open or is_cut)


def _named_above(lines: Sequence[str], index: int, taken: int) -> tuple[int, Named]:
    """The line where they start, and their name. A description may come between."""
    nearby = range(index - 1, max(taken, index - 2 * FURTHEST_NAME) - 1, -1)
    above = [each for each in nearby if re.search(r"\w", lines[each])][:FURTHEST_NAME]
    count = ""
    for each in above:
        line, words = lines[each], markup.plain(lines[each]).strip("|: ")
        if counted := COUNT_LINE.fullmatch(words):
            count = counted[1]
            continue
        if each == above[0] and (band := COUNTED_IN_BOLD.match(line)):
            return index, named_before(band[1])
        is_marked = markup.heading_level(line) or markup.is_bold(line)
        is_short = len(words.split()) <= 6 and not markup.is_finished(words)
        if (TOPIC.match(words) and not words.startswith("The ")) or CHAPTER.match(words):
            break
        if is_marked or (is_short and (each == above[0] or markup.is_title(words))):
            named = named_before(words)
            return each if each == above[0] else index, replace(named, count=named.count or count)
    if not above:
        return index, Named()
    lead_in = lines[above[0]].rstrip()
    return index, named_before(lead_in) if lead_in.endswith(":") else band_in(lead_in)
