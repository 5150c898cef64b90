"""Things that people do, in the words they would use."""

import re
from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.server import eventually


def press(scope, name):
    """A button, by its label, with or without a key hint after it."""
    scope.get_by_role("button", name=re.compile(rf"^{re.escape(name)}( ?\S{{1,3}})?$")).click()


def from_the_sheet_menu(page, name):
    press(page, "More for this sheet")
    page.locator("#sheet-menu").get_by_text(name, exact=True).click()


def enter(page, link):
    page.goto(link)
    press(page, "Sign in")
    expect(page.locator("#live")).to_be_visible()
    page.wait_for_load_state()  # Shortcut keys do nothing until the scripts have come.
    return page


def set_up(laptop, server):
    laptop.goto(server.links["Set up"])
    laptop.get_by_label("Name to sign in with").fill("referee")
    laptop.get_by_label("Password").fill("drums in the deep")
    press(laptop, "Make my account")
    laptop.get_by_label("Campaign name").fill("The Barrow")
    press(laptop, "Start the campaign")
    press(laptop, "Let phones in")
    expect(laptop.locator("svg.qr")).to_be_visible()
    return laptop.locator("#join-link").inner_text()


def join(phone, link, name):
    phone.goto(link)
    phone.get_by_label("Your name").fill(name)
    press(phone, "Take a seat")
    expect(phone.get_by_role("heading", name=f"Welcome, {name}")).to_be_visible()


def tab(page, name):
    link = page.get_by_role("navigation", name="Pages").get_by_role("link", name=name)
    link.click()
    marker = link.get_attribute("class").split()[0].replace("to-", "at-")
    expect(page.locator(f"#live.{marker}")).to_be_visible()


def row(page, name):
    return page.locator(".fighter").filter(has=page.get_by_text(name, exact=True))


def hurt(laptop, name, amount):
    laptop.get_by_role("checkbox", name=re.compile(f"^{name}(,|$)")).click()
    laptop.keyboard.type(str(amount))
    laptop.keyboard.press("Enter")


def add_foes(laptop, text):
    box = laptop.get_by_label("Add foes")
    box.fill(text)
    box.press("Enter")
    expect(box).to_have_value("")


def add_book(page, source):
    page.goto(urljoin(page.url, "/books/"))
    page.get_by_label("Or paste it").fill(source)
    press(page, "Add and check it")


def hit_points(phone):
    return phone.locator(".gauge .big").first


def intercept(page, url, handler, **options):
    """`page.route` for a page that is open. That returns too soon, and a request can slip past."""
    page.route(url, handler, **options)
    page.route("**/intercepted", lambda route: route.fulfill(status=204))
    eventually(lambda: page.evaluate("fetch('/intercepted').then(answer => answer.status)") == 204)


def mark(*pages):
    """Leave a mark that a full page load would wipe."""
    for page in pages:
        page.evaluate("window.marked = true")


def still_marked(*pages):
    return all(page.evaluate("window.marked") for page in pages)


def overflow(page, selector="html"):
    """How far an element scrolls, across and down."""
    return page.locator(selector).evaluate(
        "e => [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight]"
    )
