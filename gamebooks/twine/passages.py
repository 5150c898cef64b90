"""From a passage's text to its prose, its links and its rules."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches

from gamebooks.twine import at_lines, hidden, markup
from gamebooks.twine.at_lines import AT_LINE, EXAMPLES
from gamebooks.twine.links import Targets, pieces
from gamebooks.twine.problems import Problems
from gamebooks.twine.story import RawPassage, quoted, tidy
from rules.barbarian import Danger, Gear, Step, StepKind
from rules.gamebook import Gate, Link, Passage
from rules.refusal import Refusal

MAX_INSTRUCTIONS = 500
_TAGS = ("once", "victory")
_STRAY_AT = re.compile(rf"(?<=\s)@(?:{'|'.join(EXAMPLES)})\b")
_AMOUNTS = {"wound": StepKind.WOUND, "heal": StepKind.HEAL, "luck": StepKind.LUCK}
# What may stand around links on a line that is only a list of choices.
_DECORATION = " \t\xa0*-+>|•·/.,)0123456789"


@dataclass
class PassageBuilder:
    """A passage being read. It keeps line numbers for the check, which a `Passage` doesn't."""

    raw: RawPassage
    targets: Targets
    problems: Problems
    has_at_lines: bool  # Whether the book does. If not, "@zed" is just prose.
    prose: list[str] = field(default_factory=list)
    links: dict[Link, int] = field(default_factory=dict)
    first_visit: list[Step] = field(default_factory=list)
    marks: set[str] = field(default_factory=set)
    danger: Danger | None = None
    rewards: list[Gear] = field(default_factory=list)
    outcomes: dict[str, Link | None] = field(default_factory=dict)
    keywords: dict[str, int] = field(default_factory=dict)  # The first line of each, even if bad.
    instructions: int = 0

    def read(self, is_comment: hidden.CommentRule) -> Passage:
        text = hidden.without_hidden(self.raw, is_comment, self.problems)
        self._warn_of_code(text)
        for number, line in enumerate(text.rstrip().split("\n"), self.raw.line):
            if (at := AT_LINE.match(line)) and self._at_line(at[1].casefold(), at[2], number):
                continue
            self._warn_of_slips(line, number)
            if "[[" in line:
                self._line_with_links(line, number)
            else:
                self.prose.append(line.rstrip())
        self._check_danger()
        for tag in sorted(self.raw.tags - set(_TAGS)):
            if meant := get_close_matches(tag[:20], _TAGS, n=1, cutoff=0.8):
                message = f"The tag {quoted(tag)} does nothing. Did you mean {quoted(meant[0])}?"
                self.problems.warn(self.raw.name, self.raw.heading_line, message)
        return Passage(
            name=self.raw.name,
            prose="\n".join(self.prose).strip(),
            links=() if self.danger else tuple(self.links),
            first_visit=tuple(self.first_visit),
            marks=frozenset(self.marks),
            danger=self.danger,
            rewards=tuple(self.rewards),
            win=self.outcomes.get("win"),
            lose=self.outcomes.get("lose"),
            once="once" in self.raw.tags,
            victory="victory" in self.raw.tags,
        )

    def _warn_of_slips(self, line: str, number: int) -> None:
        if "@" in line and (stray := _STRAY_AT.search(line)):
            message = f"{quoted(stray[0])} is read as prose, since it doesn't begin its line."
            self.problems.warn(self.raw.name, number, message)
        if "]]" in line and "[[" not in line and ("->" in line or "|" in line):
            self.problems.warn(self.raw.name, number, "This link needs “[[” at its start.")

    def _line_with_links(self, line: str, number: int) -> None:
        shown, sentence = [], False
        for piece in pieces(line):
            if isinstance(piece, Link):
                self._count()
                self._offer(piece, number)
                shown.append(piece.label)
                continue
            shown.append(piece)
            sentence = sentence or bool(piece.strip(_DECORATION))
            if "[[" in piece:
                self.problems.warn(self.raw.name, number, "A “[[” is never closed on this line.")
        if sentence:
            self.prose.append("".join(shown).rstrip())

    def _at_line(self, keyword: str, words: str, number: int) -> bool:
        """Whether the line was meant as an instruction, and so is no part of the prose."""
        if keyword not in EXAMPLES:
            return self._unknown(keyword, number)
        self._count()
        self.keywords.setdefault(keyword, number)
        try:
            self._obey(keyword, tidy(words), number)
        except Refusal as advice:
            self._error(number, f"@{keyword} {advice} For example: {EXAMPLES[keyword]}")
        return True

    def _unknown(self, keyword: str, number: int) -> bool:
        meant = self.problems.guess(keyword, EXAMPLES)
        if not meant and not self.has_at_lines:
            return False
        self._count()
        if meant:
            self.keywords.setdefault(meant, number)
        advice = f"Did you mean @{meant}?" if meant else "If it is prose, begin it with \\@."
        self._error(number, f"{quoted('@' + keyword)} isn't an @ line. {advice}")
        return True

    def _obey(self, keyword: str, words: str, number: int) -> None:
        match keyword:
            case "combat" | "peril":
                if self.danger:
                    raise Refusal("is a second Danger, and a passage holds only one.")
                self.danger = at_lines.danger(words, combat=keyword == "combat")
            case "win" | "lose":
                if keyword in self.outcomes:
                    raise Refusal("is here twice.")
                link = at_lines.outcome(words)
                self.outcomes[keyword] = self.targets.resolve(link, self.raw.name, number)
            case "reward":
                self.rewards.append(at_lines.gear(words, self.problems))
            case "find":
                self.first_visit.append(
                    Step(StepKind.FIND, gear=at_lines.gear(words, self.problems))
                )
            case "wound" | "heal" | "luck":
                self.first_visit.append(Step(_AMOUNTS[keyword], at_lines.amount(words)))
            case "mark":
                self.marks.add(at_lines.key(at_lines.name(words)))
            case _:
                self._offer(at_lines.gated(words, Gate(keyword)), number)

    def _offer(self, link: Link, number: int) -> None:
        if resolved := self.targets.resolve(link, self.raw.name, number):
            self.links.setdefault(resolved, number)

    def _check_danger(self) -> None:
        # Going by keywords, a slip in one line isn't reported again as that line's absence.
        line = self.keywords.get("combat") or self.keywords.get("peril")
        if line is None:
            for keyword in ("win", "lose", "reward"):
                if keyword in self.keywords:
                    self._error(self.keywords[keyword], f"@{keyword} needs a @combat or a @peril.")
            return
        if missing := [
            f"@{keyword}" for keyword in ("win", "lose") if keyword not in self.keywords
        ]:
            self._error(line, f"This Danger has no {' and no '.join(missing)} outcome.")
        for link, number in self.links.items():
            self._error(
                number, f"A Danger leads on only by @win and @lose, not by {quoted(link.label)}."
            )

    def _warn_of_code(self, text: str) -> None:
        name, first = self.raw.name, self.raw.line
        if found := markup.first_macro(text):
            message = f"Macros such as {quoted(found[0])} aren't run. Use @ lines."
        elif found := markup.first_tag(text):
            message = f"HTML such as {quoted(found[0] + '>')} is shown as written. Use Markdown."
        else:
            return
        self.problems.warn(name, first + text.count("\n", 0, found.start()), message)

    def _count(self) -> None:
        self.instructions += 1
        if self.instructions > MAX_INSTRUCTIONS:
            limit = f"more than {MAX_INSTRUCTIONS} links and @ lines, which is the limit"
            raise Refusal(f"Passage {quoted(self.raw.name)} has {limit}.")

    def _error(self, number: int, message: str) -> None:
        self.problems.error(self.raw.name, number, message)
