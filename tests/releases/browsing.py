"""Opening a campaign's pages by following their links."""

import re
from collections import Counter

from django.urls import resolve

LINK = re.compile(r'<a [^>]*?href="(/c/\d+/[^"?#]*)"')


def browse(read, start, *, of_each_route):
    """`read` gives the page at an address, or fails. Returns the routes that were opened."""
    opened, waiting = Counter(), [start]
    for address in waiting:
        route = resolve(address).url_name
        if opened[route] < of_each_route:
            opened[route] += 1
            links = dict.fromkeys(LINK.findall(read(address)))
            waiting += [link for link in links if link not in waiting]
    return set(opened)
