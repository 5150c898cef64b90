"""Making characters, with every tap counted."""

import re

from playwright.sync_api import expect

from tests.browser.steps import overflow


class Taps:
    def __init__(self, page):
        self.page, self.count = page, 0

    def on(self, role, name, **how):
        self.page.get_by_role(role, name=name, **how).click()
        self.count += 1

    def button(self, name, **how):
        self.on("button", name, **how)


def table_of(page):
    return "/".join(page.url.split("/")[:5])


def roll_up(taps, name):
    taps.button("Roll one up")
    taps.page.get_by_label("Name").fill(name)
    taps.button("Roll", exact=True)


def choose_class(taps, name):
    taps.page.locator(f"#classes button:has(.display:text-is('{name}'))").click()
    taps.count += 1


def finish(taps, icon):
    page = taps.page
    expect(page.locator("#kit")).to_be_visible()
    expect(page.locator(".top")).to_be_in_viewport(ratio=1)
    taps.button("Buy it for")
    expect(page.locator("#details")).to_be_visible()
    page.reload()
    words = page.locator("#details").inner_text()
    extra = next((n for n in (1, 2, 3) if f"gives you {n} more" in words), 0)
    for language in ("Dragon", "Ogre", "Harpy")[:extra]:
        taps.on("checkbox", language)
    taps.button("Lawful")
    taps.button(icon, exact=True)
    expect(page.locator("#set-icon [aria-current]")).to_be_visible()
    taps.button("Done")
    expect(page.locator("#who")).to_contain_text("Lawful")


def test_a_dwarf_by_the_book_on_a_phone(phone):
    phone.goto(f"{table_of(phone)}/sheets/new/")
    taps = Taps(phone)
    roll_up(taps, "Borin")
    expect(phone.locator("#classes")).to_contain_text("sees in the dark")
    assert overflow(phone)[0] == 0
    phone.get_by_role("button", name="Discard").scroll_into_view_if_needed()
    choose_class(taps, "Dwarf")
    finish(taps, "Dwarf warrior")
    assert taps.count <= 15
    expect(phone.locator("#who")).to_contain_text("Dwarf 1")
    expect(phone.locator("#traits")).to_contain_text("Sees in the dark")
    expect(phone.locator("#attacks")).to_contain_text(re.compile("Sword|Hand axe"))
    phone.get_by_role("button", name="2-in-6 Find trap").click()
    expect(phone.locator("#toast")).to_contain_text("the GM sees the die")


def test_roll_me_one_is_two_taps_from_the_dead(phone):
    phone.locator("#who [name=amount]").fill("99")
    phone.get_by_role("button", name="Hurt").click()
    taps = Taps(phone)
    taps.on("link", "Roll a new character")
    taps.button("Roll me one")
    expect(phone.locator("#traits")).to_contain_text("Speaks Common")
    expect(phone.locator("#who")).not_to_contain_text("Ysolde")
    assert taps.count == 2


def test_a_campaigns_own_ranger_on_a_laptop(laptop):
    table, taps = table_of(laptop), Taps(laptop)
    taps.button("Menu")
    taps.on("link", "House rules")
    taps.on("link", "Classes and ancestries")
    taps.on("link", "Fighter Any weapon")
    taps.button("Copy as a new class")
    for label, typed in {
        "Name": "Ranger",
        "Hit die": "d10",
        "XP for level 2 onward": "2,250 4,500 10,000",
        "Other traits": "Woodwise: never lost in a forest",
        "Rolls": "Track (secret): often",
    }.items():
        laptop.locator("#edit-origin").get_by_label(label).fill(typed)
    taps.button("Add", exact=True)
    expect(laptop.get_by_text("“often” isn't a chance")).to_be_visible()
    laptop.locator("#edit-origin").get_by_label("Rolls").fill("Track (secret): 3-in-6")
    taps.button("Add", exact=True)
    expect(laptop.get_by_role("row", name="4 10,000 4d10")).to_be_visible()
    assert taps.count <= 7

    laptop.goto(f"{table}/sheets/new/")
    taps = Taps(laptop)
    roll_up(taps, "Arn")
    choose_class(taps, "Ranger")
    finish(taps, "Woodsman")
    assert taps.count <= 15
    expect(laptop.locator("#who")).to_contain_text("Ranger 1")
    expect(laptop.locator("#who")).to_contain_text("of 2,250 XP")
    expect(laptop.locator("#traits")).to_contain_text("Woodwise")
    expect(laptop.get_by_role("button", name="3-in-6 Track")).to_be_visible()


def test_the_gm_is_asked_before_typing_in_a_level_past_the_top(laptop):
    laptop.goto(f"{table_of(laptop)}/sheets/new/")
    taps = Taps(laptop)
    taps.button("Type one in")
    laptop.get_by_label("Name").fill("Pip")
    laptop.get_by_label("Class").select_option("Halfling")
    laptop.get_by_label("Level").fill("9")
    taps.button("Join the party")
    expect(laptop.get_by_text("ends at level 8")).to_be_visible()
    taps.button("Do it anyway")
    expect(laptop.locator("#who")).to_contain_text("Halfling 9")
