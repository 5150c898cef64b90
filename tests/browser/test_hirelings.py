from playwright.sync_api import expect

from tests.browser.steps import press, tab


def test_the_gm_rolls_a_hireling_in_three_taps_and_a_player_pays_in_one(laptop, phone):
    press(laptop, "End the fight")
    tab(laptop, "Table")
    laptop.locator("#clock summary").click()
    press(laptop, "Safe")
    laptop.get_by_role("link", name="+ Character or hireling").click()
    laptop.get_by_role("button", name="Roll hirelings").click()
    laptop.get_by_label("Employer").select_option(label="Ysolde")
    laptop.get_by_role("button", name="Man-at-arms").click()
    expect(laptop.get_by_text("takes them on, for 1 gp a day").first).to_be_visible()
    expect(laptop.locator("#wages-due")).to_have_count(0)

    laptop.locator("#clock summary").click()
    press(laptop, "Day")
    due = laptop.locator("#wages-due")
    expect(due).to_contain_text("is owed to 7 hirelings")
    phone.locator("#hirelings").get_by_role("button", name="Pay").tap()
    expect(due).to_contain_text("is owed to 4 hirelings")
    press(laptop, "Pay wages")
    expect(laptop.get_by_text("Brannoc pays Dob, Wick wages of 2 gp").last).to_be_visible()
