"""A night from one paste to its recap. No figure that the module prints is typed again."""

from playwright.sync_api import expect

from tests.browser.steps import hit_points, hurt, join, overflow, press, set_up, tab

MODULE = """The Miller's Undercroft

Wandering monsters (d6): 1-3 1d4+1 goblins rolling a barrel, 4-6 1d4+1 skeletons

1. GRAIN CHUTE: The boards are rotten. Whoever goes first must save against Breath
or take 1d6 damage, and lands in room 2.

Read aloud: "Flour hangs in the air, and nothing has disturbed it for years."

2. MILLSTONE: An ogre sleeps on the stone.

Flour Ogre: AC 5 [14], HD 4+1 (19hp), Att 1 × club (1d10), MV 90' (30'), ML 10, XP 125

A sack holds 2,000 gp and a ruby (500 gp).
"""


def make_a_fighter(phone):
    phone.get_by_role("button", name="Type one in").click()
    for label, value in {"Name": "Brannoc", "HP": "12", "Gear": "sword, 6 torches"}.items():
        phone.get_by_label(label).fill(value)
    press(phone, "Join the party")
    expect(hit_points(phone)).to_have_text("12")


def bring_in_the_module(laptop):
    laptop.get_by_role("link", name="Adventure", exact=True).click()
    laptop.get_by_label("The module's text").fill(MODULE)
    press(laptop, "Read it")
    expect(laptop.locator("#main")).to_contain_text("Flour Ogre")
    press(laptop, "Add the adventure")
    laptop.locator("#room-list").get_by_role("link", name="GRAIN CHUTE").click()
    press(laptop, "The party is here")
    press(laptop, "Light a torch")
    expect(laptop.locator("#lights")).to_contain_text("6 turns")


def keep_a_note_through_a_slip(laptop):
    press(laptop.locator(".room-title"), "Edit")
    text = laptop.locator("#dialog textarea")
    text.fill(f"{text.input_value()}\n\nThe miller knows.")
    laptop.keyboard.press("Escape")  # It asks, and Playwright says no.
    press(laptop.locator("#dialog"), "Save")
    expect(laptop.locator("#room-text")).to_contain_text("The miller knows.")


def spring_the_trap(laptop, phone):
    press(laptop, "Show players")
    expect(phone.get_by_text("Flour hangs in the air").first).to_be_visible()
    assert "rotten" not in phone.content()
    laptop.get_by_role("button", name="save against Breath").click()
    laptop.locator("#dialog").get_by_role("checkbox", name="Brannoc").check()
    press(laptop.locator("#dialog"), "My dice")
    for face in ("4", "1"):  # The damage, and then the save.
        box = laptop.locator("#real-dice input.face").first
        expect(box).to_have_value("")
        box.fill(face)
        box.press("Enter")
    expect(hit_points(phone)).to_have_text("8")


def slay_the_ogre(laptop):
    laptop.locator("#room-text").get_by_role("link", name="room 2").click()
    expect(laptop.get_by_role("heading", name="2. MILLSTONE")).to_be_visible()
    laptop.keyboard.press("f")
    expect(laptop.locator("#round")).to_contain_text("Round 1")
    hurt(laptop, "Flour Ogre", 50)
    press(laptop, "End it")
    press(laptop, "Hand it over")
    expect(laptop.locator(".hoard")).to_contain_text("Taken: 2,000 gp")
    laptop.keyboard.press("n")
    expect(laptop.locator("#cleared")).to_contain_text("1 slain")


def flee_from_a_wanderer(laptop):
    while not laptop.locator("#wanderer").count():
        time = laptop.locator(".top .time").inner_text()
        laptop.keyboard.press("t")
        expect(laptop.locator(".top .time")).not_to_have_text(time)
    expect(laptop.locator("#wanderer")).to_contain_text("ft off")
    press(laptop.locator("#wanderer"), "Fight")
    expect(laptop.locator("#round")).to_contain_text("Round 1")
    press(laptop, "The party: flee")
    press(laptop, "They get away")
    expect(laptop.locator("#who-ran")).to_contain_text("The party fled.")


def go_back_to_town(laptop):
    tab(laptop, "Adventure")
    laptop.get_by_role("link", name="Haul so far: 2,500 gp and 125 XP of foes").click()
    laptop.get_by_role("button", name="Share out 2,625 XP").click()
    expect(laptop.locator("#can-level-up")).to_have_text("Brannoc can level up.")
    laptop.get_by_role("button", name="Level up Brannoc").click()
    expect(laptop.locator("#sharers")).to_contain_text("Fighter 2")
    expect(laptop.locator("#main")).to_contain_text("No treasure is waiting")


def test_a_night_from_one_paste_to_the_recap(server, device):
    laptop, phone = device("laptop"), device("phone")
    join(phone, set_up(laptop, server), "North")
    make_a_fighter(phone)
    bring_in_the_module(laptop)
    keep_a_note_through_a_slip(laptop)
    spring_the_trap(laptop, phone)
    slay_the_ogre(laptop)
    flee_from_a_wanderer(laptop)
    go_back_to_town(laptop)

    tab(laptop, "Table")
    press(laptop, "End the night")
    draft = laptop.locator(".unpublished textarea")
    draft.fill(f"{draft.input_value()} Next week, the mill itself.")
    press(laptop, "Publish")
    tab(phone, "Party")
    phone.get_by_text("Last time…").click()
    recap = phone.locator("#last-time")
    for told in ("Millstone", "Flour Ogre", "fled", "2,000 gp", "level 2", "the mill itself"):
        expect(recap).to_contain_text(told)
    assert overflow(phone)[0] == 0
