"""Holding what pages share against the database itself."""

import re
from collections import OrderedDict, defaultdict
from contextlib import contextmanager
from dataclasses import replace
from difflib import unified_diff
from unittest.mock import patch

from campaigns.log import recent
from campaigns.models import Campaign
from campaigns.snapshot import shared
from tests.open_page import OpenPage

# A barbarian's forms get a new key each time that they are drawn, and so a new digest.
RANDOM = re.compile(r'(?<=name="key" value=")\w+|(?<=data-region=")[\w-]+')


def pages_see(campaign):
    """The campaign as a page would get it now."""
    return shared.for_pages(Campaign.everything.get(pk=campaign.pk))


def columns(row):
    """Spelled out, since 1 == True, and a list read back from JSON may have been a tuple."""
    values = {field.attname: getattr(row, field.attname) for field in row._meta.fields}
    return {name: (value, type(value)) for name, value in values.items()}


def check_snapshot(campaign):
    """Every row that it holds, and every answer, is what the ORM gives."""
    held = pages_see(campaign)
    snapshot = held.snapshot
    assert held.house == Campaign.everything.get(pk=campaign.pk).house
    assert snapshot.log == recent.newest(campaign.pk)
    for model, indexes in snapshot._indexes.items():
        stored = model.everything.filter(campaign=campaign.pk).in_bulk()
        for pk, row in snapshot._rows[model].items():
            assert columns(row) == columns(stored[pk])
        for names, index in indexes.items():
            matching = defaultdict(set)
            for pk, row in stored.items():
                matching[tuple(getattr(row, name) for name in names)].add(pk)
            assert index == {key: matching[key] for key in index}, (model, names)


def check_page(seat, route, *args):
    """Patched since it was last checked, it is what a worker that had just started would draw."""
    url = seat.url(route, *args)
    page = seat.left_open.setdefault(url, OpenPage())
    page.take(seat.client.get(url, headers=page.headers, follow=True).text)
    with another_worker():
        check_is_current(page, seat, url)


def check_is_current(page, seat, url):
    fresh = seat.client.get(url, headers={"HX-Request": "true"}, follow=True)
    lines = [RANDOM.sub("", each.html()).splitlines() for each in (page, OpenPage(fresh.text))]
    assert lines[0] == lines[1], "\n".join(unified_diff(*lines, "patched", "fresh"))
    return fresh


def another_worker():
    return patch.object(shared, "_tables", OrderedDict())


@contextmanager
def put_back_afterwards():
    """So that trying something and rolling it back doesn't cost a game its snapshot."""
    copies = OrderedDict((pk, replace(table)) for pk, table in shared._tables.items())
    with patch.object(shared, "_tables", copies):
        yield
