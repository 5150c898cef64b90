"""One tap is one action, however the second one falls."""

from playwright.sync_api import expect

from tests.browser.steps import hit_points, tab


def posts_of(page):
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    return sent


def twice_at_once(button):
    button.evaluate("button => { button.click(); button.click() }")


def test_a_double_tap_is_one_action_except_on_hurt(phone):
    sent = posts_of(phone)
    phone.get_by_role("button", name="Hurt").dblclick()
    expect(hit_points(phone)).to_have_text("7")
    tab(phone, "Gear")
    pack = phone.locator("#pack")
    for text, button, told in [("500", "Gain", "gains 500 gp"), ("7", "Spend", "spends 7 gp")]:
        pack.get_by_role("button", name="Spend or gain").click()
        phone.get_by_label("How much").fill(text)
        twice_at_once(phone.get_by_role("button", name=button, exact=True))
        expect(phone.locator("#toast")).to_contain_text(told)
    pack.get_by_label("Gear to add").fill("3 torches 1 gp")
    twice_at_once(pack.get_by_role("button", name="Buy"))
    expect(phone.locator("#toast")).to_contain_text("buys 3")
    twice_at_once(pack.get_by_role("button", name="Light").first)
    expect(phone.locator("#toast")).to_contain_text("is lit")
    expect(phone.locator("[data-busy]")).to_have_count(0)
    assert len(sent) == 2 + 4


def test_the_second_click_does_not_land_on_what_the_first_one_brought(laptop):
    sent = posts_of(laptop)
    box = laptop.locator("#next").bounding_box()
    laptop.mouse.move(box["x"] + 10, box["y"] + 10)
    # As if the answer had come between the two clicks.
    laptop.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', { get: () => 0 })")
    for count in (1, 2):
        laptop.mouse.down(click_count=count)
        laptop.mouse.up(click_count=count)
        expect(laptop.locator("#undo")).to_contain_text("On to")
        expect(laptop.locator("[data-busy]")).to_have_count(0)
    assert len(sent) == 1
    with laptop.expect_response("**/next/"):
        laptop.locator("#next").click()
    assert len(sent) == 2
