"""From a story written for Twee2, Harlowe, SugarCube and the like to one in plain Twine."""

import re
from dataclasses import replace

from gamebooks.twine import link_macros, markup
from gamebooks.twine.at_lines import INSTRUCTION
from gamebooks.twine.links import links_in, loose
from gamebooks.twine.problems import Problems
from gamebooks.twine.story import RawPassage, Story, tidy

# Twee2 ends a header with the passage's place on the map, as in `<100,200>`.
_POSITION = re.compile(r"<(?: ?-?[\d.]{1,20} ?,){1,3} ?-?[\d.]{1,20} ?>$")
_SPECIAL_NAMES = {
    *("StoryBanner", "StoryCaption", "StoryDisplayTitle", "StoryIncludes", "StoryInit"),
    *("StoryInterface", "StoryMenu", "StorySettings", "StoryShare", "StorySubtitle"),
    *("PassageDone", "PassageFooter", "PassageHeader", "PassageReady"),
    *("MenuOptions", "MenuShare", "MenuStory", "StoryScript", "StoryStylesheet"),
}
_SPECIAL_TAGS = {
    *("twee2", "annotation", "init", "widget", "startup", "header", "footer"),
    *("debug-startup", "debug-header", "debug-footer"),
    *("twine.private", "twine.image", "twine.audio", "twine.video", "twine.vtt"),
}
_TWEE2_SETTING = re.compile(r"""story_(start_name|format|ifid)[ \t]*+=[ \t]*+(["'])(.{1,200}?)\2""")


def as_plain_twine(story: Story, problems: Problems) -> Story:
    story = _with_twee2_settings(story)
    passages = [
        raw if raw.is_code else replace(raw, text=link_macros.as_links(raw.text))
        for raw in story.passages
    ]
    targets = {loose(story.start)}.union(*map(_targets, passages))
    passages = _following_includes([_without_position(raw, targets) for raw in passages])
    played = _led_to(passages, story.start)
    scenes = []
    for raw in passages:
        if not _is_special(raw) or loose(raw.name) in played:
            scenes.append(raw)
        else:
            _warn_of_what_is_lost(raw, problems)
    return replace(story, passages=tuple(scenes))


def _with_twee2_settings(story: Story) -> Story:
    ruby = "\n".join(raw.text for raw in story.passages if "twee2" in raw.tags)
    settings = {name: tidy(value) for name, _, value in _TWEE2_SETTING.findall(ruby)}
    return replace(
        story,
        start=story.start or settings.get("start_name", ""),
        format=story.format or settings.get("format", ""),
        ifid=story.ifid or settings.get("ifid", ""),
    )


def _targets(raw: RawPassage) -> set[str]:
    return set() if raw.is_code else {loose(link.target) for link in links_in(raw.text)}


def _without_position(raw: RawPassage, targets: set[str]) -> RawPassage:
    """If links spell it, it is part of the name after all: a square of a maze, say."""
    if loose(raw.name) in targets:
        return raw
    return replace(raw, name=_POSITION.sub("", raw.name).rstrip())


def _following_includes(passages: list[RawPassage]) -> list[RawPassage]:
    """A passage that gets all its links by including another would seem to be an ending."""
    leading_on = {raw.name for raw in passages if "[[" in raw.text and not raw.is_code}
    leading_on -= {raw.name for raw in passages if _is_special(raw)}
    return [
        raw
        if "[[" in raw.text or "victory" in raw.tags
        else replace(raw, text=link_macros.includes_as_links(raw.text, leading_on))
        for raw in passages
    ]


def _is_special(raw: RawPassage) -> bool:
    """Whether a story format would use it for set-up, or show it around the scenes."""
    return raw.name in _SPECIAL_NAMES or bool(raw.tags & _SPECIAL_TAGS) or _names_files(raw)


def _names_files(raw: RawPassage) -> bool:
    return raw.name == "StoryIncludes" or raw.name.startswith("@include ")


def _led_to(passages: list[RawPassage], start: str) -> set[str]:
    """The start, and where the scenes lead. A special passage among these is a scene too."""
    special = {loose(raw.name): raw for raw in passages if _is_special(raw)}
    found = {loose(start or "Start")}
    found.update(*(_targets(raw) for raw in passages if not _is_special(raw)))
    waiting = list(found & special.keys())
    while waiting:
        fresh = _targets(special[waiting.pop()]) - found
        found |= fresh
        waiting += [name for name in fresh if name in special]
    return found


def _warn_of_what_is_lost(raw: RawPassage, problems: Problems) -> None:
    if _names_files(raw):
        message = "Other files aren't read. Put their passages in this one."
    elif "twee2" not in raw.tags and (INSTRUCTION.search(raw.text) or markup.first_macro(raw.text)):
        message = "This special passage isn't a scene, so its links, @ lines and macros do nothing."
    else:
        return
    problems.warn(raw.name, raw.heading_line, message)
