"""A page that has only ever been patched is the page that a visit would bring."""

import random

from playwright.sync_api import expect

from tests.browser.steps import hit_points, hurt, intercept, press, tab
from tests.server import eventually

# Each element and text in order, less what scripts keep for themselves.
DIFFERENCES = """async () => {
  const OURS = ["data-htmx-powered", "data-busy", "open", "tabindex", "aria-invalid", "class"];
  const list = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data.trim() || [];
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches("[hx-morph-skip]")) return [];
    const attributes = [...node.attributes].filter(({ name }) => !OURS.includes(name));
    const pairs = attributes.map(({ name, value }) => `${name}=${value}`).sort();
    const inside = [...(node.content ?? node).childNodes].flatMap(list);
    return [`<${node.tagName} ${[...node.classList]} ${pairs}>`, ...inside, "</>"];
  };
  const html = await (await fetch(location.href)).text();
  const fresh = list(new DOMParser().parseFromString(html, "text/html").getElementById("live"));
  const shown = list(document.getElementById("live"));
  const at = fresh.findIndex((each, n) => each !== shown[n]);
  return at < 0 ? null : [shown.slice(at, at + 3), fresh.slice(at, at + 3)];
}"""
AT_RANDOM = "#next, #undo, #redo, #resolve:enabled, #now-list [hx-post]:not([hx-include]):visible"


def is_fresh(page):
    try:
        eventually(lambda: not page.evaluate(DIFFERENCES), seconds=10)
    except AssertionError:
        assert not page.evaluate(DIFFERENCES)


def test_patched_pages_equal_fresh_ones_through_random_play(laptop, phone):
    chance = random.Random(1)
    tab(phone, "Fight")
    shown = set()
    for step in range(16):
        laptop.keyboard.press("Escape")
        if step % 4:
            controls = laptop.locator(AT_RANDOM)
            controls.nth(chance.randrange(controls.count())).dispatch_event("click")
        else:
            hurt(laptop, chance.choice(["Grukk the Chief", "Goblin 20", "Wolf 2"]), 1)
        expect(laptop.locator("[data-busy]")).to_have_count(0)
        is_fresh(laptop)
        is_fresh(phone)
        shown.add(laptop.locator("#live").inner_text())
    assert len(shown) > 8


def test_a_region_that_moves_into_another_is_carried_over_and_still_works(laptop):
    side = laptop.locator("#foe-sides .side").first.get_attribute("id")
    swaps = {"foe-sides": "", "friends": f'<section id="{side}" data-unchanged></section>'}
    patch = "".join(
        f'<hx-partial id="{name}" hx-swap="outerMorph"><div id="{name}">{inside}</div></hx-partial>'
        for name, inside in swaps.items()
    )
    intercept(laptop, "**/next/", lambda route: route.fulfill(body=patch))
    laptop.locator("#next").click()
    expect(laptop.locator("#friends")).to_contain_text("Grukk the Chief")
    press(laptop, "Edit Grukk the Chief")
    expect(laptop.locator("#dialog")).to_be_visible()


def test_a_page_that_nothing_touched_is_left_alone(laptop, phone):
    tab(phone, "Gear")
    phone.evaluate(
        """() => new MutationObserver(() => (window.touched = true))
          .observe(window.page, { subtree: true, childList: true, attributes: true })"""
    )
    with phone.expect_response(phone.url) as refresh:
        hurt(laptop, "Goblin 20", 1)
    assert refresh.value.status == 204
    assert not phone.evaluate("window.touched")


def test_a_refresh_that_crosses_a_tap_loses_neither(laptop, phone):
    held = []
    intercept(phone, phone.url, lambda route: held.append((route, route.fetch())), times=1)
    hurt(laptop, "Ysolde", 2)
    eventually(lambda: phone.wait_for_timeout(10) or held)
    # Healed back to what the page showed, so the tap's answer says nothing of the hit points.
    phone.get_by_label("Amount").fill("2")
    press(phone, "Heal")
    expect(phone.locator("#feed")).to_contain_text("Ysolde takes 2 damage")
    route, answer = held[0]
    route.fulfill(response=answer)
    is_fresh(phone)
    expect(hit_points(phone)).to_have_text("9")
