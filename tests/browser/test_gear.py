"""Typing gear, shopping and the price list."""

from playwright.sync_api import expect

from tests.browser.steps import overflow, press, tab


def test_gear_is_understood_as_it_is_typed_and_one_tap_changes_its_kind(phone):
    tab(phone, "Gear")
    phone.get_by_label("Gear to add to carried").fill("plate mail and shield, frying pan")
    understood = phone.locator("#pack-understood")
    expect(understood).to_contain_text("Plate mail Armour · AC 3 [16]")
    understood.get_by_role("radiogroup", name="Frying pan").get_by_text("Weapon", exact=True).tap()
    expect(understood).to_contain_text("Frying pan Weapon · 1d6")
    press(phone.locator("#pack"), "Add")
    expect(phone.locator("#pack-things")).to_contain_text("Frying pan 1d6")
    expect(understood).to_be_empty()
    assert overflow(phone)[0] == 0


def test_a_basket_outlasts_a_reload_and_follows_the_gms_prices(phone, laptop):
    tab(phone, "Gear")
    phone.get_by_role("link", name="Shop").tap()
    phone.get_by_role("button", name="Add Chain mail").tap()
    phone.get_by_label("Search the price list").fill("zzyzx")
    expect(phone.get_by_text("The shop has nothing of that name")).to_be_visible()
    phone.get_by_label("Search the price list").fill("lantren")
    expect(phone.locator("#search-note")).to_have_text("Showing “lantern”.")
    expect(phone.get_by_role("button", name="Add Lantern")).to_be_visible()
    phone.get_by_label("Search the price list").fill("torches")
    expect(phone.get_by_role("button", name="Add Chain mail")).to_be_hidden()
    phone.get_by_role("button", name="Add Torches").dblclick()
    expect(phone.locator("#till")).to_contain_text("20 gp left 5 [14] AC 90 (30) move")
    phone.reload()

    laptop.goto(phone.url)
    laptop.get_by_role("link", name="Edit the price list").click()
    expect(laptop.get_by_role("button", name="Add Chain mail")).to_have_count(0)
    laptop.get_by_role("button", name="Chain mail").click()
    laptop.get_by_role("textbox", name="Price").fill("45")
    laptop.keyboard.press("Enter")

    phone.get_by_role("button", name="Buy for 47 gp").tap()
    expect(phone.locator("#armour")).to_contain_text("5 [14]")
    expect(phone.locator("#move")).to_contain_text("90 (30)")
