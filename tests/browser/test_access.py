"""Every page, editor and menu, on small phones, in both themes. A new route needs no listing."""

from dataclasses import asdict
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.conf import settings
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.urls import reverse
from playwright.sync_api import expect

from adventures.sample import sample_campaign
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
UPRIGHT = {"width": 320, "height": 568}
# Each with what a notch takes from its sides.
ON_ITS_SIDE = [({"width": 568, "height": 320}, 0), ({"width": 740, "height": 340}, 44)]
HEAD = """<!DOCTYPE html><meta charset="utf-8"><meta name="color-scheme" content="light dark">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">"""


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
    for script in ("misfits.js", "audit.js"):
        page.add_script_tag(path=Path(__file__).with_name(script))
    return page


def check(page, *checks, when, notch=0):
    found = page.evaluate("([checks, notch]) => audit.run(checks, notch)", [checks, notch])
    return [(when, name, fault) for name, fault in found]


def audit(page):
    page.set_viewport_size(UPRIGHT)
    found = check(page, "fit", "colours", "markup", when="upright")
    page.emulate_media(color_scheme="dark")
    found += check(page, "colours", when="dark")
    page.emulate_media(color_scheme="light")
    return found


def audit_on_its_side(page):
    found, browser = [], page.context.new_cdp_session(page)
    for size, notch in ON_ITS_SIDE:
        page.set_viewport_size(size)
        insets = {"left": notch, "right": notch, "bottom": notch // 2}
        browser.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
        found += check(page, "fit", when=f"{size['width']} wide", notch=notch)
    return found


def faults(page, screens):
    stage(page).evaluate(
        "async (screens) => { for (const screen of screens) await audit.add(screen); }",
        [asdict(screen) for screen in screens],
    )
    return audit(page) + audit_on_its_side(page)


def test_every_screen_passes_axe_and_fits_a_small_phone(gallery, device):
    assert gallery.answered >= PAGES
    found = faults(device("phone"), gallery.screens)
    assert not found, "\n".join(map(str, found))


def test_the_admin_passes_axe_and_fits_a_thumb(demo, device):
    """Its pages are finished by scripts, so one of each kind is really visited."""
    demo.sql("UPDATE campaigns_user SET is_staff = 1, is_superuser = 1")
    page = enter(device("phone", bypass_csp=True), demo.links["GM"])
    for path in ADMIN:
        assert page.goto(f"{demo.url}/admin/{path}").ok
        expect(page.locator(".select2-selection:not([aria-label])")).to_have_count(0)
        assert audit(equip(page)) == []
    page.locator(".action-select").first.check()
    page.get_by_label("Action:").select_option("hand_over")
    press(page, "Go")
    expect(page.get_by_role("combobox", name="New GM")).to_be_visible()
    assert audit(equip(page)) == []


def test_the_audit_sees_each_kind_of_fault(device):
    page = """<html lang="en"><title>Bad</title>
    <p style="color: #222; background: Canvas">Only by day</p><br><br>
    <button></button><a class="rule-link" href="/" style="margin: -22px; padding: 22px">?</a>
    <div class="panel" style="border: solid"><hr width="400"></div>
    <input aria-label="Small" style="font-size: 15px">
    <nav style="position: fixed; inset: auto 0 0; height: 120px"></nav>"""
    dialog = """<html lang="en"><title>Bad</title>
    <dialog id="tall" style="top: 200px; height: 200px"><button>First</button>
    <p style="height: 300px"></p><button data-close>Close</button></dialog>"""
    found = faults(device("phone"), [Screen("page", page), Screen("dialog", dialog, "#tall")])
    first_seen = {fault.split(":")[0]: when for when, _, fault in reversed(found)}
    assert first_seen == {
        "under 44 px": "upright",
        "crowds a ?": "upright",
        "iOS zooms in": "upright",
        "scrolls sideways": "upright",
        "spills": "upright",
        "hidden button": "upright",
        "button-name": "upright",
        "color-contrast": "dark",
        "bars take over a third": "568 wide",
        "off the screen": "568 wide",
        "off the side": "740 wide",
    }
