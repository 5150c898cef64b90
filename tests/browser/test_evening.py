"""A first evening, from a fresh install: one laptop and two phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    add_foes,
    hit_points,
    hurt,
    join,
    mark,
    press,
    row,
    set_up,
    still_marked,
    tab,
)

OGRE = "Ogre (AC 5; HD 4+1; hp 19; MV 90' (30');\n#AT 1 club; D 1-10; Save F4; ML 10)"


def roll_up(phone, name):
    phone.get_by_role("button", name="Roll one up").click()
    phone.get_by_label("Name").fill(name)
    press(phone, "Roll")
    phone.get_by_role("button", name="Thief").click()
    expect(phone.get_by_text("Thief 1")).to_be_visible()


def type_in(phone, name):
    phone.get_by_role("button", name="Type one in").click()
    for label, value in {"Name": name, "Level": "2", "STR": "16", "HP": "abc"}.items():
        phone.get_by_label(label).fill(value)
    phone.get_by_label("Gear").fill("sword, chain, shield")
    press(phone, "Join the party")
    expect(phone.get_by_text("“abc” won't do")).to_be_visible()
    phone.get_by_label("HP").fill("12")
    press(phone, "Join the party")
    expect(phone.locator("#armour")).to_contain_text("AC 4 [15]")


def test_the_evening(server, device):
    laptop, one, two = device("laptop"), device("phone"), device("phone")
    link = set_up(laptop, server)
    assert link.startswith(f"http://{server.lan}:{server.port}/")
    join(one, link, "North")
    join(two, link, "South")
    mark(laptop, one, two)
    roll_up(one, "Fenn")
    type_in(two, "Brannoc")
    expect(laptop.locator("#company")).to_have_text("2 live")

    press(laptop, "New fight")
    for foes in ("8 gob", "6 cultists hd2 ac7", OGRE):
        add_foes(laptop, foes)
    expect(laptop.locator(".foe")).to_have_count(14)
    expect(laptop.get_by_text("6 of 6 · AC 7 [12] · HD 2")).to_be_visible()
    expect(row(laptop, "Ogre")).to_contain_text("19/19")

    tab(one, "Fight")
    laptop.keyboard.press("n")
    expect(laptop.get_by_text("acts first")).to_be_visible()
    for phase in ("Morale", "Declarations", "Missiles & Movement", "Melee", "Magic"):
        expect(laptop.locator(".rail .now")).to_have_text(phase)
        expect(one.get_by_role("heading", name=f"Round 1: {phase}")).to_be_visible()
        laptop.keyboard.press("n")
    expect(two.locator("#page").get_by_text("Round 2: Morale")).to_be_visible()

    hurt(laptop, "Brannoc", 5)
    expect(hit_points(two)).to_have_text("7")
    two.get_by_label("Amount").fill("2")
    press(two, "Heal")
    expect(row(laptop, "Brannoc")).to_contain_text("9/12")

    hurt(laptop, "Brannoc", 99)
    expect(hit_points(two)).to_have_text("0")
    laptop.get_by_role("button").filter(has_text="Undo: Brannoc takes 99 damage").click()
    expect(hit_points(two)).to_have_text("9")

    hurt(laptop, "Ogre", 4)
    expect(row(laptop, "Ogre")).to_contain_text("15/19")
    server.kill()
    press(two, "Heal")
    expect(two.locator(".notices").get_by_text("1 tap waiting")).to_be_visible()
    server.start()
    expect(row(laptop, "Brannoc")).to_contain_text("11/12")
    expect(row(laptop, "Ogre")).to_contain_text("15/19")
    laptop.keyboard.press("n")
    expect(one.get_by_role("heading", name="Round 2: Declarations")).to_be_visible()
    assert still_marked(laptop, one, two)


@pytest.mark.own_server
def test_next_week_at_another_address(demo, laptop, device):
    tab(laptop, "Players")
    press(laptop, "Let phones in")
    link = laptop.locator("#join-link").inner_text()
    phone = device("phone")
    phone.goto(link)
    phone.get_by_text("I've played before").click()
    press(phone, "Player")
    expect(laptop.locator("#seat-requests")).to_contain_text(phone.locator(".big").inner_text())
    press(laptop, "Let Player in")
    expect(phone.get_by_role("heading", name="Ysolde")).to_be_visible()
