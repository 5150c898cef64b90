"""Every page, editor and menu, on a phone and in both themes. A new route is covered by itself."""

from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.conf import settings
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.urls import reverse
from playwright.sync_api import expect

from adventures import sample_campaign
from sheets.models import Creature
from tests.browser.screens import Gallery, Screen
from tests.browser.steps import enter, press
from tests.factories import character, put
from tests.fights import Tracker
from tests.gamebooks.hero import FORD, alone, browser_of
from tests.test_routes import LISTED, url_for, world  # noqa: F401
from tests.word_spells import SLEEP, word

PAGES = {name for name, (_, methods) in LISTED.items() if "get" in methods} - {"stream"}
ADMIN = ("", "campaigns/user/1/change/", "sheets/creature/2/change/", "campaigns/campaign/")
HEAD = """<!DOCTYPE html><meta charset="utf-8"><meta name="color-scheme" content="light dark">
<meta name="viewport" content="width=device-width, initial-scale=1">"""


@pytest.fixture
def gallery(world, gm, player, hero):  # noqa: F811
    arguments, clients, data = world
    gallery = Gallery()
    for user in sample_campaign.install():
        gallery.crawl(browser_of(user), user.seats.get().campaign.get_absolute_url(), within="/c/")
    for name in sorted(PAGES):
        for who in sorted(LISTED[name][0] & {"gm", "player", "stranger"}):
            gallery.get(clients[who], url_for(name, arguments, gm.member.user), data)

    # What no address leads to.
    gallery.add("not found", gm.client.get("/nowhere/").text)
    for name in ("400.html", "403_csrf.html", "500.html", "unknown_host.html"):
        gallery.add("error", render_to_string(name))
    gallery.add("real dice", player.post("roll", roll="2d6", dice="mine").text)
    gallery.add("a form's errors", player.post("type-in").text)
    for paste in ("Porter AC 9 HD 1", "Porter (AC 5; HD 1; he snores)"):
        gallery.add("a preview", gm.post("preview-foes", arguments["fight_id"], text=paste).text)
    asking = clients["stranger"]
    back = reverse("come-back", args=[arguments["code"], player.member.pk])
    gallery.add("waiting", asking.post(back, follow=True).text)
    gm.tap("archive-campaign")
    gm.client.post(gm.url("restore-campaign"))
    restored = gm.get("table").text
    assert "is back, as it was left" in restored
    gallery.add("a message", restored)
    gallery.add("a gamebook", alone(FORD).page.text)
    gm.tap("end-fight", arguments["fight_id"])
    player.tap("change", hero)
    gallery.add("a beast", player.get("sheet", hero).text)
    gm.tap("cure", hero)
    gm.tap("use-preset", preset="BCPRPG")
    fight = Tracker(gm, "ogre").start()
    gallery.add("turn by turn", gm.get("tracker", fight.pk).text)
    put(hero, hp=0)
    gm.tap("hit-points", who=hero.pk, amount=9)
    gallery.add("the Black Gates", player.get("fight").text)
    assert "stands at the Black Gates" in gallery.screens[-1].page
    add_the_steps_of_a_new_character(gallery, player)
    add_a_spell_being_aimed(gallery, gm, player)
    return gallery


def add_a_spell_being_aimed(gallery, gm, player):
    mage = character(player.member, name="Mage", character_class="magic-user")
    spell = {"word": word(mage, "Hush", SLEEP)}
    gallery.get(gm.client, gm.url("cast-as-ruled", mage), spell)
    gallery.get(gm.client, gm.url("aim-spell", mage), spell)


def add_the_steps_of_a_new_character(gallery, player):
    player.tap("roll-up", name="Borin")
    borin = Creature.objects.get(name="Borin")
    put(borin.adventurer, intelligence=16, constitution=3)
    for route, choice in [
        ("choose-ancestry", {"ancestry": "human"}),
        ("choose-class", {"character_class": "thief"}),
        ("buy-kit", {}),
        ("set-details", {}),
        ("skip-step", {"step": "picture"}),
    ]:
        gallery.add(f"before {route}", player.get("sheet", borin).text)
        player.tap(route, borin, **choice)


def stage(page):
    """An empty document that has the static files, axe and `audit.js`."""

    def answer(route):
        path = urlsplit(route.request.url).path
        if path.startswith("/static/"):
            route.fulfill(path=finders.find(path.removeprefix(settings.STATIC_URL)))
        else:
            route.fulfill(content_type="text/html", body=HEAD)

    page.route("**/*", answer)
    page.goto("http://localhost/")
    return equip(page)


def equip(page):
    page.add_script_tag(content=AXE_SCRIPT)
    page.add_script_tag(path=Path(__file__).with_name("audit.js"))
    return page


def faults(page, screen):
    page.evaluate("([page, part]) => audit.show(page, part)", [screen.page, screen.part])
    return audit(page, dark=screen.new_look)


def audit(page, dark=True):
    found = page.evaluate("async () => [...audit.touch(), ...await audit.axe()]")
    if dark:
        page.emulate_media(color_scheme="dark")
        found += [f"dark {fault}" for fault in page.evaluate("audit.colours()")]
        page.emulate_media(color_scheme="light")
    return found


def test_every_screen_passes_axe_and_fits_a_thumb(gallery, device):
    assert gallery.answered >= PAGES
    page = stage(device("phone"))
    found = [(screen.name, fault) for screen in gallery.screens for fault in faults(page, screen)]
    assert not found, "\n".join(map(str, found))


def test_the_admin_passes_axe_and_fits_a_thumb(demo, device):
    """Its pages are finished by scripts, so one of each kind is really visited."""
    demo.sql("UPDATE campaigns_user SET is_staff = 1, is_superuser = 1")
    page = enter(device("phone", bypass_csp=True), demo.links["GM"])
    for path in ADMIN:
        assert page.goto(f"{demo.url}/admin/{path}").ok
        expect(page.locator(".select2-selection:not([aria-label])")).to_have_count(0)
        assert (path, audit(equip(page))) == (path, [])
    page.locator(".action-select").first.check()
    page.get_by_label("Action:").select_option("hand_over")
    press(page, "Go")
    expect(page.get_by_role("combobox", name="New GM")).to_be_visible()
    assert audit(equip(page)) == []


def test_the_audit_sees_each_kind_of_fault(device):
    bad = """<html lang="en"><title>Bad</title><button></button>
    <p style="color: #222; background: Canvas">Only by day</p><hr width="400">"""
    found = {fault.split(":")[0] for fault in faults(stage(device("phone")), Screen("bad", bad))}
    assert found == {"under 44 px", "scrolls sideways", "button-name", "dark color-contrast"}
