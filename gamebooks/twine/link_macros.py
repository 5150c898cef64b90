"""The story formats' own ways to link, spelt again as `[[links]]`. Nothing is run.

Only a plain target can be followed. A macro that works one out is left as it was written.
"""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from html import unescape

from gamebooks.twine.links import links_in
from gamebooks.twine.story import tidy
from rules.gamebook import Link

CONTINUE = "Continue"

# Every repeat is bounded and possessive, so that no file takes quadratic time.
_STRING = r"""(?:"(?:[^"\\]|\\.){0,500}+"|'(?:[^'\\]|\\.){0,500}+')"""
_INNER_CALL = rf"""\((?:{_STRING}|[^()"']){{0,200}}+\)"""
_HARLOWE_ARGUMENT = rf"""(?:{_STRING}|{_INNER_CALL}|[^(),"']){{1,200}}+"""
_HARLOWE = re.compile(
    rf"""
    \((?P<name>[A-Za-z][\w-]{{0,30}}+):(?P<arguments>(?:{_HARLOWE_ARGUMENT},?){{0,3}}+)\)
    (?P<hook>(?:\ ?\+\ ?{_INNER_CALL}){{0,5}}+\ ?\[)?
    | \[ | \]
    """,
    re.VERBOSE,
)
_SUGARCUBE_ARGUMENT = (
    rf"""{_STRING}|\[\[[^\n<>\[]{{0,500}}?\]\]|\[\[.{{0,200}}?\]\]|[^\s"'<>\[]++"""
)
_SUGARCUBE = re.compile(
    rf"""
    <<(?P<end>/|end)?
    (?P<name>link(?:append|prepend|replace)?|button|click|goto|choice|actions)
    (?P<arguments>(?:\s{{1,80}}+(?:{_SUGARCUBE_ARGUMENT})){{0,30}}+)\s{{0,80}}+>>
    """,
    re.VERBOSE,
)
# These have a label and a target, and hold nothing else.
_SIMPLE_LINKS = [
    re.compile(pattern)
    for pattern in (
        r"""<(a|button)\ [^<>]{0,200}?data-passage=(["'])(?P<target>[^<>$`]{1,200}?)\2"""
        r"""[^<>]{0,200}+>(?P<label>[^<]{0,500}+)</\1>""",
        r"\[img\[(?:(?P<label>[^\[\]|]{0,200}+)\|)?[^\[\]]{1,500}+\]\[(?P<target>[^\[\]$]{1,200}+)\]\]",
        r"""\{link to: ?(["'])(?P<target>[^{}]{1,200}?)\1"""
        r"""(?:, ?label: ?(["'])(?P<label>[^{}]{0,200}?)\3)?\}""",
    )
]
_INCLUDE = re.compile(
    rf"\(display: ?({_STRING}) ?\)|<<(?:include|display) ({_SUGARCUBE_ARGUMENT}) ?>>"
)
# Harlowe's names, in which it ignores case, dashes and underscores.
_HARLOWE_LINKS = {"linkgoto", "linkrevealgoto", "clickgoto", "mouseovergoto", "mouseoutgoto"}
_HARLOWE_LABELS = {"link", "linkreplace", "linkreveal", "linkrepeat", "linkrerun", "click"}
_HARLOWE_JUMPS = {"goto", "redirect"}

TextRange = tuple[int, int]
# A macro, or its end, and the links to put in its place. One with no label is a bare jump.
Edit = tuple[TextRange, list[Link]]


@dataclass
class _Opened:
    """A link macro whose end is still to come, and the jumps that it holds."""

    span: TextRange
    label: str
    links: list[Link] = field(default_factory=list)  # Where it leads by itself.
    jumps: list[tuple[TextRange, str]] = field(default_factory=list)

    def close(self, end: TextRange) -> Iterator[Edit]:
        if self.links or self.jumps:
            yield self.span, self.links
            yield end, []
        forks = len({target for _, target in self.jumps} | {k.target for k in self.links}) > 1
        for span, target in self.jumps:
            label = f"{self.label} ({target})" if forks and self.label else self.label
            yield span, [Link(label, target)]


def as_links(text: str) -> str:
    """The text with each link macro as a link, and every line where it was."""
    for pattern in _SIMPLE_LINKS:
        text = _edited(text, [(found.span(), [_simple(found)]) for found in pattern.finditer(text)])
    text = _edited(text, list(_sugarcube(text)))
    return _edited(text, list(_harlowe(text)))


def includes_as_links(text: str, leading_on: Container[str]) -> str:
    """For a passage with no way on but those of a passage that it includes."""
    included = ((found, _target(found[1] or found[2])) for found in _INCLUDE.finditer(text))
    return _edited(text, [(at.span(), [Link("", to)]) for at, to in included if to in leading_on])


