"""Whole fights, and how few inputs they take."""

import re

from playwright.sync_api import expect

from tests.browser.steps import add_foes, from_the_sheet_menu, hit_points, hurt, press, row, tab


def keys(page, *pressed):
    """Press each key once the tap before it has been answered. Returns how many there were."""
    for key in pressed:
        page.keyboard.press(key)
        settle(page)
    return len(pressed)


def settle(page):
    expect(page.locator("[data-busy], .htmx-request")).to_have_count(0)


def own_dice(page):
    press(page, "Menu")
    page.get_by_label("Always use my own dice").check()
    page.keyboard.press("Escape")
    expect(page.locator("link[href$='results.css']")).to_be_attached()


def faces(page, *throws):
    """Answer a prompt for real dice with each throw in turn."""
    for throw in throws:
        boxes = page.locator("#real-dice .face")
        expect(boxes).to_have_count(len(throw))
        expect(boxes.first).to_have_value("")
        for box, face in zip(boxes.all(), throw, strict=True):
            box.fill(str(face))
        press(page, "That's what I rolled")
        settle(page)


def phase(laptop, name):
    laptop.locator(".rail").get_by_role("button", name=name).click()
    expect(laptop.locator(".rail .now")).to_contain_text(name)


def new_fight(laptop, *foes):
    keys(laptop, "q")
    tab(laptop, "Table")
    keys(laptop, "f")
    for text in foes:
        add_foes(laptop, text)


def compose(scope, words, keep=None):
    for word in words:
        scope.locator("#compose").get_by_role("checkbox", name=word).check()
    if keep:
        scope.get_by_role("radio", name=keep).check()
    press(scope, "Declare it")
    settle(scope)


def test_the_speed_of_talk(laptop):
    assert keys(laptop, *"a8", "Space", *"gob", "Enter") == 7
    expect(laptop.get_by_text("38 of 38")).to_be_visible()
    assert keys(laptop, "u") == 1
    expect(laptop.get_by_text("30 of 30")).to_be_visible()

    row(laptop, "Grukk the Chief").get_by_role("checkbox").click()
    assert 1 + keys(laptop, "3", "Enter") == 3
    expect(row(laptop, "Grukk the Chief")).to_contain_text("10/15")
    assert keys(laptop, *"g14", "Enter", "9", "Enter") == 6
    expect(laptop.locator("#feed")).to_contain_text("Goblin 14 takes 9 damage")
    keys(laptop, "u", "Escape")

    keys(laptop, "t")
    expect(laptop.locator("#dialog").get_by_role("checkbox", checked=True)).to_have_count(1)
    keys(laptop, "Escape")
    goblins = laptop.locator(".now-line").filter(has=laptop.locator("b", has_text="9 Goblins"))
    goblins.scroll_into_view_if_needed()
    place = laptop.locator(".now-line").last.bounding_box()
    press(goblins, "Roll")
    expect(laptop.locator("#feed")).to_contain_text(re.compile(r"Goblins: \d of 9 attacks hit"))
    keys(laptop, "u")
    assert laptop.locator(".now-line").last.bounding_box() == place

    keys(laptop, "n", "n")
    expect(laptop.locator(".rail .now")).to_have_text("Morale")
    assert keys(laptop, "n", "n", "Space", "n", "Space", "n", "Space", "n") == 8
    expect(laptop.locator("#round")).to_contain_text("Round 3")
    for played in ("Missiles & Movement", "Melee"):
        expect(laptop.locator("#feed")).to_contain_text(f"{played} is rolled")

    keys(laptop, "q")
    tab(laptop, "Table")
    assert keys(laptop, *"fa8", "Space", *"gob", "Enter", "n") == 9
    expect(laptop.get_by_text("acts first")).to_be_visible()
    keys(laptop, "?")
    expect(laptop.get_by_text("Roll the whole phase")).to_be_visible()


