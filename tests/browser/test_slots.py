from playwright.sync_api import expect

from tests.browser.steps import press, tab


def test_m2_first_spells_memorised_twice_and_again_in_one_tap(laptop, phone):
    press(laptop, "End the fight")
    tab(laptop, "Table")
    laptop.locator("#clock summary").click()
    press(laptop, "Safe")
    tab(phone, "Magic")
    press(phone, "Casting options")
    phone.get_by_label("Casts by").select_option("slots")
    press(phone, "Save")
    press(phone, "Add Shield")
    phone.get_by_role("button", name="Memorise Shield").dblclick()
    ready = phone.get_by_role("button", name="Cast Shield")
    expect(ready).to_have_count(2)
    ready.first.click()
    press(phone, "Cast it")
    expect(ready).to_have_count(1)

    tab(phone, "Sheet")
    press(laptop, "Night's rest")
    again = phone.get_by_role("button", name="Same as yesterday")
    expect(again).to_be_visible()
    again.click()
    tab(phone, "Magic")
    expect(ready).to_have_count(2)
