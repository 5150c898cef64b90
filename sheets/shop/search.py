"""Forgiving a slip in the search box over some shelves. The page itself does the filtering."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.http import QueryDict

from campaigns.web import Page
from rules.slips import Vocabulary

LONGEST_SEARCH = 100


def search_meant(
    query: QueryDict, shelves: Iterable[tuple[str, Iterable[Mapping[str, Any]]]]
) -> Page:
    """Give only the shelves that the asker may see, since the answer is made of their words."""
    vocabulary = Vocabulary(line["words"] for _, lines in shelves for line in lines)
    meant = vocabulary.corrected(query.get("q", "")[:LONGEST_SEARCH])
    return Page("shop/meant.html", {"meant": meant})
