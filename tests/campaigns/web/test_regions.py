"""Only what changed is sent. The whole games hold a patched page against a fresh one in play."""

import random
import re

import pytest

from campaigns.web import regions
from tests.factories import character
from tests.open_page import OpenPage

pytestmark = pytest.mark.same_on_any_database


def region(name, *inside, tag="div"):
    return f'<{tag} id="{name}" data-region>{"".join(inside)}</{tag}>'


def patched(before, after):
    page = OpenPage(regions.whole(before))
    patch = regions.patch(after, page.headers["Wardrum-Regions"].split())
    arrived = page.take(patch)
    assert page.html() == regions.whole(after)
    return arrived


def test_a_change_deep_inside_sends_only_that_region():
    def page(hp):
        return region("live", "<div>", region("side", region("a", hp), region("b", "7")), "</div>")

    assert patched(page("5"), page("4")) == {"a"}
    assert patched(page("5"), page("5")) == set()


def test_a_region_that_moves_is_not_sent_again():
    before = region("live", region("left", region("a", "Dob")), region("right"))
    after = region("live", region("left"), region("right", region("a", "Dob")))
    assert patched(before, after) == {"left", "right"}


def test_any_page_can_be_patched_into_any_other():
    chance = random.Random(1)

    def inside(names):
        parts = []
        while names and chance.random() < 0.7:
            name, tag = names.pop(), chance.choice(["div"] * 5 + ["section"])
            child = region(name, *inside(names), tag=tag)
            parts.append(chance.choice([child, child, f"<div>{child}</div>", child + "text"]))
        return parts

    def page():
        return region("live", *inside(chance.sample("abcde", 5)))

    for _ in range(500):
        patched(page(), page())


def test_a_region_that_is_never_closed_is_an_error():
    with pytest.raises(ValueError, match="#a is never closed"):
        regions.whole('<div id="a" data-region><div></div>')


def test_each_mark_in_a_template_is_where_it_will_be_found(settings):
    findable = re.compile(rf'<(?:{"|".join(regions.TAGS)})\s+id="[^"]+"\s+data-region\s*[^=]')
    for file in (settings.ASSETS / "templates").rglob("*.html"):
        source = file.read_text(encoding="utf-8")
        assert len(findable.findall(source)) == source.count("data-region"), file


def opened(seat, route, *args):
    seat.page = seat.url(route, *args)
    return OpenPage(seat.client.get(seat.page).text)


def refresh(seat, page):
    return seat.client.get(seat.page, headers=page.headers)


def test_a_tap_is_answered_with_the_regions_that_it_changed(player, hero):
    page = opened(player, "sheet", hero)
    headers = page.headers | {"HX-Current-URL": player.page}
    answer = player.client.post(player.url("hit-points"), {"who": hero.pk}, headers=headers)
    assert page.take(answer.text) == {"undo-and-redo", "health", "feed", f"told-{player.last.pk}"}
    assert 'id="said"' in answer.text
    assert page.html() == OpenPage(player.get("sheet", hero).text).html()


@pytest.mark.parametrize("tab", ["gear", "notes"])
def test_a_page_that_an_action_did_not_touch_is_sent_nothing(gm, player, hero, tab):
    other = character(gm.member, name="Someone else")
    page = opened(player, tab, hero)
    gm.tap("hit-points", who=other.pk)
    untouched = refresh(player, page)
    assert (untouched.status_code, untouched.content) == (204, b"")
    assert untouched["Wardrum-Revision"] == player.get(tab, hero)["Wardrum-Revision"]

    gm.tap("hit-points", who=hero.pk)
    assert page.take(refresh(player, page).text) == {"who", "news"}
    assert "1 damage" in page.html("news")


def test_a_tap_that_leads_to_another_page_brings_all_of_it(gm):
    page = opened(gm, "table")
    headers = page.headers | {"HX-Current-URL": gm.page}
    answer = gm.client.post(gm.url("new-fight"), headers=headers)
    assert answer["HX-Push-Url"] != gm.page
    assert "data-unchanged" not in answer.text
    assert "tracker" in OpenPage(answer.text).html()


def test_what_people_type_is_never_a_region(player, hero):
    markup = '</div><div id="x" data-region> <hx-partial id="live">'
    player.tap("write-notes", hero, text=markup, seen="")
    page = opened(player, "notes", hero)
    assert "x" not in page.regions
    assert refresh(player, page).status_code == 204
