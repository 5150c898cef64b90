from playwright.sync_api import expect

from tests.browser.steps import hurt, press, tab


def test_f3_an_open_form_follows_the_fight_and_the_party_flees_in_two_taps(laptop, phone):
    tab(phone, "Fight")
    press(phone, "Declare for Ysolde")
    form = phone.locator("#dialog")
    for name in ("Goblin 1 unhurt", "Goblin 2 unhurt"):
        form.get_by_role("checkbox", name=name).check()
    form.get_by_text("Cover and other circumstances").click()
    form.get_by_label("Modifier").fill("2")

    hurt(laptop, "Goblin 1", 20)
    expect(form.get_by_role("alert")).to_have_text("No longer a target: Goblin 1.")
    expect(form.get_by_role("checkbox", name="Goblin 1 unhurt")).to_have_count(0)
    expect(form.get_by_role("checkbox", name="Goblin 2 unhurt")).to_be_checked()
    expect(form.get_by_label("Modifier")).to_have_value("2")

    form.get_by_text("More…").click()
    form.get_by_role("radio", name="All flee").check()
    expect(form).to_contain_text("The GM is asked")
    press(form, "Declare")
    press(laptop, "They all flee")
    press(laptop, "They get away")
    expect(laptop.locator("#who-ran")).to_contain_text("The party fled.")
    expect(phone.locator("#live")).to_contain_text("The party fled.")
