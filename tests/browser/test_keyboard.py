"""Without a mouse, without sight, and without a quick server."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import hit_points, hurt, intercept, press, tab

LISTEN = """() => {
  window.heard = [];
  new MutationObserver((changes) => {
    for (const { addedNodes } of changes) heard.push(...[...addedNodes].map((p) => p.textContent));
  }).observe(document.querySelector("#spoken"), { childList: true });
}"""


def tab_to(page, control):
    for _ in range(80):
        if control.evaluate("control => control === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail("Tab never reaches it.")


def use(page, name):
    """A button, by keyboard alone."""
    button = page.get_by_role("button", name=name).first
    tab_to(page, button)
    page.keyboard.press("Enter")
    return button


def hears(page, last):
    """Everything announced since the last call, once `last` has been."""
    page.wait_for_function("last => heard.some(text => RegExp(last).test(text))", arg=last)
    # On a slow machine, a tap is also said to be waiting.
    return [text for text in page.evaluate("heard.splice(0)") if "waiting" not in text]


def test_one_round_without_a_mouse_sight_or_a_quick_server(laptop, phone):
    """One journey, as a server and two browsers cost more than any of its parts."""
    the_focus_is_never_lost(laptop, phone)
    no_number_needs_a_minus_key(phone)
    a_screen_reader_hears_each_thing_once(laptop, phone)
    the_scripts_are_light(laptop)
    a_tap_shows_before_it_is_answered(laptop)


def the_focus_is_never_lost(laptop, phone):
    tab(laptop, "Table")
    tab(laptop, "Fight")
    expect(laptop.locator("#main")).to_be_focused()
    tab_to(laptop, laptop.get_by_role("link", name="Skip to who acts now"))
    laptop.keyboard.press("Enter")
    acting = laptop.locator(".now-line[aria-current]")
    first = acting.get_attribute("id")
    use(laptop, re.compile("^Aim"))
    expect(laptop.get_by_role("dialog", name=acting.locator("b").inner_text())).to_be_visible()
    laptop.keyboard.press("Escape")
    expect(acting.get_by_role("button", name="Aim")).to_be_focused()
    use(laptop, re.compile("^Roll$"))
    expect(acting).not_to_have_id(first)
    expect(acting.locator(".main")).to_be_focused()

    phone.keyboard.press("Tab")
    expect(phone.get_by_role("link", name="Skip to the content")).to_be_focused()
    phone.keyboard.press("Enter")
    hurting = use(phone, "Hurt")
    expect(hit_points(phone)).to_have_text("8")
    expect(hurting).to_be_focused()
    use(phone, "+ Condition")
    expect(phone.get_by_label("Condition", exact=False).last).to_be_focused()
    phone.keyboard.type("Held\n")
    expect(phone.get_by_role("button", name="Held")).to_be_visible()
    expect(phone.get_by_role("button", name="+ Condition")).to_be_focused()
    editing = use(phone, "More for this sheet")
    use(phone, "Edit HP and AC")
    expect(phone.locator("[name=hp]")).to_be_focused()
    phone.keyboard.press("Escape")
    expect(editing).to_be_focused()

    # Someone else takes the control away, and then changes the page again.
    phone.get_by_role("button", name="Held").focus()
    press(laptop, "End Held")
    expect(phone.locator("#conditions")).to_be_focused()
    hurt(laptop, "Ysolde", 1)
    expect(hit_points(phone)).to_have_text("7")
    expect(phone.locator("#conditions")).to_be_focused()
    expect(laptop.locator("#picks")).to_be_focused()

    press(laptop, "Menu")
    laptop.get_by_label("Turn off one-key shortcuts").check()
    laptop.keyboard.press("Escape")
    laptop.keyboard.press("a")
    expect(laptop.get_by_role("button", name="Menu")).to_be_focused()
    laptop.keyboard.press("Enter")
    laptop.get_by_label("Turn off one-key shortcuts").uncheck()
    laptop.keyboard.press("Escape")


def a_screen_reader_hears_each_thing_once(laptop, phone):
    for page in (laptop, phone):
        expect(page.locator("#spoken")).to_contain_text("(7 of 9)")
        page.evaluate(LISTEN)
    tab(phone, "Gear")
    assert hears(phone, "Wardrum") == ["Ysolde · Wardrum"]
    hurt(laptop, "Fenn", 1)
    hurt(laptop, "Ysolde", 2)
    assert hears(phone, "takes") == ["Ysolde takes 2 damage (5 of 9)."]
    laptop.keyboard.press("n")
    assert hears(phone, "Round") == ["Round 1: Magic"]
    assert [text for text in hears(laptop, "Round 1") if "takes" in text] == [
        "Fenn takes 1 damage (10 of 11).",
        "Ysolde takes 2 damage (5 of 9).",
    ]

    press(phone, "Dice")
    press(phone, "2d6")
    assert re.search(r"2d6\D+\d \d\b", hears(phone, "2d6")[-1])
    expect(phone.locator("#dice-box #spoken")).to_be_attached()
    assert len([text for text in hears(laptop, "2d6") if "2d6" in text]) == 1

    laptop.get_by_role("button", name=re.compile(r"^Goblins \d+ of 30")).click()
    laptop.keyboard.press("k")
    assert len(hears(laptop, "Goblin")) <= 6


def a_tap_shows_before_it_is_answered(laptop):
    held = []
    intercept(laptop, re.compile(r"/c/(?!.*stream)|/bestiary/"), lambda route: held.append(route))

    def shows(control, do=None):
        expect(control).to_have_css("opacity", "1")
        (do or control.click)()
        expect(control).to_have_css("opacity", "0.55")

    shows(laptop.locator("#next"), lambda: laptop.keyboard.press("n"))
    shows(laptop.get_by_role("button", name="Edit Wolves"))
    shows(laptop.get_by_role("link", name="Players"))
    shows(laptop.get_by_role("button", name="More"), lambda: laptop.keyboard.press("k"))
    foes = laptop.get_by_label("Add foes")
    foes.fill("ogre")
    shows(laptop.get_by_role("button", name="Add", exact=True), lambda: foes.press("Enter"))
    # A link that loads a whole page. Playwright would wait for that, so it looks at once.
    leave = "link => (link.click(), getComputedStyle(link).opacity)"
    press(laptop, "Options for this fight")
    assert laptop.get_by_role("link", name="Print").evaluate(leave) == "0.55"
    laptop.unroute_all(behavior="ignoreErrors")


def no_number_needs_a_minus_key(phone):
    press(phone, "Edit attacks")
    bonus = phone.locator("[name=attack_bonus]")
    expect(bonus).to_have_attribute("inputmode", "numeric")
    phone.get_by_role("button", name="Change the sign").first.tap()
    phone.keyboard.type("2")
    expect(bonus).to_have_value("-2")
    phone.get_by_role("button", name="Change the sign").first.tap()
    expect(bonus).to_have_value("2")


def the_scripts_are_light(page):
    loaded = page.evaluate("performance.getEntriesByType('resource').map(file => file.name)")
    sizes = {
        url: int(page.request.get(url).headers["content-length"])
        for url in (page.url, *loaded)
        if url == page.url or url.endswith((".js", ".css", ".svg"))
    }
    assert 13_000 < sum(size for url, size in sizes.items() if url.endswith(".js")) < 30_000
    assert sum(sizes.values()) < 100_000
