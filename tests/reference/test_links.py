import re

import pytest
from django.conf import settings
from django.template import Context, Template

from reference import book
from rules.sequences import SEQUENCES

TAG = re.compile(r"{%\s*rule\s(.*?)%}")
QUOTED = re.compile(r"""(["'])(.*?)\1""")


def link(tag, **context):
    return Template(f"{{% rule {tag} %}}").render(Context(context))


def unknown_ids(source):
    """Commas part the ids of a `yesno` filter."""
    quoted = [ids for tag in TAG.findall(source) for _, ids in QUOTED.findall(tag)]
    known = {*book.rules(), *(rule_id[0] for rule_id in book.rules())}
    return set(" ".join(quoted).replace(",", " ").split()) - known


def test_every_rule_that_a_template_links_to_exists():
    for path in (settings.ASSETS / "templates").rglob("*.html"):
        assert not unknown_ids(path.read_text(encoding="utf-8")), path


def test_the_scan_finds_an_unknown_id():
    source = """{% rule "P6 P13" %} {% rule phased|yesno:'P1,C99' %} {% rule ids %}"""
    assert unknown_ids(source) == {"P13", "C99"}


def test_away_from_a_table_it_is_a_plain_link():
    html = link('"P6"')
    assert 'href="/rules/phased-combat/#P6"' in html
    assert 'aria-label="Rule: Shooting"' in html
    assert "hx-get" not in html


def test_at_a_table_it_fetches_its_rules_into_the_dialog(client):
    html = link("ids", ids="P8 P12", viewer=object())
    assert 'aria-label="Rules: Beginning a spell; Finishing a spell"' in html
    assert 'href="/rules/phased-combat/#P8"' in html
    assert 'hx-target="#dialog-slot"' in html
    excerpt = client.get(re.search(r'hx-get="([^"]+)"', html)[1], headers={"HX-Request": "true"})
    assert re.findall(r'"rule-id">(\w+)', excerpt.text) == ["P8", "P12"]


def test_in_an_editor_it_leaves_the_editors_dialog_alone():
    assert 'hx-target="#rule-slot"' in link('"C5"', editor=object(), viewer=object())


@pytest.mark.parametrize("context", [{}, {"ids": ""}, {"ids": None}])
def test_no_ids_make_no_link(context):
    assert link("ids", **context) == ""


def test_an_unknown_id_in_a_variable_is_an_error():
    with pytest.raises(KeyError, match="P13"):
        link("ids", ids="P6 P13")


def test_every_rule_that_a_sequence_links_to_exists():
    for sequence in SEQUENCES.values():
        linked = " ".join([sequence.interruption_rule, *(phase.rules for phase in sequence.phases)])
        assert set(linked.split()) <= set(book.rules())


def test_a_letter_alone_opens_its_whole_chapter():
    html = link('"S"', viewer=object())
    assert 'hx-get="/rules/excerpt/S1+S2+S3/"' in html
