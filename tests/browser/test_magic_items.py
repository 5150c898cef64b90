from playwright.sync_api import expect

from tests.browser.steps import press, tab


def test_m5_a_scroll_is_given_a_spell_and_declared_from_the_fight_tab(phone):
    tab(phone, "Gear")
    phone.locator("#pack-new").fill("old scroll")
    phone.locator("#pack-new").press("Enter")
    phone.locator("#pack-things").get_by_text("Old scroll").click()
    press(phone, "List spells")
    phone.get_by_label("What it does").select_option("web")
    expect(phone.get_by_text("Webbed for")).to_be_visible()
    press(phone, "Save")
    expect(phone.get_by_text("casts Web")).to_be_visible()
    tab(phone, "Fight")
    phone.get_by_label("Use a potion, a scroll or a wand").click()
    phone.get_by_label("Use Old scroll").click()
    phone.get_by_role("button", name="Goblins all").click()
    expect(phone.get_by_text("Casting Web").first).to_be_visible()
