"""What is pressed or typed before a page's scripts have come is done once they have."""

from contextlib import contextmanager
from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.browser.steps import add_book, hit_points, press, row


@contextmanager
def still_loading(page, path=""):
    """Opens or reloads a page, and keeps back its first module, and so all, during the block."""
    page.wait_for_load_state()  # Or the page before might be the one that is held up.
    held = []
    page.route("**/js/press.js", lambda route: held.append(route), times=1)
    if path:
        page.goto(urljoin(page.url, path), wait_until="commit")
    else:
        page.reload(wait_until="commit")
    page.wait_for_function("() => document.readyState === 'interactive'")
    yield
    (request,) = held
    request.continue_()
    page.wait_for_load_state()


def test_early_taps_land_in_order_after_any_from_the_last_visit(phone):
    phone.context.set_offline(True)
    phone.get_by_label("Amount").fill("5")
    press(phone, "Hurt")
    expect(phone.locator("#connection")).to_contain_text("1 tap waiting")
    context, sheet = phone.context, phone.url
    phone.close()
    context.set_offline(False)

    phone = context.new_page()
    with still_loading(phone, sheet):
        phone.get_by_label("Amount").fill("1")
        press(phone, "Heal")
        press(phone, "Heal")
        expect(phone.get_by_role("button", name="Heal")).to_have_attribute("data-busy", "")
        phone.get_by_role("navigation", name="Pages").get_by_role("link", name="Fight").click()
    expect(phone.locator("#live.at-fight")).to_be_visible()
    phone.go_back()
    expect(hit_points(phone)).to_have_text("6")


def test_an_early_pick_line_search_and_edit_are_all_taken(laptop):
    with still_loading(laptop):
        laptop.get_by_role("checkbox", name="Ysolde").click()
        laptop.get_by_label("Add foes").fill("ogre")
        press(laptop, "Add")
    expect(laptop.locator("#picked")).to_have_text("Ysolde")
    expect(row(laptop, "Ogre")).to_have_count(1)

    with still_loading(laptop, "/bestiary/"):
        laptop.get_by_label("Search the bestiary").press_sequentially("medusa")
    expect(laptop.locator("#results .item")).to_have_count(1)

    with still_loading(laptop):
        paste = {"name": "imp.txt", "mimeType": "text/plain", "buffer": b"Imp: AC 5 [14], HD 2"}
        laptop.get_by_label("Choose files").set_input_files(paste)
    expect(laptop.get_by_text("1 ready")).to_be_visible()

    add_book(laptop, ":: Start\nOld.")
    source = laptop.get_by_label("Or edit it here")
    expect(source).to_be_visible()
    with still_loading(laptop):
        source.fill(":: Start\nNew.")
    laptop.reload()
    expect(source).to_have_value(":: Start\nNew.")
