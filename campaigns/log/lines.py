"""What the log says. A line is a list of spans, so users' text is never mixed with markup."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from html import escape

from django.utils.safestring import SafeString

from rules.dice import Rolled

# As stored: [style, text], and for a name the row it names.
Line = list[list[str]]
UNSEEN = "Something"
# Such as "5 damage", "12 of 19", "5 [14]" and "6 × Torches".
_FIGURE = re.compile(
    r"\d[\d,]{0,9} (?:(?:damage|HP|XP|[cesgp]p)\b|of \d{1,6}|\[\d\d?\]|× \w{1,15})"
)


@dataclass(frozen=True)
class Span:
    text: str
    style: str = ""
    ref: str = ""
    # What players read instead, if it differs.
    public: str | None = None


Part = str | Span | Iterable["Part"]


def name(text: str, ref: str, *, hidden: bool = False) -> Span:
    return Span(text, "name", ref, UNSEEN if hidden else None)


def harm(text: str) -> Span:
    return Span(text, "harm")


def good(text: str) -> Span:
    return Span(text, "good")


def strong(text: str) -> Span:
    return Span(text, "strong")


def die(face: int, *, lit: bool = False) -> Span:
    return Span(str(face), "die lit" if lit else "die")


def faces(rolled: Rolled) -> list[Span]:
    return [Span(str(f.value), "die" if f.counts else "die dropped") for f in rolled.faces]


def signed(bonus: int) -> str:
    return f"{bonus:+}" if bonus else ""


def gm_only(*parts: Part, when: bool = True) -> list[Span]:
    return [replace(span, public="") if when else span for span in spans(parts)]


def spans(part: Part) -> list[Span]:
    if isinstance(part, str):
        return [Span(part)] if part else []
    return [part] if isinstance(part, Span) else [span for p in part for span in spans(p)]


def for_gm(line: Iterable[Span]) -> Line:
    return [[s.style, s.text, s.ref] if s.ref else [s.style, s.text] for s in line]


def for_players(line: Iterable[Span]) -> Line:
    return for_gm(
        span if span.public is None else Span(span.public, span.style)
        for span in line
        if span.public != ""
    )


def blank_hidden_names(line: Line, hidden: Collection[str]) -> Line:
    """Blank the names of rows that have been hidden since the line was written."""
    return [["name", UNSEEN] if span[2:] and span[2] in hidden else span for span in line]


def plain(line: Line) -> str:
    return "".join(f"[{span[1]}]" if span[0].startswith("die") else span[1] for span in line)


def html(line: Line) -> SafeString:
    return SafeString("".join(_span_html(style, text) for style, text, *_ in line))


def _span_html(style: str, text: str) -> str:
    drawn = escape(text)
    if style != "name":
        drawn = _FIGURE.sub(r'<span class="unbroken">\g<0></span>', drawn)
    return f'<span class="{escape(style)}">{drawn}</span>' if style else drawn


def comes_to(*, raised: bool) -> str:
    """What joins a sum to its result. One that was `raised` to a floor isn't equal to it."""
    return ", raised to the minimum of " if raised else " = "
