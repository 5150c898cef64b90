"""What a page offers to press, and what a browser would then send."""

import json
from dataclasses import dataclass, field
from functools import cache
from html.parser import HTMLParser
from urllib.parse import urlsplit

from django.urls import resolve


@dataclass
class Box:
    """An input, a select or a textarea."""

    name: str
    kind: str
    value: str = ""
    checked: bool = False
    options: list = field(default_factory=list)
    sides: int = 0


@dataclass
class Control:
    method: str
    url: str
    boxes: list
    sends: dict

    @property
    def route(self):
        return _route_of(urlsplit(self.url).path)


@cache
def _route_of(path):
    return resolve(path).url_name


class _Reader(HTMLParser):
    def __init__(self, asked_by):
        super().__init__()
        self.controls, self.boxes, self.posts_to = [], {}, {}
        self.asked_by = asked_by
        self.form = self.open_box = None

    def boxes_of(self, form):
        return self.boxes.setdefault(form, [])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if "disabled" in attrs:
            return
        if tag == "form":
            self.form = attrs.get("id") or len(self.posts_to)
            self.posts_to[self.form] = attrs.get("hx-post")
            if "submit" in attrs.get("hx-trigger", ""):
                self.controls.append(
                    Control("post", attrs["hx-post"], self.boxes_of(self.form), {})
                )
        elif tag in ("input", "select", "textarea") and attrs.get("name"):
            self.read_box(tag, attrs)
        elif tag == "option" and self.open_box:
            self.open_box.options.append(attrs.get("value"))
        elif tag in ("button", "a"):
            self.read_button(attrs)
        if tag == "option" and self.open_box and "selected" in attrs:
            self.open_box.checked, self.open_box.value = True, attrs.get("value")

    def read_box(self, tag, attrs):
        kind = attrs.get("type", "text") if tag == "input" else tag
        value = attrs.get("value", "on" if kind == "checkbox" else "") or ""
        box = Box(attrs["name"], kind, value, "checked" in attrs)
        box.sides = int(attrs.get("data-sides", 0))
        self.boxes_of(attrs.get("form", self.form)).append(box)
        self.open_box = box if tag != "input" else None

    def read_button(self, attrs):
        form = attrs.get("form", self.form)
        sends = json.loads(attrs.get("hx-vals", "{}"))
        if attrs.get("name"):
            sends[attrs["name"]] = attrs.get("value", "")
        included = attrs.get("hx-include", "")
        boxes = [] if form is None else self.boxes_of(form)
        if "form=picks" in included:
            boxes = self.boxes_of("picks")
        if "hx-get" in attrs:
            self.controls.append(Control("get", attrs["hx-get"], boxes if included else [], sends))
        elif "hx-post" in attrs:
            self.controls.append(Control("post", attrs["hx-post"], boxes, sends))
        elif attrs.get("type") == "submit" and self.posts_to.get(form):
            self.controls.append(Control("post", self.posts_to[form], boxes, sends))
        elif attrs.get("type") == "submit" and form is None and self.asked_by:
            self.controls.append(
                Control("post", self.asked_by.url, [], self.asked_by.sends | sends)
            )

    def handle_data(self, data):
        box = self.open_box
        if box and box.kind == "textarea":
            box.value = data.removeprefix("\n")
        elif box and box.options and box.options[-1] is None:
            box.options[-1] = data.strip()
            box.value = data.strip() if box.value is None else box.value

    def handle_endtag(self, tag):
        if tag == "form":
            self.form = None
        elif tag in ("select", "textarea"):
            self.open_box = None


def controls_of(response, asked_by=None):
    """A question such as "Do it anyway?" is shown inside the form that it was `asked_by`."""
    reader = _Reader(asked_by)
    reader.feed(response.text)
    return reader.controls
