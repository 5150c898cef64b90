"""The look of a sheet: one screen on a laptop, and the right first screen on a phone."""

from playwright.sync_api import expect

from rules.classes import CLASSES
from tests.browser.steps import (
    from_the_sheet_menu,
    hit_points,
    intercept,
    overflow,
    press,
    row,
    tab,
)
from tests.sheets.pictures.files import plain

JUNK = ", ".join(f"curio number {letter}" for letter in "abcdefghijklmnopqrstuvwxyz")


def open_sheet(laptop, name):
    tab(laptop, "Table")
    row(laptop, name).get_by_role("link", name=name).click()
    expect(laptop.get_by_role("heading", name=name, level=1)).to_be_visible()


def assert_one_screen(laptop, *also):
    assert overflow(laptop) == [0, 0]
    for column in ("self", "deeds", "gear"):
        assert (column, overflow(laptop, f"#column-{column}")) == (column, [0, 0])
    for panel in ("#who", "#saves", "#attacks", "#feed", "#pack", *also):
        expect(laptop.locator(panel)).to_be_in_viewport(ratio=0.99)


def test_every_class_fits_one_screen_of_a_laptop(laptop):
    open_sheet(laptop, "Brannoc")
    laptop.get_by_label("Gear to add").fill(f"spear, dagger, short bow, {JUNK}")
    laptop.keyboard.press("Enter")
    expect(laptop.locator("#pack")).to_contain_text("number z")
    for each in CLASSES.values():
        from_the_sheet_menu(laptop, "Edit name and class")
        laptop.locator("[name=character_class]").select_option(label=each.name)
        press(laptop, "Save")
        expect(laptop.locator(".identity")).to_contain_text(each.name)
        expect(laptop.locator("#spells")).to_have_count(1 if each.casting else 0)
        assert_one_screen(laptop, "#abilities", "#exploring", "#about")

    for name, panel in [
        ("Ysolde", "#spells"),
        ("Mother Ula", "#turning"),
        ("Fenn", "#skills"),
        ("Old Hask", ".curse"),
        ("Dob", "#employment"),
    ]:
        open_sheet(laptop, name)
        assert_one_screen(laptop, panel)

    open_sheet(laptop, "Ysolde")
    for word in ("Darkness", "Water"):
        laptop.get_by_role("checkbox", name=word).check()
    expect(laptop.get_by_text("Which Word do you keep?")).to_be_visible()
    expect(laptop.get_by_role("button", name="Goblins")).to_be_in_viewport(ratio=0.99)


def assert_in_sight(phone, part):
    """Whole, and not behind the tabs."""
    box, tabs = part.bounding_box(), phone.locator(".tabs").bounding_box()
    assert 0 <= box["y"] < box["y"] + box["height"] <= tabs["y"]


def test_a_phone_s_first_screen_has_what_is_used_most(phone):
    attacks = phone.get_by_role("button", name="Attack with")
    for part in (hit_points(phone), attacks.nth(0), attacks.nth(1)):
        assert_in_sight(phone, part)
    for panel in ("#health", "#armour", "#abilities", "#saves"):
        assert_in_sight(phone, phone.locator(panel))
    assert overflow(phone)[0] == 0

    rare = [phone.get_by_text(name) for name in ("Drain a level", "Export or move", "or retire")]
    for each in rare:
        expect(each).to_be_hidden()
    press(phone, "More for this sheet")
    for each in rare:
        expect(each).to_be_in_viewport()


def test_a_changed_lycanthrope_s_counter_stays_in_view(laptop, phone):
    open_sheet(laptop, "Ysolde")
    from_the_sheet_menu(laptop, "Infect with lycanthropy")
    press(laptop, "Infect")
    press(laptop, "Force it")
    expect(laptop.locator("#counter")).to_be_visible()
    assert_one_screen(laptop, "#counter")
    phone.set_viewport_size({"width": 360, "height": 480})
    for name in ("Sheet", "Magic", "Gear", "Notes"):
        tab(phone, name)
        phone.evaluate("scrollTo({top: 9999, behavior: 'instant'})")
        assert phone.evaluate("scrollY") > 60
        assert_in_sight(phone, phone.locator("#counter"))


def test_a_player_uploads_a_portrait_and_the_gm_sees_it(laptop, phone):
    def upload(content):
        file = {"name": "me.png", "mimeType": "image/png", "buffer": content}
        phone.get_by_label("Upload a portrait").set_input_files(file)

    press(phone, "Change the picture")
    press(phone, "Witch")
    expect(row(laptop, "Ysolde").locator("img[src*=witch]")).to_be_visible()
    press(phone, "Change the picture")
    upload(b"Not a picture")
    expect(phone.get_by_role("alert").filter(has_text="isn't a picture")).to_be_visible()
    upload(plain())
    expect(phone.locator("#who .portrait")).to_have_js_property("naturalWidth", 256)
    expect(phone.get_by_role("dialog")).to_be_hidden()
    expect(row(laptop, "Ysolde").locator(".portrait")).to_have_js_property("naturalWidth", 72)


def test_a_slow_upload_holds_up_no_tap(phone):
    intercept(phone, "**/upload/", lambda route: None)
    press(phone, "Change the picture")
    file = {"name": "me.png", "mimeType": "image/png", "buffer": plain()}
    phone.get_by_label("Upload a portrait").set_input_files(file)
    expect(phone.get_by_text("Sending…")).to_be_visible()
    press(phone, "Cancel")
    press(phone, "Hurt")
    expect(hit_points(phone)).to_have_text("8")


def test_many_hit_points_keep_clear_of_the_amount_box_on_a_small_phone(phone):
    phone.set_viewport_size({"width": 320, "height": 568})
    from_the_sheet_menu(phone, "Edit HP and AC")
    phone.get_by_label("Maximum HP").fill("148")
    press(phone, "Save")
    expect(phone.locator(".gauge")).to_contain_text("of 148 HP")
    phone.get_by_label("Amount").fill("140")
    press(phone, "Heal")
    expect(phone.locator(".gauge")).to_contain_text("148 of 148 HP")
    words = phone.locator(".gauge .soft").bounding_box()
    assert words["x"] + words["width"] <= phone.get_by_label("Amount").bounding_box()["x"]
