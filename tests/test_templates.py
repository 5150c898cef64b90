"""The templates' source: every link names a route, and every line can be read."""

import re
from pathlib import Path

import pytest
from django.conf import settings
from django.template.base import Lexer, TokenType
from django.urls import NoReverseMatch, reverse

FOLDER = Path(settings.ASSETS, "templates")
LONGEST_LINE = 120
TAG = r"\{%.*?%\}|\{\{.*?\}\}"
ATTRIBUTE = re.compile(rf"""\s([\w:-]+)=(["'])((?:{TAG}|.)*?)\2""", re.S)
HOLDS_AN_ADDRESS = re.compile(r"href|src|(form)?action|hx-(get|post|put|patch|delete)|.*-url")
WHOLE_ADDRESS = re.compile(r"\{% (url|static) [^%]+%\}|\{\{ [^}]+\}\}|\{% block .*endblock %\}")
PATH_IN_A_TAG = re.compile(r"""\|(add|default):["'][^"' ]*/""")
NAMED_ROUTE = re.compile(r"""url ["']""")


def sources():
    for path in sorted(FOLDER.rglob("*.html")):
        yield path.relative_to(FOLDER).as_posix(), path.read_text(encoding="utf-8")


def handmade_addresses(source):
    """A query or a fragment may follow a reversed path, and nothing else."""
    found = [tag for tag in re.findall(TAG, source) if PATH_IN_A_TAG.search(tag)]
    for name, _, value in ATTRIBUTE.findall(source):
        path = re.split(r"[?#]", value)[0]
        if HOLDS_AN_ADDRESS.fullmatch(name):
            if path and not WHOLE_ADDRESS.fullmatch(path):
                found.append(value)
        elif re.match(r"/\w|\{% url [^%]+%\}.", path):
            found.append(value)
    return found


def unknown_routes(source):
    """Each `{% url %}` with no route of its name that takes so many arguments."""
    found = []
    for token in Lexer(source).tokenize():
        if token.token_type is not TokenType.BLOCK or not NAMED_ROUTE.match(token.contents):
            continue
        _, name, *arguments = token.split_contents()
        if "as" in arguments:
            arguments = arguments[:-2]
        try:
            reverse(name[1:-1], args=[1] * len(arguments))
        except NoReverseMatch:
            found.append(token.contents)
    return found


def test_no_template_makes_an_address_by_hand():
    assert [(name, each) for name, source in sources() for each in handmade_addresses(source)] == []


def test_every_route_that_a_template_names_exists():
    assert [(name, each) for name, source in sources() for each in unknown_routes(source)] == []


def test_no_line_is_too_long_to_read():
    too_long = [
        f"{name}:{number}"
        for name, source in sources()
        for number, line in enumerate(source.splitlines(), start=1)
        if len(line) > LONGEST_LINE
    ]
    assert too_long == []


@pytest.mark.parametrize(
    "source",
    [
        '<a href="/">',
        "<form action='/bestiary/'>",
        '<button formaction="next/">',
        '<button hx-post="{{ url }}next/">',
        '<button\n  hx-get="{{ url }}{{ id }}?who=1">',
        """<a href="{% url 'rules' %}magic/">""",
        """<button data-sheets="{% url 'home' %}sheets/">""",
        '<img src="/static/drum.svg">',
        '{% include "pack.html" with gain_url=url|add:"gear/add/" %}',
    ],
)
def test_the_scan_finds_a_handmade_address(source):
    assert handmade_addresses(source)


@pytest.mark.parametrize(
    "source",
    ["{% url 'nowhere' %}", '{% url "nowhere" as link %}', "{% url 'next' fight_id as link %}"],
)
def test_the_scan_finds_an_unknown_route(source):
    assert unknown_routes(source)