def _harlowe(text: str) -> Iterator[Edit]:
    hooks: list[_Opened | None] = []
    labels: list[_Opened] = []
    for found in _HARLOWE.finditer(text):
        if found[0] == "]":
            if hooks and hooks.pop():
                yield from labels.pop().close(found.span())
            continue
        name = re.sub("[-_]", "", found["name"] or "").lower()
        arguments = re.findall(_HARLOWE_ARGUMENT, (found["arguments"] or "").strip())
        first, last = (_string(arguments[0]), _string(arguments[-1])) if arguments else ("", "")
        call = found.start(), found.end("arguments") + 1
        opened = None
        if name in _HARLOWE_JUMPS and last and labels:
            labels[-1].jumps.append((call, last))
        elif name in _HARLOWE_JUMPS and last:
            yield call, [Link("", last)]
        elif name == "linkrevealgoto" and last and found["hook"]:
            opened = _Opened(found.span(), first, [Link(first or last, last)])
        elif name in _HARLOWE_LINKS and last:
            yield call, [Link(first or last, last)]
        elif name in _HARLOWE_LABELS and found["hook"]:
            opened = _Opened(found.span(), first)
        if opened:
            labels.append(opened)
        if found[0].endswith("["):
            hooks.append(opened)
    for unclosed in labels:
        yield from unclosed.close((len(text), len(text)))


def _sugarcube(text: str) -> Iterator[Edit]:
    labels: list[_Opened] = []
    for found in _SUGARCUBE.finditer(text):
        name, span = found["name"], found.span()
        arguments = re.findall(_SUGARCUBE_ARGUMENT, found["arguments"])
        first, second = [*arguments, "", ""][:2]
        if found["end"]:
            yield from labels.pop().close(span) if labels else ()
        elif name == "goto":
            if (target := _target(first)) and labels:
                labels[-1].jumps.append((span, target))
            elif target:
                yield span, [Link("", target)]
        elif name in ("choice", "actions"):
            choices = arguments if name == "actions" else [first]
            links = [link for each in choices for link in _bracketed(each) or _to(each, each)]
            if links:
                labelled = name == "choice" and _string(second)
                yield span, (_to(first, second) if labelled else links)
        else:
            # The second argument of <<linkreplace>> and its like is no passage.
            takes_target = name in ("link", "button", "click")
            links = _bracketed(first) or (_to(second, first) if takes_target else [])
            labels.append(_Opened(span, links[0].label if links else _string(first), links))
    for unclosed in labels:
        yield from unclosed.close((len(text), len(text)))


def _simple(found: re.Match[str]) -> Link:
    target = tidy(unescape(found["target"]))
    return Link(tidy(found["label"] or "") or target, target)


def _string(argument: str) -> str:
    """The words of a quoted argument, or "" for any other."""
    argument = argument.strip()
    quoted = re.fullmatch(_STRING, argument)
    return tidy(re.sub(r"\\(.)", r"\1", argument[1:-1])) if quoted else ""


def _bracketed(argument: str) -> list[Link]:
    """One with a setter is left as written, for the check to warn of."""
    return links_in(argument) if argument.startswith("[[") and "][" not in argument else []


def _target(argument: str) -> str:
    """SugarCube names a passage in quotes, in brackets or by a bare word."""
    if links := _bracketed(argument):
        return links[0].target
    return argument if re.fullmatch(r"[^\W_][\w-]*+", argument) else _string(argument)


def _to(target: str, label: str) -> list[Link]:
    name = _target(target)
    return [Link(_string(label) or name, name)] if name else []


def _edited(text: str, edits: list[Edit]) -> str:
    if not edits:
        return text
    # A jump has no words of its own. Among other ways on, it needs its target's.
    alone = sum(len(links) for _, links in edits) == 1
    parts: list[str | Link] = []
    at = 0
    for (start, end), links in sorted(edits, key=lambda edit: edit[0]):
        parts += [text[at:start], *links, "\n" * text.count("\n", start, end)]
        at = end
    parts.append(text[at:])
    alone = alone and not any("[[" in part for part in parts if isinstance(part, str))
    return "".join(part if isinstance(part, str) else _spelt(part, alone) for part in parts)


def _spelt(link: Link, alone: bool) -> str:
    label = link.label or (CONTINUE if alone else link.target)
    # The spaces keep a label's or a name's own brackets apart from the link's.
    inside = re.sub(r"(?<=[\[\]])(?=[\[\]])", " ", f"{label} -> {link.target}")
    return f"[[ {inside} ]]"
