"""Someone at a table, using it over HTTP as their browser would."""

from html import unescape
from html.parser import HTMLParser

from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags

from campaigns.log.lines import plain
from campaigns.models import Entry


def text(response):
    return " ".join(unescape(strip_tags(response.text.replace("</p>", " "))).split())


class FormReader(HTMLParser):
    """What a browser would send for the fields of a page, left as they are."""

    def __init__(self, html):
        super().__init__()
        self.data, self._open = {}, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, kind = attrs.get("name"), attrs.get("type")
        if tag == "input" and name and kind not in ("checkbox", "radio", "submit"):
            self.data.setdefault(name, []).append(attrs.get("value") or "")
        elif tag == "input" and "checked" in attrs:
            self.data.setdefault(name, []).append(attrs.get("value", "on"))
        elif tag in ("select", "textarea"):
            self._open = (tag, name)
        elif (
            tag == "option"
            and self._open
            and ("selected" in attrs or self._open[1] not in self.data)
        ):
            self.data[self._open[1]] = [attrs.get("value") or ""]

    def handle_data(self, data):
        if self._open and self._open[0] == "textarea":
            self.data[self._open[1]] = [data.removeprefix("\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._open = None


def fields(response):
    return FormReader(response.text).data


class Seat:
    def __init__(self, member):
        self.member = member
        self.campaign = member.campaign
        self.client = Client()
        self.client.force_login(member.user, "campaigns.signed_in.Backend")
        self.page = self.url("table")
        # By address: pages that are kept up to date by patches.
        self.left_open = {}

    def url(self, route, *args):
        return reverse(route, args=[self.campaign.pk, *(getattr(a, "pk", a) for a in args)])

    def get(self, route, *args, **query):
        return self.client.get(self.url(route, *args), query, follow=True)

    def read(self, route, *args, **query):
        return text(self.get(route, *args, **query))

    def post(self, route, /, *args, **data):
        headers = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{self.page}"}
        return self.client.post(self.url(route, *args), data, headers=headers)

    def tap(self, route, /, *args, **data):
        response = self.post(route, *args, **data)
        assert response.status_code == 200, text(response)
        return response

    def refused(self, route, /, *args, status=422, **data):
        """The message, once it is certain that nothing was logged."""
        before = Entry.objects.count()
        response = self.post(route, *args, **data)
        assert response.status_code == status, text(response)
        assert Entry.objects.count() == before
        return text(response)

    def edit(self, route, /, *args, **changes):
        return self.tap(route, *args, **fields(self.get(route, *args)) | changes)

    def roll(self, faces, route, /, *args, **data):
        """Tap with real dice, answering each prompt from `faces`, all of which must be used."""
        faces = list(faces)
        response = self.post(route, *args, dice="mine", **data)
        while response.status_code == 202:
            answers = {
                name: [faces.pop(0) for _ in values]
                if values[0] == "" and name.startswith("face:")
                else values
                for name, values in fields(response).items()
            }
            response = self.post(route, *args, **answers)
        assert response.status_code == 200, text(response)
        assert not faces
        return response

    @property
    def last(self):
        return Entry.objects.filter(campaign=self.campaign).latest("pk")

    @property
    def said(self):
        """The latest entry, as this person may read it."""
        lines = self.last.lines if self.member.is_gm else self.last.player_lines
        return " ".join(map(plain, lines or []))

    def undo(self, entry=None, **data):
        return self.tap("undo", entry or self.last, **data)
