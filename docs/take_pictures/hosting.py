"""Starting a campaign, and the pages outside one."""

from PIL.Image import Image

from docs.take_pictures.images import shot
from docs.take_pictures.studio import Studio
from tests.browser.steps import join, press


def new_campaign(studio: Studio) -> Image:
    laptop = studio.laptop("Owner", width=620, height=720)
    laptop.get_by_label("Campaign name").fill("The Salt Marches")
    return shot(laptop)


def table(studio: Studio) -> Image:
    laptop = studio.laptop("Owner", height=820)
    laptop.get_by_label("Campaign name").fill("The Salt Marches")
    press(laptop, "Start the campaign")
    press(laptop, "Let phones in")
    link = laptop.locator("#join-link").inner_text()
    for name in ("North", "South", "East"):
        phone = studio.phone(None)
        join(phone, link, name)
        phone.get_by_role("button", name="Roll me one").click()
        phone.locator("#traits").wait_for()
    laptop.reload()
    laptop.locator("svg.qr").wait_for()
    return shot(laptop)


def rules(studio: Studio) -> Image:
    laptop = studio.laptop(width=790, height=720)
    laptop.goto(f"{studio.server.url}/rules/")
    laptop.get_by_role("searchbox").fill("morale")
    laptop.keyboard.press("Enter")
    laptop.locator("mark").first.wait_for()
    return shot(laptop)


def admin(studio: Studio) -> Image:
    laptop = studio.laptop("Owner", width=1100)
    laptop.goto(f"{studio.server.url}/admin/")
    return shot(laptop)
