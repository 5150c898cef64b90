"""Real dice typed on the Now list, and how few inputs they take."""

import re

from playwright.sync_api import expect

from tests.browser.steps import intercept, overflow, press, row, tab
from tests.browser.test_fights import keys, own_dice, settle

# By line, what the GM types. 11 of the 25 attacks hit.
MELEE = {
    "Dob": ["m"],
    "Wick": ["3", "Enter"],
    "Brannoc": ["9", "Space", "7", "Enter"],
    "Old Hask": ["6", "Enter"],
    "Mother Ula": ["m"],
    "9 Goblins": ["4", "Space", "2", "Tab", "6", "Enter"],
    "Big Maud": ["3", "Enter"],
    "Wolves 1, 2": ["3", "Enter"],
    "Grukk the Chief": ["m"],
}
MORALE = {
    "Goblins": ["6", "Enter"],
    "Wolves": ["p"],
    "Grukk the Chief": ["p"],
    "Lurker in the Well": ["p"],
}
MISSILES = {"Fenn": ["4", "Enter"], "Sal": ["m"]}


def marked(laptop):
    return laptop.locator(".now-line[aria-current] b")


def box(laptop):
    return laptop.locator("[data-room]:focus")


def switch_on(laptop):
    press(laptop, "My dice")
    expect(box(laptop)).to_be_visible()


def play(laptop, lines):
    """Who goes first depends on the sample's initiative."""
    return sum(keys(laptop, *lines[marked(laptop).inner_text()]) for _ in lines)


def test_a_round_of_the_sample_fight_takes_45_inputs_at_most(laptop):
    expect(laptop.locator(".now-line").filter(has_text="Dob")).to_contain_text("needs 13")
    expect(laptop.locator("[data-room]")).to_have_count(0)
    switch_on(laptop)
    expect(laptop.locator(".now-line").nth(5)).to_be_in_viewport(ratio=1)
    answers = []
    laptop.on("response", lambda response: answers.append(response.status))

    inputs = play(laptop, MELEE) + keys(laptop, "n", "n")
    inputs += play(laptop, MORALE) + keys(laptop, "n", "n")
    inputs += play(laptop, MISSILES) + keys(laptop, "n")

    expect(laptop.locator("#round")).to_contain_text("Round 2")
    expect(laptop.locator(".rail .now")).to_have_text("Melee")
    assert inputs == 34
    assert set(answers) <= {200, 204}  # A dialog would have been a 202.
    for name, left in (("Brannoc", "12/27"), ("Old Hask", "11/19"), ("Grukk the Chief", "7/15")):
        expect(row(laptop, name)).to_contain_text(left)
    slain = laptop.get_by_role("checkbox", name=re.compile(r"^Goblin [34]\b"))
    expect(laptop.locator(".foe.out").filter(has=slain)).to_have_count(2)
    expect(laptop.locator("#feed")).to_contain_text("Fenn hits Goblin 19, as stated.")
    expect(laptop.locator("#feed")).not_to_contain_text("Passed over")


def test_nothing_that_is_typed_is_lost(laptop, phone):
    switch_on(laptop)
    feed = laptop.locator("#feed")

    keys(laptop, "9", "Enter")
    expect(laptop.locator(".results[open] .problem")).to_contain_text("d6 does 1 to 6 damage")
    press(phone, "Hurt")
    expect(feed).to_contain_text("Ysolde takes 1 damage")
    expect(box(laptop)).to_have_value("9")
    press(laptop, "Do it anyway")
    expect(feed).to_contain_text("Dob hits Goblin 1, as stated. d6 = 9 damage")
    keys(laptop, "u")
    expect(marked(laptop)).to_have_text("Dob")

    held = []
    intercept(laptop, "**/do/", lambda route: held.append(route), times=1)
    laptop.keyboard.type("m\n*19\n1\n")
    expect(laptop.locator("[data-busy]")).to_have_count(1)
    held[0].continue_()
    expect(feed).to_contain_text(re.compile(r"Wick hits Goblin 2: 19 .* 1 damage"))
    expect(feed).to_contain_text("Dob misses Goblin 1, as stated.")

    settle(laptop)
    laptop.get_by_role("button", name="Old Hask: give the result").click()
    keys(laptop, "Enter")
    expect(feed).to_contain_text(re.compile(r"Old Hask (hits|misses) Grukk the Chief: \d"))
    row(laptop, "Ysolde").get_by_role("checkbox").click()
    keys(laptop, "2", "Enter")
    expect(row(laptop, "Ysolde")).to_contain_text("6/9")
    keys(laptop, "Space")
    expect(feed).to_contain_text("Melee is rolled")
    expect(laptop.locator("dialog[open]")).to_have_count(0)


def test_a_player_gives_the_d20_and_then_the_damage(laptop, phone):
    tab(phone, "Fight")
    own_dice(phone)
    phone.get_by_label("Declare for Ysolde").click()
    phone.get_by_role("radio", name="Melee").check()
    settle(phone)
    phone.locator("#dialog").get_by_role("checkbox", name="Grukk").check()
    press(phone.locator("#dialog"), "Declare")

    phone.get_by_placeholder("d20").fill("18")
    expect(phone.locator("#seen")).not_to_contain_text("needs")
    assert overflow(phone)[0] == 0
    phone.get_by_role("button", name="d20", exact=True).tap()
    expect(phone.get_by_label("damage d4-1")).to_be_focused()
    phone.keyboard.type("3")
    phone.get_by_role("button", name="Done").tap()
    expect(row(laptop, "Grukk the Chief")).to_contain_text("10/15")
