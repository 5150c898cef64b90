import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.steps import add_foes, enter, press, row


def file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def looks_right(page):
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    violations = Axe().run(page).response["violations"]
    assert not [v["id"] for v in violations if v["impact"] in ("serious", "critical")]


def test_a_gm_imports_answers_and_searches_on_a_phone(device, demo):
    page = enter(device("phone"), demo.links["GM"])
    page.goto(f"{demo.url}/bestiary/")
    choose = page.get_by_label("Choose files")
    choose.set_input_files(file("atlas.txt", "x" * (10 * 2**20 + 1)))
    expect(page.get_by_role("alert")).to_contain_text("over 10 MB")

    horde = "".join(f"Imp #{n}: AC 5, HD 2\n" for n in range(260))
    choose.set_input_files([file("imps.txt", horde), file("porter.txt", "Porter AC 9 HD 1")])
    press(page, "Descending: 9 [10]")
    expect(page.get_by_text("261 ready")).to_be_visible()
    looks_right(page)
    press(page, "Add 261 to my bestiary")

    page.get_by_label("Search the bestiary").press_sequentially("portres")
    expect(page.locator("#results .item")).to_have_count(1)
    expect(page.locator("#results .item")).to_contain_text("9 [10]")
    looks_right(page)


def test_a_paste_on_the_tracker_is_previewed_questioned_and_corrected(laptop):
    box, dialog = laptop.get_by_label("Add foes"), laptop.locator("#dialog")
    box.fill("Porter AC 9 HD 1")
    press(laptop, "Preview")
    press(dialog, "Cancel")
    expect(box).to_have_value("Porter AC 9 HD 1")
    press(laptop, "Preview")
    press(dialog, "Descending: 9 [10]")
    dialog.get_by_text("Derived: attacks, morale").click()
    dialog.get_by_label("HP", exact=True).fill("none")
    press(dialog, "Add to the fight")
    expect(dialog).to_contain_text("“none” isn't hit points")
    dialog.get_by_label("HP", exact=True).fill("23")
    press(dialog, "Add to the fight")
    expect(row(laptop, "Porter")).to_contain_text("23/23")
    expect(box).to_have_value("")


def test_a_double_click_adds_foes_once(laptop):
    box, twice = laptop.get_by_label("Add foes"), "button => { button.click(); button.click(); }"
    box.fill("ogre")
    laptop.get_by_role("button", name="Add", exact=True).evaluate(twice)
    expect(box).to_have_value("")
    box.fill("troll")
    press(laptop, "Preview")
    laptop.get_by_role("button", name="Add to the fight").evaluate(twice)
    expect(box).to_have_value("")
    add_foes(laptop, "ogre, troll")  # Taps keep their order, so the others have all arrived.
    for kind in ("Ogre", "Troll"):
        expect(laptop.get_by_role("checkbox", name=re.compile(f"^{kind}"))).to_have_count(2)


def test_names_are_offered_while_typing_and_a_made_up_one_is_pointed_out(laptop):
    box, hints = laptop.get_by_label("Add foes"), laptop.locator("#foes-hints")
    box.fill("2 zealots, 3 trol")
    expect(hints).to_contain_text("2 Zealots (made up)")
    hints.get_by_role("button", name="Troll", exact=True).click()
    expect(box).to_have_value("2 zealots, 3 Troll")
    box.press("Enter")
    expect(laptop.get_by_text("Zealot isn't in the bestiary").first).to_be_visible()
    expect(hints).to_be_hidden()


def test_special_attacks_are_unfolded_added_and_removed_on_a_phone(device, demo):
    page = enter(device("phone"), demo.links["GM"])
    page.goto(f"{demo.url}/bestiary/new/?like=Medusa")
    special = page.get_by_role("group", name="Special attacks and defences")
    special.get_by_text("Poisoned for 1 turn").click()
    special.get_by_label("Lasts").fill("3 rounds")
    expect(special).to_contain_text("Poisoned for 3 rounds")
    special.get_by_text("Petrified, save").click()
    special.get_by_role("button", name="Remove it").nth(1).click()
    special.get_by_text("Add a special attack").click()
    press(special, "Level drain")
    expect(special.get_by_label("Levels drained").last).to_have_value("1")
    page.get_by_label("Special abilities and notes").fill("Half damage from cold.")
    press(special, "Suggest these from its text")
    expect(special).to_contain_text("Defences half from cold")
    looks_right(page)
    press(page, "Save to my bestiary")
    card = page.locator("#results .item").first
    expect(card).to_contain_text(re.compile(r"3 rounds.*drains 1 level.*half from cold", re.S))
    expect(card).not_to_contain_text("Gaze")
