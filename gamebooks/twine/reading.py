"""From an upload to a `Book`, with everything its author should know."""

from dataclasses import dataclass
from typing import TypedDict

from gamebooks.twine import hidden
from gamebooks.twine.at_lines import KNOWN_AT_LINE
from gamebooks.twine.links import Targets
from gamebooks.twine.passages import PassageBuilder
from gamebooks.twine.problems import Problem, Problems, in_order
from gamebooks.twine.routes import check_routes
from gamebooks.twine.source import WANTED, clean_text, read_upload
from gamebooks.twine.story import RawPassage, Story, quoted, refuse_too_many, tidy
from gamebooks.twine.story_formats import as_plain_twine
from gamebooks.twine.twee import HEADER, read_twee
from gamebooks.twine.twine_html import STORY_TAG, read_html
from rules.gamebook import Book
from rules.gamebook.solver import TooManyStates, solve
from rules.refusal import Refusal

# A stored story is always read by the version that first read it, so no game changes under way.
# Version 1 knows nothing of story formats. Raise it if a story could come to play otherwise.
READER = 2
NO_WIN_CHANCE = "The chance of victory isn't given."

_ABOUT_THE_STORY = {"StoryTitle", "StoryData", "StoryAuthor"}


@dataclass(frozen=True)
class ParsedStory:
    """With errors the book is still safe to play, but lacks each line that was at fault."""

    book: Book
    errors: tuple[Problem, ...]
    warnings: tuple[Problem, ...]
    ifid: str


class Report(TypedDict):
    title: str
    passages: int
    errors: list[str]
    warnings: list[str]
    win_chance: float | None


def read(text: str, story: int | None = None, reader: int = READER) -> ParsedStory:
    """Read and check Twee 3 or Twine 2 HTML, uploaded or pasted.

    Raises `Refusal` for what is no story or is over a limit, and `SeveralStories` for an archive
    unless `story` picks one.
    """
    problems = Problems()
    parsed = _parse(clean_text(text), story, problems)
    is_comment: hidden.CommentRule = hidden.always
    if reader > 1:
        parsed = as_plain_twine(parsed, problems)
        is_comment = hidden.comment_rule(parsed.format)
    scenes = _scenes(parsed, problems)
    targets = Targets(scenes, problems)
    has_at_lines = any(KNOWN_AT_LINE.search(raw.text) for raw in scenes.values())
    drafts = {
        name: PassageBuilder(raw, targets, problems, has_at_lines) for name, raw in scenes.items()
    }
    book = Book(
        title=parsed.title or _first_line(parsed, "StoryTitle") or "Untitled",
        author=_first_line(parsed, "StoryAuthor"),
        start=_start(parsed, scenes, targets, problems),
        passages={name: draft.read(is_comment) for name, draft in drafts.items()},
    )
    check_routes(book, drafts, problems)
    return ParsedStory(book, in_order(problems.errors), in_order(problems.warnings), parsed.ifid)


def report(upload: bytes, story: int | None = None) -> Report:
    """What `check_gamebook --json` prints. Never raises: a refusal is its one error."""
    try:
        file = read_upload(upload)
        reading = read(file.text, story)
    except Refusal as refusal:
        return unreadable_report(str(refusal))
    warnings, win_chance = [str(warning) for warning in reading.warnings], None
    if file.warning:
        warnings.insert(0, file.warning)
    if reading.errors:
        warnings.append(f"{NO_WIN_CHANCE} Mend the errors first, since they change the odds.")
    else:
        try:
            win_chance = solve(reading.book).win_chance
        except TooManyStates as too_many:
            warnings.append(f"{NO_WIN_CHANCE} {too_many}")
    return Report(
        title=reading.book.title,
        passages=len(reading.book.passages),
        errors=[str(error) for error in reading.errors],
        warnings=warnings,
        win_chance=win_chance,
    )


def unreadable_report(reason: str) -> Report:
    """The report on a file that couldn't be read."""
    no_chance = "There is no chance of victory to give, since the file wasn't read."
    return Report(title="", passages=0, errors=[reason], warnings=[no_chance], win_chance=None)


def _parse(text: str, story: int | None, problems: Problems) -> Story:
    # A page's CSS can have lines that begin "::", and a Twee passage can quote Twine's tags.
    page, header = text.lstrip().startswith("<"), HEADER.search(text)
    if STORY_TAG.search(text) and (page or not header):
        return read_html(text, story)
    if page and 'tiddler="' in text:
        raise Refusal("This story was made with Twine 1. Export it as Twee source, and use that.")
    if page and (not header or "</html>" in text[-100:].lower()):
        return read_html(text, story)
    if not header:
        raise Refusal(f"This isn't a Twine story: no line begins with “::”. {WANTED}")
    return read_twee(text, problems)


def _scenes(story: Story, problems: Problems) -> dict[str, RawPassage]:
    scenes: dict[str, RawPassage] = {}
    for raw in story.passages:
        if raw.name in _ABOUT_THE_STORY or raw.is_code:
            continue
        if not raw.name:
            problems.error("", raw.heading_line, "This passage has no name.")
        elif raw.name in scenes:
            problems.error(raw.name, raw.heading_line, "An earlier passage has the same name.")
        else:
            scenes[raw.name] = raw
    if not scenes:
        raise Refusal("This story has no passages to play.")
    refuse_too_many(len(scenes))
    return scenes


def _start(
    story: Story, scenes: dict[str, RawPassage], targets: Targets, problems: Problems
) -> str:
    wanted = story.start or "Start"
    if wanted in scenes:
        return wanted
    start = targets.find(wanted) or targets.find("Start") or next(iter(scenes))
    message = f"No passage is called {quoted(wanted)}, so the story starts here."
    problems.warn(start, scenes[start].heading_line, message)
    return start


def _first_line(story: Story, name: str) -> str:
    text = next((raw.text for raw in story.passages if raw.name == name), "")
    return tidy(text.strip().partition("\n")[0])
