"""Chromium, with what older phones lack taken away."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import carry_on
from tests.browser.steps import from_the_sheet_menu, hit_points, hurt, press, tab

AFTER_IOS_16_0 = """
for (const [owner, names] of [
  [HTMLElement.prototype, "popover showPopover hidePopover togglePopover"],
  [HTMLButtonElement.prototype, "popoverTargetElement popoverTargetAction"],
  [Element.prototype, "moveBefore checkVisibility setHTMLUnsafe"],
  [Document.prototype, "adoptedStyleSheets startViewTransition moveBefore"],
  [Document, "parseHTMLUnsafe"],
  [AbortSignal, "any"],
  [URL, "canParse parse"],
  [URLSearchParams.prototype, "size"],
  [Object, "groupBy"],
  [Promise, "withResolvers try"],
  [Array, "fromAsync"],
  [Set.prototype, "union intersection difference"],
  [Iterator.prototype, "map filter some every find forEach toArray"],
  [window, "navigation ToggleEvent CloseWatcher requestIdleCallback CSSStyleSheet scheduler"],
]) for (const name of names.split(" ")) delete owner[name];
"""
AFTER_IOS_15 = "delete AbortSignal.timeout; delete HTMLFormElement.prototype.requestSubmit;"
WITHOUT_HAS = "CSS.supports = (what) => !what.includes(':has');"
ANCIENT = "delete window.AbortSignal; delete window.HTMLDialogElement;"


def without_popovers(route):
    """Chromium can't be told to forget them, but it knows nothing of a "popovex"."""
    answer = route.fetch(url=route.request.url.replace("opovex", "opover"))
    route.fulfill(response=answer, body=answer.body().replace(b"opover", b"opovex"))


@pytest.fixture
def old_phone(device, demo, sample):
    page = device("phone")
    page.add_init_script(AFTER_IOS_16_0)
    page.route(re.compile(r"^(?!.*(/stream/|\.woff2|\.svg))"), without_popovers)
    yield carry_on(page, demo, sample[2])
    page.unroute_all(behavior="ignoreErrors")


def test_ios_16_opens_and_closes_menus_and_keeps_one_open_through_news(laptop, old_phone):
    menu = old_phone.locator("#sheet-menu")
    expect(old_phone.locator("[popover], #too-old, .menu:visible")).to_have_count(0)
    button = old_phone.get_by_role("button", name="More for this sheet")
    button.tap()
    hurt(laptop, "Ysolde", 2)
    expect(hit_points(old_phone)).to_have_text("7")
    expect(menu).to_be_visible()
    expect(button).to_have_attribute("aria-expanded", "true")
    button.tap()
    expect(menu).to_be_hidden()

    button.tap()
    expect(menu).to_be_visible()
    old_phone.touchscreen.tap(3, 400)
    expect(menu).to_be_hidden()

    from_the_sheet_menu(old_phone, "Edit HP and AC")
    expect(menu).to_be_hidden()
    old_phone.get_by_label("Maximum HP").fill("12")
    press(old_phone, "Save")
    expect(old_phone.locator(".gauge")).to_contain_text("7 of 12 HP")


def test_ios_16_visits_pages_and_restores_a_draft(old_phone):
    tab(old_phone, "Notes")
    notes = old_phone.get_by_label("Notes", exact=True)
    address = old_phone.locator("[data-notes]").first.get_attribute("hx-post")
    old_phone.evaluate("history.back()")
    expect(hit_points(old_phone)).to_be_visible()
    old_phone.evaluate("""at => localStorage[`draft:${at}`] = '["Under the well", ""]'""", address)
    tab(old_phone, "Notes")
    expect(notes).to_have_value("Under the well")
    expect(old_phone.get_by_text("Saved", exact=True)).to_be_visible()


def test_a_tap_outside_closes_a_menu_where_the_browser_would_leave_it(phone):
    """Chromium, too, closes nothing for an event that a script sends."""
    press(phone, "More for this sheet")
    menu = phone.locator("#sheet-menu")
    menu.dispatch_event("pointerup", {"pointerType": "touch"})
    expect(menu).to_be_visible()
    phone.locator("main").dispatch_event("pointerup", {"pointerType": "touch"})
    expect(menu).to_be_hidden()


def test_a_new_browser_fetches_no_polyfill_and_on_its_next_visit_no_file_at_all(phone):
    files = """performance.getEntriesByType("resource")
        .filter(file => file.name.includes("/static/"))
        .map(file => [file.name, file.transferSize])"""
    assert not [name for name, _ in phone.evaluate(files) if "polyfill" in name]
    expect(phone.locator("#too-old")).to_have_count(0)
    phone.evaluate("document.fonts.ready")
    phone.goto(phone.url)
    assert {size for _, size in phone.evaluate(files)} == {0}


@pytest.mark.parametrize("lacking", [AFTER_IOS_15, WITHOUT_HAS, ANCIENT], ids=["15", "has", "old"])
def test_an_older_browser_is_told_what_it_needs(device, demo, sample, lacking):
    page = device("phone")
    page.add_init_script(lacking)
    notice = carry_on(page, demo, sample[2]).locator("#too-old")
    expect(notice).to_be_in_viewport()
    expect(notice).to_contain_text("your GM can play your character")
    served = Path("scripts/browser_lint/.browserslistrc").read_text()
    for name, version in re.findall(r"(\w+) >= (\d+)", served):
        expect(notice).to_contain_text(re.compile(rf"{name}( Internet)? {version}\b"))


def test_a_browser_without_javascript_is_told_so(device, demo):
    page = device("phone", java_script_enabled=False)
    page.goto(demo.links["Player"])
    assert "has JavaScript turned off" in page.locator("body").inner_text()
