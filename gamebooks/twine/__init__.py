"""Reading Twine stories as gamebooks. Plain Python: nothing here knows Django."""

from gamebooks.twine.problems import Problem
from gamebooks.twine.prose import render
from gamebooks.twine.reading import READER, ParsedStory, Report, read, report, unreadable_report
from gamebooks.twine.source import read_upload
from gamebooks.twine.story import MAX_BYTES, MAX_PASSAGES, SeveralStories

__all__ = [
    "MAX_BYTES",
    "MAX_PASSAGES",
    "READER",
    "ParsedStory",
    "Problem",
    "Report",
    "SeveralStories",
    "read",
    "read_upload",
    "render",
    "report",
    "unreadable_report",
]
