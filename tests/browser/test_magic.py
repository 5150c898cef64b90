from playwright.sync_api import expect

from tests.browser.steps import from_the_sheet_menu, mark, press, row, still_marked, tab


def end_the_fight(laptop):
    press(laptop, "End the fight")
    expect(laptop.get_by_text("Over, in round 1")).to_be_visible()
    tab(laptop, "Table")


def test_w5_the_published_example_on_a_phone(laptop, phone):
    end_the_fight(laptop)
    laptop.locator("#clock summary").click()
    press(laptop, "Safe")
    press(laptop, "Night's rest")
    tab(phone, "Magic")
    mark(phone)
    expect(phone.get_by_text("Rested, and ready")).to_be_visible()
    for word in ("Darkness", "Mind", "Water", "Free"):
        phone.locator("#memorise").get_by_label(word).check()
    press(phone, "Memorise these")
    spell = phone.locator("#compose")
    expect(spell.locator(".word")).to_have_count(4)
    for words, keep, left in [
        (["Water", "Darkness"], "Darkness", ["Darkness", "Free", "Mind"]),
        (["Free", "Mind"], "Mind", ["Darkness", "Mind"]),
        (["Mind", "Darkness"], "Darkness", ["Darkness"]),
        (["Darkness"], None, []),
    ]:
        for word in words:
            spell.get_by_role("checkbox", name=word).check()
        if keep:
            spell.get_by_role("radio", name=keep).check()
        press(phone, "Cast it")
        expect(spell.locator(".word:not(.gone)")).to_have_text(left)
        expect(spell.get_by_text("Tap one, two or three")).to_be_visible()
    expect(spell.locator(".gone")).to_have_count(4)
    assert still_marked(phone)


def test_a_werewolf_from_forced_change_to_waking_up(laptop, phone):
    end_the_fight(laptop)
    laptop.locator("#clock summary").click()
    press(laptop, "Safe")
    laptop.get_by_role("link", name="Ysolde").click()
    from_the_sheet_menu(laptop, "Infect with lycanthropy")
    laptop.get_by_label("Beast").select_option("werewolf")
    press(laptop, "Infect")
    expect(phone.get_by_text("8.3% to keep control")).to_be_visible()

    press(laptop, "Menu")
    laptop.get_by_label("Always use my own dice").check()
    laptop.keyboard.press("Escape")
    laptop.get_by_role("button", name="Force it").click()
    expect(laptop.locator(".face")).to_have_count(3)
    laptop.keyboard.type("665\n")
    expect(phone.locator("#armour")).to_have_text("AC 5 [14] as a werewolf")

    tab(laptop, "Table")
    for state, rounds in (("in control", 3), ("raging", 4)):
        for left in range(rounds, 0, -1):
            expect(row(laptop, "Ysolde")).to_contain_text(f"werewolf, {state}, {left} round")
            expect(phone.locator(".curse [data-announce]")).to_contain_text(f"{left} round")
            laptop.keyboard.press("r")
    laptop.get_by_label("save against Petrification").fill("2")
    press(laptop, "That's what I rolled")
    expect(phone.locator("#conditions")).to_contain_text("Unconscious")
    expect(row(laptop, "Ysolde")).to_contain_text("Unconscious")
    laptop.locator("#clock summary").click()
    for button in ("Put out", "Hour"):
        press(laptop, button)
    expect(row(laptop, "Ysolde")).not_to_contain_text("Unconscious")
    expect(phone.locator("#conditions")).not_to_contain_text("Unconscious")
