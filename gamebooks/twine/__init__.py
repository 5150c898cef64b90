"""Reading Twine stories as gamebooks. Plain Python: nothing here knows Django."""

from gamebooks.twine.problems import Problem
from gamebooks.twine.prose import render
from gamebooks.twine.reading import READER, Reading, Report, read, report, unread
from gamebooks.twine.source import read_upload
from gamebooks.twine.story import MAX_BYTES, MAX_PASSAGES, SeveralStories

__all__ = [
    "MAX_BYTES",
    "MAX_PASSAGES",
    "READER",
    "Problem",
    "Reading",
    "Report",
    "SeveralStories",
    "read",
    "read_upload",
    "render",
    "report",
    "unread",
]
