"""Checking a book's links as a whole: what can be reached, and what can be won."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from gamebooks.twine.passages import PassageBuilder
from gamebooks.twine.problems import Problems
from gamebooks.twine.story import quoted
from rules.barbarian import SPEAR
from rules.gamebook import Book, Gate, Link, Passage
from rules.gamebook.book import keys


def check_routes(book: Book, drafts: Mapping[str, PassageBuilder], problems: Problems) -> None:
    def warn(name: str, message: str) -> None:
        problems.warn(name, drafts[name].raw.heading_line, message)

    passages = book.passages.values()
    forward = {p.name: [link.target for link in p.exits] for p in passages}
    reached = _spread([book.start], forward)
    shut = _check_gates(book, reached, drafts, problems)

    passable = {p.name: [link.target for link in p.exits if link not in shut] for p in passages}
    victories = {p.name for p in passages if p.victory and _can_end(p)}
    if not any(p.victory for p in passages):
        warn(book.start, "There is no way to win: no ending is tagged “victory”.")
    elif not victories & _spread([book.start], passable):
        warn(book.start, "There is no way to win: no route leads from here to a victory.")

    can_finish = _spread((p.name for p in passages if _can_end(p)), _reversed(forward))
    for passage in passages:
        name = passage.name
        if name not in reached:
            warn(name, "This passage is unreachable: no route leads here from the start.")
        elif name not in can_finish:
            warn(name, "No route leads from here to an ending.")
        if passage.victory and not _can_end(passage):
            warn(name, "It is tagged “victory” but always has a way on, so it isn't an ending.")
        if passage.links and _can_end(passage) and not passage.victory:
            warn(name, "Every choice here has a condition. The game ends for whoever meets none.")
        if passage.once and not passage.danger:
            warn(name, "The tag “once” does nothing without a Danger.")


def _check_gates(
    book: Book, reached: set[str], drafts: Mapping[str, PassageBuilder], problems: Problems
) -> set[Link]:
    """Warn of conditions on things the book never gives. Returns the links that stay shut."""
    gear, marks = set(keys(SPEAR)), set[str]()
    for passage in map(book.passages.__getitem__, reached):
        found = [step.gear for step in passage.first_visit if step.gear]
        gear.update(key for piece in (*found, *passage.rewards) for key in keys(piece))
        marks |= passage.marks
    given = gear | marks
    shut = set()
    for name, draft in drafts.items():
        for link, line in draft.links.items():
            if name not in reached or not link.gate:
                continue
            if link.key not in given:
                message = f"Nothing in this book gives {quoted(link.key)}."
                problems.warn(name, line, message + problems.hint(link.key, given))
            elif link.gate is Gate.SPEND and link.key not in gear:
                problems.warn(name, line, "A mark can't be spent, so this never opens. Use @needs.")
            else:
                continue
            if link.gate is not Gate.UNLESS:
                shut.add(link)
    return shut


def _can_end(passage: Passage) -> bool:
    """Whether someone could stand here with no open way on."""
    if passage.danger:
        return len(passage.exits) < 2
    if any(link.gate is None for link in passage.links):
        return False
    without = {link.key for link in passage.links if link.gate is Gate.UNLESS}
    return not any(link.key in without for link in passage.links if link.gate is not Gate.UNLESS)


def _spread(starts: Iterable[str], edges: Mapping[str, list[str]]) -> set[str]:
    seen = set(starts)
    frontier = list(seen)
    while frontier:
        fresh = set(edges.get(frontier.pop(), ())) - seen
        seen |= fresh
        frontier += fresh
    return seen


def _reversed(edges: Mapping[str, list[str]]) -> dict[str, list[str]]:
    backward = defaultdict(list)
    for source, targets in edges.items():
        for target in targets:
            backward[target].append(source)
    return backward