def test_an_interrupted_spell_a_locked_duel_and_a_rout(laptop, phone):
    new_fight(laptop, "shaman hd3 hp20 ml12", "4 gob hp2")
    keys(laptop, "n", *"gsha", "Enter", "o")
    from_the_sheet_menu(laptop, "Take up magic")
    press(laptop, "Casting options")
    laptop.get_by_label("Has a spellbook").check()
    press(laptop, "Save")
    expect(laptop.get_by_label("Words to add")).to_be_visible()
    tab(laptop, "Fight")
    own_dice(laptop)

    tab(phone, "Magic")
    compose(phone, ["Fire"])
    phase(laptop, "Melee")
    hurt(laptop, "Ysolde", 1)
    expect(row(laptop, "Ysolde")).to_contain_text("hurt: save due")
    keys(laptop, "n", "2", "Enter")
    expect(laptop.locator("#feed")).to_contain_text("Ysolde is interrupted: Fire is lost.")
    tab(phone, "Magic")
    expect(phone.locator("#compose .gone")).to_contain_text("Fire")

    keys(laptop, "n", *"gsha", "Enter", "e")
    laptop.get_by_role("radio", name="Counter").check()
    settle(laptop)
    press(laptop.locator("#dialog"), "Declare")
    compose(phone, ["Water", "Darkness"], keep="Water")
    phase(laptop, "Magic")
    expect(laptop.locator(".now-line")).to_contain_text("goes off 42%")
    keys(laptop, "4", "Space", "4", "Enter")
    tab(phone, "Fight")
    expect(phone.get_by_role("button", name="Locked in a duel")).to_be_visible()

    keys(laptop, "n")
    phase(laptop, "Magic")
    keys(laptop, "6", "Space", "1", "Enter", "3", "Enter")
    expect(row(laptop, "Shaman")).to_contain_text("No spellcasting")
    keys(laptop, "r")
    for name in ("Goblin 1", "Goblin 2", "Goblin 3"):
        laptop.locator("#dialog").get_by_role("checkbox", name=name).check()
    laptop.locator("#dialog").get_by_label("Dice", exact=True).fill("4")
    press(laptop, "It goes off")
    expect(laptop.get_by_text("morale check: half strength")).to_be_visible()
    keys(laptop, "n", "6", "Space", "5", "Enter")
    expect(phone.get_by_text("Fled: no. 4")).to_be_visible()

    keys(laptop, "q", "Space")
    expect(laptop.get_by_label("XP for monsters")).to_have_value("20")
    laptop.get_by_label("gp").fill("200")
    press(laptop, "Share it out")
    expect(phone.locator("#feed")).to_contain_text("Ysolde earns 22 XP")


def test_from_a_sundered_shield_to_a_refused_bargain(laptop, phone):
    press(laptop, "Menu")
    laptop.get_by_role("link", name="House rules").click()
    press(laptop, "BCPRPG")
    tab(laptop, "Fight")
    new_fight(laptop, "ogre")
    keys(laptop, "n")
    tab(phone, "Gear")
    phone.get_by_label("Gear to add to carried").fill("shield")
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("button", name="Worn")).to_be_visible()
    tab(phone, "Fight")
    own_dice(phone)

    hurt(laptop, "Ysolde", 12)
    press(phone, "Sunder it")
    faces(phone, [7])
    expect(hit_points(phone)).to_have_text("4")
    hurt(laptop, "Ysolde", 12)
    expect(phone.locator("#seen")).to_contain_text("bleeding, 6 rounds to the Gates")
    hurt(laptop, "Ysolde", 4)
    while "Round 3" not in laptop.locator("#round > b").inner_text():
        keys(laptop, "n")

    phone.get_by_label("What Ysolde sees").fill("A stair that only goes down.")
    press(phone, "Tell the table")
    expect(laptop.locator(".gates")).to_contain_text("A stair that only goes down.")
    phone.get_by_role("button", name="Draw the Last Breath").click()
    faces(phone, [4, 4])
    laptop.get_by_label("Death's bargain").fill("Leave your Words here.")
    press(laptop, "Offer it")
    press(phone, "Refuse, and die")
    expect(row(laptop, "Ysolde")).to_contain_text("dead")
    tab(phone, "Party")
    phone.get_by_role("link", name="The fallen").click()
    expect(phone.get_by_text("Refused Death's bargain: Leave your Words here.")).to_be_visible()


def test_s1_s2_s3_a_round_of_bx(laptop, phone):
    press(laptop, "Menu")
    laptop.get_by_role("link", name="House rules").click()
    laptop.get_by_role("button", name="B/X").click()
    tab(laptop, "Fight")
    new_fight(laptop, "ogre hp90")
    keys(laptop, "n", "b")
    tab(phone, "Magic")
    press(phone, "Casting options")
    phone.get_by_label("Casts by").select_option("words")
    press(phone, "Save")
    compose(phone, ["Fire"])
    own_dice(laptop)

    keys(laptop, "n", "1", "Space", "6", "Enter")
    expect(laptop.locator("#now-title")).to_contain_text("Foes")
    expect(phone.locator("#round-status .acting")).to_have_text("Foes")
    hurt(laptop, "Ysolde", 2)
    expect(phone.locator("#feed")).to_contain_text("Ysolde is hit: Fire is lost.")

    keys(laptop, "n")
    expect(phone.locator("#round-status .acting")).to_have_text("The party")
    expect(laptop.locator("#now .now-line").first).to_contain_text("Fenn")
    expect(laptop.locator("#now")).not_to_contain_text("Old Hask")
    keys(laptop, "n")
    expect(laptop.locator("#now .now-line b")).to_have_text(["Sal", "Old Hask"])
    keys(laptop, "n")
    expect(phone.locator("#round-status h1")).to_have_text("Round 2: Declarations")


