"""The log as Markdown, oldest first, as one person may read it."""

import re
from collections.abc import Iterator

from campaigns.log import lines, nights
from campaigns.log.history import History, undone_since
from campaigns.models import Entry, Member
from rules.time import time_of_day

# Anywhere in a line, and then whatever would start a list or a rule at its beginning.
MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$]|(?<=\w):(?=//)|^[-+=]")
NUMBERED = re.compile(r"^(\d+)([.)])")


def escape(text: str) -> str:
    """On one line, and read by Markdown as nothing but text."""
    return NUMBERED.sub(r"\1\\\2", MARKUP.sub(r"\\\g<0>", " ".join(text.split())))


def log(me: Member) -> str:
    return "\n".join(_log(me)) + "\n"


def _log(me: Member) -> Iterator[str]:
    history, undone = History(me), undone_since(me.campaign_id, 0)
    entries = Entry.objects.filter(campaign=me.campaign_id).defer("changes", "used", "dice")
    yield f"# {escape(me.campaign.name)}"
    heading, night, all_nights = "", None, nights.of(me)
    for entry in entries.order_by("pk").iterator():
        told = [
            lines.blank_hidden_names(line, history.hidden)
            for line in getattr(entry, history.column) or ()
        ]
        if not told:
            continue
        if (this_night := nights.holding(all_nights, entry.pk)) != night and this_night:
            heading, night = "", this_night
            yield f"\n# {night.title}"
        when = time_of_day(entry.clock) + (f", round {entry.round}" if entry.round else "")
        if when != heading:
            heading = when
            yield f"\n## {heading}\n"
        notes = [entry.by]
        if not entry.player_lines:
            notes.append("secret")
        if entry.pk in undone:
            notes.append("undone")
        said = "  \n  ".join(escape(lines.plain(line)) for line in told)
        yield f"- {said} *({escape(', '.join(filter(None, notes)))})*"
