import re
from dataclasses import dataclass

import pytest
from django.template import Context, Template
from django.utils.safestring import SafeString

from campaigns.templatetags import memo


@dataclass
class Who:
    is_gm: bool
    revision: int = 0


class Loud(str):
    """Counts how often it is drawn."""

    times = 0

    def __html__(self):
        Loud.times += 1
        return self


def drawing(source):
    template, Loud.times = Template(source), 0
    return lambda **values: template.render(Context(values))


def test_only_what_a_block_reads_makes_it_draw_again():
    draw = drawing("{% memo %}{{ name }} {{ who.is_gm }}{% endmemo %} {{ who.revision }}")
    name = Loud("Dob")
    assert draw(name=name, who=Who(True, 1), unread=1) == "Dob True 1"
    assert draw(name=name, who=Who(True, 2), unread=2) == "Dob True 2"
    assert Loud.times == 1
    assert draw(name=name, who=Who(False, 2)) == "Dob False 2"


def test_a_secret_down_another_branch_is_never_reused():
    draw = drawing("{% memo %}{% if who.is_gm %}{{ secret }}{% endif %}{% endmemo %}")
    assert draw(who=Who(False), secret="a") == ""
    assert draw(who=Who(True), secret="a") == "a"
    assert draw(who=Who(True), secret="b") == "b"
    assert draw(who=Who(False), secret="b") == ""
    assert draw(secret="b") == ""


def test_an_outer_block_depends_on_what_a_reused_inner_one_read():
    draw = drawing("{% memo %}{{ a }}{% memo %}{{ b }}{{ who.revision }}{% endmemo %}{% endmemo %}")
    for a, b, revision in [(1, 1, 1), (2, 1, 1), (2, 3, 1), (2, 3, 4), (1, 1, 1)]:
        assert draw(a=a, b=b, who=Who(True, revision)) == f"{a}{b}{revision}"


def test_values_that_are_equal_but_drawn_differently_stay_apart():
    draw = drawing("{% memo %}{{ value }}{% endmemo %}")
    values = [1, True, SafeString("<b>"), "<b>", None]
    assert [draw(value=value) for value in values] == ["1", "True", "<b>", "&lt;b&gt;", "None"]
    with pytest.raises(TypeError, match="show the fields of value"):
        draw(value=Who(True))


def test_a_loop_inside_and_outside():
    draw = drawing(
        "{% for row in rows %}{% memo %}{{ forloop.counter }}:"
        "{% for who in row %}{{ who.revision }}{% endfor %} {% endmemo %}{% endfor %}"
    )
    assert draw(rows=[[Who(True, 7)], [Who(True, 7)], [Who(True, 8)]]) == "1:7 2:7 3:8 "


def test_a_row_that_only_moves_is_not_drawn_again():
    draw = drawing(
        "{% for row in rows %}{% memo %}{% for a in row %}{{ a }}{% endfor %}{% endmemo %}"
        "{% endfor %}"
    )
    assert draw(rows=[[Loud("a")], [Loud("b")]]) == "ab"
    assert draw(rows=[[Loud("b")], [Loud("a")]]) == "ba"
    assert Loud.times == 2


def test_when_full_it_forgets_all_but_what_is_in_use(monkeypatch):
    monkeypatch.setattr(memo, "MOST_BYTES", 1000)
    draw = drawing("{% memo %}{{ n }}{% endmemo %}{% memo %}{{ name }}{% endmemo %}")
    assert [draw(n=n, name=Loud("Dob")) for n in range(200)] == [f"{n}Dob" for n in range(200)]
    assert Loud.times == 1
    assert len(memo.drawn) < 100


def test_no_template_has_a_block_inside_one(settings):
    for file in (settings.ASSETS / "templates").rglob("*.html"):
        depth = 0
        for tag in re.findall(r"{% (memo|endmemo|block) ", file.read_text(encoding="utf-8")):
            assert not (depth and tag == "block"), file
            depth += {"memo": 1, "endmemo": -1, "block": 0}[tag]