def test_o_opens_the_sheet_of_whoever_is_picked(laptop):
    for name in ("Ysolde", "Goblin 7"):
        laptop.locator(f'[form=picks][aria-label^="{name}"]').check()
        laptop.keyboard.press("o")
        expect(laptop.get_by_role("heading", name=name, level=1)).to_be_visible()
        tab(laptop, "Fight")


def test_a_narrow_phone_shows_targets_at_once_and_rare_actions_on_asking(phone):
    phone.set_viewport_size({"width": 320, "height": 568})
    tab(phone, "Fight")
    press(phone, "Declare for Tam")
    form = phone.locator("#dialog")
    form.get_by_role("radio", name="Melee").check()
    expect(form.get_by_role("checkbox", name="Grukk")).to_be_in_viewport()
    expect(form.get_by_role("radio", name="Grapple")).to_be_hidden()
    form.get_by_text("More…").click()
    form.get_by_role("radio", name="Other").check()
    form.get_by_label("In a few words").fill("Douses the torch")
    press(form, "Declare")
    expect(phone.locator("#seen")).to_contain_text("Douses the torch")
    press(phone, "Declare for Tam")
    expect(form.get_by_role("radio", name="Other")).to_be_checked()


def test_a_forecast_and_a_what_if(laptop):
    keys(laptop, "f")
    expect(laptop.get_by_role("heading", name="The party wins")).to_be_visible()
    laptop.reload()
    expect(laptop.get_by_role("heading", name="The party wins")).to_be_visible()
    for foes in ("Goblins", "Wolves", "Grukk", "Lurker"):
        laptop.get_by_label(foes).fill("0")
    press(laptop, "Run it again")
    expect(laptop.locator("#result").get_by_text("1000 fights played")).to_be_visible()
    expect(laptop.locator("#result .big").first).to_have_text("100%")


def test_own_dice_for_a_new_side_and_overruling_from_a_toast_or_a_dialog(laptop):
    own_dice(laptop)
    expect(laptop.get_by_label("On which side")).to_be_hidden()
    laptop.get_by_label("Add foes").fill("3 orcs")
    laptop.get_by_label("On which side").select_option("new")
    laptop.get_by_label("Add foes").press("Enter")
    laptop.get_by_label("Orcs: initiative").fill("1")
    press(laptop, "That's what I rolled")
    settle(laptop)
    if laptop.get_by_label("Orcs: tie-break").count():  # The sample's initiative is random.
        press(laptop, "Roll the rest for me")
    expect(laptop.locator("#feed")).to_contain_text("Orcs: initiative 1")

    hurt(laptop, "Ysolde", 99)
    settle(laptop)
    keys(laptop, "Escape", *"gyso", "Enter", "o")
    press(laptop, "Attack with Dagger")
    press(laptop.locator("#toast"), "Do it anyway")
    faces(laptop, [1])
    expect(laptop.locator("#toast")).to_contain_text("The GM sets the rule aside.")

    tab(laptop, "Fight")
    hurt(laptop, "Mother Ula", 99)
    settle(laptop)
    keys(laptop, "Escape", *"gmoth", "Enter", "s")
    press(laptop, "Turn Orcs")
    press(laptop.locator("#dialog"), "Do it anyway")
    faces(laptop, [1, 1])
    expect(laptop.locator("#feed")).to_contain_text("Mother Ula acts while dead.")


def test_a_click_on_a_conditions_name_picks_the_row_and_only_its_cross_ends_it(laptop):
    brannoc = row(laptop, "Brannoc")
    blessed = brannoc.locator(".tag", has_text="Blessed")
    blessed.click(position={"x": 30, "y": 10}, force=True)
    expect(brannoc.get_by_role("checkbox")).to_be_checked()
    expect(blessed).to_be_visible()
    press(brannoc, "End Blessed")
    expect(blessed).to_have_count(0)


def test_the_box_for_foes_grows_with_a_paste_and_shrinks_once_it_is_added(laptop):
    box = laptop.get_by_label("Add foes")
    box.fill("Porter\nAC 9\nHD 1\nML 7")
    expect(box).to_have_attribute("rows", "4")
    press(laptop, "End Blessed")
    expect(laptop.get_by_text("Undo: Blessed")).to_be_visible()
    expect(box).to_have_attribute("rows", "4")
    add_foes(laptop, "2 orcs\n3 wolves")
    expect(box).to_have_attribute("rows", "1")


def test_a_rooms_editor_opens_in_its_text_with_nothing_selected(laptop):
    tab(laptop, "Adventure")
    laptop.locator("[hx-get*='/rooms/'][hx-get$='/edit/']").first.click()
    text = laptop.locator("textarea[name=text]")
    expect(text).to_be_focused()
    assert text.evaluate("box => box.selectionStart === box.selectionEnd")
