"""Everything that can be shown: each route in the table, and whatever the sample leads to."""

import re
from collections import Counter
from dataclasses import dataclass
from html import unescape

from django.urls import resolve

LEADS = re.compile(r'<a [^>]*href="(/[^"#]*)|hx-get="(/[^"]*)')
SHAPES = re.compile(r'<(\w+)[^>]*? class="([^"]*)"')
OVERLAYS = re.compile(r'<dialog id="(dice-box)"|id="([\w-]+)"[^>]* popover[ >]')
# Enough of the sample's sheets to meet every class.
VISITS = {"sheet": 5, "magic": 5}


@dataclass(frozen=True)
class Screen:
    name: str
    page: str
    # HTML to open in the page's dialog, or the selector of one of its own overlays.
    part: str = ""


class Gallery:
    """Keeps a screen if its route is new, or if it has a kind of element that none has had."""

    def __init__(self):
        self.screens, self.seen, self.shell = [], set(), ""
        self.answered = set()

    def add(self, name, html):
        whole = "<html" in html
        if whole and 'id="dialog"' in html and not self.shell:
            self.shell = re.sub(r"<main.*</main>", "", html, flags=re.S)
        new = {name, *SHAPES.findall(html)} - self.seen
        if new:
            page, part = (html, "") if whole else (self.shell, html)
            self.screens.append(Screen(name, page, part))
        self.seen |= new
        for overlay in {f"#{''.join(ids)}" for ids in OVERLAYS.findall(html)} - self.seen:
            self.screens.append(Screen(overlay, html, overlay))
            self.seen.add(overlay)

    def get(self, client, url, data=None):
        response = client.get(url, data, follow=True)
        if response.status_code == 200:
            self.answered.add(resolve(url.partition("?")[0]).url_name)
        if response.status_code != 200 or "html" not in response.get("Content-Type", ""):
            return ""
        self.add(route_of(response.request["PATH_INFO"]), response.text)
        return response.text

    def crawl(self, client, url, within="/"):
        urls, visits = [url], Counter()
        for each in urls:
            visits[route := route_of(each)] += 1
            if visits[route] <= VISITS.get(route, 1):
                leads = (unescape("".join(lead)) for lead in LEADS.findall(self.get(client, each)))
                urls += [
                    lead
                    for lead in dict.fromkeys(leads)
                    if lead.startswith(within) and lead not in urls
                ]


def route_of(url):
    match = resolve(url.partition("?")[0])
    return " ".join(filter(None, [match.view_name, match.kwargs.get("part")]))
