from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.browser.steps import press

# The second press comes once the first is on its way, and before a password can have been hashed.
DOUBLE_TAP = "button => { button.click(); setTimeout(() => button.click(), 30) }"


def test_a_double_tap_is_sent_once_and_a_reload_invites_nobody_else(server, device):
    laptop, posts = device("laptop"), []
    laptop.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    laptop.goto(server.links["Set up"])
    laptop.get_by_label("Name to sign in with").fill("referee")
    laptop.get_by_label("Password").fill("drums in the deep")
    laptop.get_by_role("button", name="Make my account").evaluate(DOUBLE_TAP)
    expect(laptop.get_by_label("Campaign name")).to_be_visible()
    assert len(posts) == 1

    laptop.goto(f"{server.url}/admin/campaigns/user/invite/")
    laptop.get_by_label("Name").fill("Ada")
    press(laptop, "Invite a GM")
    link = laptop.locator(".way-in code").inner_text()
    laptop.reload()
    expect(laptop.locator(".way-in code")).to_have_text(link)
    assert server.sql("SELECT count(*) FROM campaigns_user") == [(2,)]


def test_back_puts_the_search_in_its_box_with_its_results(laptop):
    home = laptop.url
    for address in (
        urljoin(home, "/rules/"),
        laptop.locator("a[href$='/log/']").first.evaluate("a => a.href"),
    ):
        laptop.goto(address)
        box = laptop.get_by_role("searchbox")
        for sought in ("morale", "goblin"):
            box.fill(sought)
            box.press("Enter")
            laptop.wait_for_url(f"**q={sought}")
        laptop.go_back()
        expect(box).to_have_value("morale")
