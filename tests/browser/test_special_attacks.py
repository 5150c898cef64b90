"""Special attacks, and how few inputs they take."""

import re

from playwright.sync_api import expect

from tests.browser.steps import overflow, press, row
from tests.browser.test_fights import keys, new_fight, own_dice, phase
from tests.browser.test_spells import button, click


def hit(laptop, attacker, target):
    row(laptop, attacker).get_by_role("checkbox").click()
    keys(laptop, "e")
    dialog = laptop.locator("#dialog")
    dialog.get_by_role("checkbox", name=target).check()
    click(button(dialog, "It hits"))


def test_f1_a_ghouls_paralysis_takes_one_input(laptop, phone):
    new_fight(laptop, "ghoul")
    keys(laptop, "n")
    phase(laptop, "Melee")
    up, feed = laptop.locator(".now-line[aria-current]"), laptop.locator("#feed")

    # On the sheet that the player has open.
    hit(laptop, "Ghoul", "Ysolde")
    expect(up).to_contain_text(re.compile(r"Ysolde\s+needs \d+.*save against Paralysis", re.S))
    expect(phone.locator("main")).to_contain_text(
        re.compile(r"Save against Paralysis \(from Ghoul\), needs \d+")
    )
    assert overflow(phone)[0] == 0
    assert click(button(phone, "Save against Paralysis")) == 1
    expect(feed).to_contain_text(re.compile(r"Ysolde against Paralysis: .* (Saved|Failed)"))
    expect(phone.locator("main")).not_to_contain_text("Save against Paralysis")

    hit(laptop, "Ghoul", "Brannoc")
    assert keys(laptop, "r") == 1
    expect(feed).to_contain_text("Brannoc against Paralysis:")

    # With a real die, which has failed.
    own_dice(laptop)
    laptop.get_by_role("button", name=re.compile("^Undo")).click()
    expect(up).to_contain_text("save against Paralysis")
    assert keys(laptop, "m") == 1
    expect(row(laptop, "Brannoc")).to_contain_text("Paralysed")
    expect(laptop.locator("dialog[open]")).to_have_count(0)


def test_f1_a_dragon_breathes_from_its_tag(laptop):
    new_fight(laptop, "white dragon hp4")
    keys(laptop, "n")
    dialog = laptop.locator("#dialog")
    click(button(row(laptop, "White dragon"), "Breath"))
    for name in ("Brannoc", "Old Hask"):
        dialog.get_by_role("checkbox", name=name).check()
    press(dialog, "Roll now")
    expect(laptop.locator(".now-line").filter(has_text="save against Breath")).to_have_count(2)
    keys(laptop, "Space")
    expect(laptop.locator("#feed")).to_contain_text(re.compile("Old Hask takes [24] damage"))
    expect(row(laptop, "White dragon")).to_contain_text("×2")
