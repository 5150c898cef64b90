"""Spells in a fight, and how few inputs they take the GM."""

import re

from playwright.sync_api import expect

from tests.browser.steps import press, row, tab
from tests.browser.test_fights import keys, new_fight, phase, settle


def click(*targets):
    """Returns how many there were."""
    for target in targets:
        target.click()
        settle(target.page)
    return len(targets)


def button(scope, name):
    return scope.get_by_role("button", name=re.compile(f"^{name}")).first


def to_the_magic_phase(laptop):
    phase(laptop, "Magic")
    laptop.locator("#now").focus()


def test_sleep_and_a_fireball_take_the_gm_four_inputs_at_most(laptop, phone):
    tab(phone, "Magic")
    press(phone, "Casting options")
    phone.get_by_label("Casts by").select_option("slots")
    phone.get_by_label("Caster level").fill("5")
    press(phone, "Save")
    phone.get_by_label("Spells to add").fill("sleep, fireball")
    phone.keyboard.press("Enter")
    click(*(button(phone, f"Memorise {name}") for name in ("Sleep", "Sleep", "Fire Ball")))
    new_fight(laptop, "6 gob", "3 ogres")
    now, feed = laptop.locator("#now"), laptop.locator("#feed")

    click(button(phone, "Cast Sleep"))
    keys(laptop, "n")
    expect(phone.locator("#aim")).to_contain_text("A fight has begun.")
    expect(phone.locator("#aim")).not_to_contain_text("My dice")
    click(button(phone, "Goblins"))
    to_the_magic_phase(laptop)
    expect(now).to_contain_text("on 6 Goblins: Asleep for 4d4 turns")
    assert keys(laptop, "Space") == 1
    expect(feed).to_contain_text(re.compile(r"Goblin .*: Asleep for"))

    keys(laptop, "n")
    click(phone.get_by_role("link", name="Spell", exact=True))
    click(button(phone, "Declare Fire Ball"), button(phone, "Ogres"))
    to_the_magic_phase(laptop)
    expect(now).to_contain_text("on Ogres 1–3? 5d6 fire damage, save against Spells for half")
    assert keys(laptop, "Space", "Enter") == 2
    expect(feed).to_contain_text("of 3 save against Spells")

    # For a player with no phone, from picking the caster to the spell going off with the rest.
    keys(laptop, "n")
    dialog = laptop.locator("#dialog")
    inputs = click(row(laptop, "Ysolde").get_by_role("checkbox")) + keys(laptop, "s")
    assert inputs + click(button(dialog, "Declare Sleep"), button(dialog, "Goblins")) == 4
    expect(row(laptop, "Ysolde")).to_contain_text("Casting Sleep")


def test_m6_words_that_were_ruled_on_take_one_key_the_next_time(laptop, phone):
    def cast(other_word, name=None):
        tab(phone, "Magic")
        compose = phone.locator("#compose")
        for word in ("Water", other_word):
            compose.get_by_role("checkbox", name=word).check()
        compose.get_by_role("radio", name="Water").check()
        if name:
            compose.get_by_label("Name the spell").fill(name)
        else:
            expect(compose).to_contain_text("As ruled before: 1 damage, Drenched")
        click(button(compose, "Ogres"))
        to_the_magic_phase(laptop)

    new_fight(laptop, "2 ogres hp20")
    keys(laptop, "n")
    cast("Darkness", "Water of Darkness")
    keys(laptop, "Space")
    expect(laptop.locator("#dialog").get_by_label("Dice", exact=True)).to_have_value("2d6")
    laptop.keyboard.type("1")
    laptop.get_by_label("Condition", exact=True).fill("Drenched")
    keys(laptop, "Enter")
    expect(laptop.locator("#feed")).to_contain_text("Ogre 2 takes 1 damage (19 of 20)")

    tab(phone, "Magic")
    compose = phone.locator("#compose")
    compose.get_by_role("checkbox", name="Water").check()
    compose.get_by_label("Name the spell").fill("Drizzle")
    keys(laptop, "q")
    for words in ("The fight has ended.", "It heals someone", "My dice"):
        expect(compose).to_contain_text(words)
    expect(compose.get_by_label("Name the spell")).to_have_value("Drizzle")

    tab(laptop, "Table")
    click(laptop.locator("#clock summary"), button(laptop, "Safe"), button(laptop, "Night's rest"))
    tab(phone, "Magic")
    assert click(button(phone, "Same as yesterday")) == 1
    keys(laptop, "f", "a", *"2", "Space", *"ogres", "Space", *"hp9", "Enter", "n")
    cast("Darkness")
    assert keys(laptop, "Space") == 1
    expect(laptop.locator("#feed")).to_contain_text("Ogre 2 takes 1 damage (8 of 9)")
    expect(laptop.locator("#feed")).to_contain_text("Ysolde casts Water of Darkness")
