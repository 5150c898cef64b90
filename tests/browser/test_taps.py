"""Fast thumbs, bad Wi-Fi and two people at once."""

from playwright.sync_api import expect

from tests.browser.steps import from_the_sheet_menu, hit_points, hurt, intercept, press, row, tab


def test_half_typed_notes_keep_their_text_and_caret_while_the_gm_deals_damage(laptop, phone):
    tab(phone, "Notes")
    notes = phone.get_by_label("Notes", exact=True)
    notes.press_sequentially("The stair is wet")
    for _ in "is wet":
        notes.press("ArrowLeft")
    hurt(laptop, "Ysolde", 2)
    expect(phone.locator("#hp-line")).to_have_text("7 of 9 HP")
    phone.keyboard.type("down ")
    expect(notes).to_have_value("The stair down is wet")
    expect(phone.get_by_text("Saved", exact=True)).to_be_visible()
    phone.keyboard.type("there ")
    phone.reload()
    expect(notes).to_have_value("The stair down there is wet")


def test_notes_changed_by_two_people_lose_neither(laptop, phone):
    tab(phone, "Notes")
    laptop.goto(phone.url)
    intercept(phone, "**/notes/write/", lambda route: route.abort())
    phone.get_by_label("Notes", exact=True).fill("Mine")
    laptop.get_by_label("Notes", exact=True).fill("The GM's")
    expect(laptop.get_by_text("Saved", exact=True)).to_be_visible()
    phone.unroute("**/notes/write/")
    press(phone, "Keep both")
    expect(laptop.get_by_label("Notes", exact=True)).to_have_value("The GM's\n\nMine")


def test_an_open_editor_survives_a_refresh_and_saves_only_its_own_edit(laptop, phone):
    from_the_sheet_menu(phone, "Edit HP and AC")
    phone.get_by_label("Maximum HP").fill("12")
    hurt(laptop, "Ysolde", 2)
    expect(phone.locator("#feed")).to_contain_text("Ysolde takes 2 damage")
    press(phone, "Save")
    expect(phone.locator(".gauge")).to_contain_text("7 of 12 HP")


def test_five_fast_taps_apply_five_times(phone):
    button = phone.get_by_role("button", name="Hurt")
    button.evaluate("button => { for (let i = 0; i < 5; i++) button.click() }")
    expect(hit_points(phone)).to_have_text("4")


def test_a_tap_whose_answer_is_lost_is_resent_and_applies_once(phone):
    sent = []

    def lose_the_first_answer(route):
        sent.append(route.request.post_data)
        answer = route.fetch()
        route.abort() if len(sent) == 1 else route.fulfill(response=answer)

    intercept(phone, "**/hp/", lose_the_first_answer)
    with phone.expect_response("**/hp/"):
        press(phone, "Hurt")
    expect(phone.locator("#toast")).to_contain_text("Ysolde takes 1 damage")
    assert sent == [sent[0]] * 2
    expect(hit_points(phone)).to_have_text("8")


def test_a_bad_amount_is_explained_beside_its_box_and_kept(laptop, phone):
    phone.get_by_label("Amount").fill("abc")
    press(phone, "Hurt")
    expect(phone.locator(".vitals")).to_contain_text("“abc” isn't an amount")
    hurt(laptop, "Ysolde", 2)
    expect(hit_points(phone)).to_have_text("7")
    expect(phone.get_by_label("Amount")).to_have_value("abc")


def test_real_dice_are_asked_for_and_checked(phone):
    press(phone, "Menu")
    phone.get_by_label("Always use my own dice").check()
    phone.keyboard.press("Escape")
    press(phone, "Attack with Dagger")
    phone.get_by_label("Ysolde, Dagger, d20").fill("15")
    press(phone, "That's what I rolled")
    damage = phone.get_by_label("Ysolde, Dagger: damage, d4")
    damage.fill("7")
    press(phone, "That's what I rolled")
    expect(phone.get_by_text("A d4 shows 1 to 4, not 7.")).to_be_visible()
    damage.fill("4")
    press(phone, "That's what I rolled")
    expect(phone.locator("#toast")).to_contain_text("would hit AC 5 [14] for 4-1 = 3 damage")


def test_an_item_reaches_the_stash_in_three_taps(phone):
    tab(phone, "Gear")
    press(phone, "Give Staff")
    press(phone, "The party's stash")
    expect(phone.locator("#stash")).to_contain_text("Staff")


def test_the_gm_undoes_back_past_something_in_the_way(laptop, phone):
    hurt(laptop, "Ysolde", 3)
    expect(hit_points(phone)).to_have_text("6")
    press(phone, "Hurt")
    expect(row(laptop, "Ysolde")).to_contain_text("5/9")
    for decline in (lambda: press(laptop, "Cancel"), lambda: laptop.keyboard.press("Escape")):
        laptop.keyboard.press("u")
        expect(laptop.locator("#toast")).to_contain_text("Undo back to it")
        decline()
        expect(laptop.locator("#toast")).to_be_empty()
    laptop.keyboard.press("u")
    press(laptop, "Undo back to it (2 actions)")
    expect(hit_points(phone)).to_have_text("9")


def test_an_ambiguous_stat_line_is_answered_with_one_tap(laptop):
    laptop.keyboard.press("a")
    laptop.keyboard.type("Porter AC 9 HD 1\n")
    laptop.locator("#foes-problem button").first.click()
    expect(row(laptop, "Porter")).to_be_visible()
    expect(laptop.get_by_label("Add foes")).to_have_value("")


def test_a_quick_gm_loses_no_key_and_the_phone_feels_the_blow(laptop, phone):
    laptop.keyboard.press("g")
    laptop.keyboard.type("wol")
    expect(laptop.locator("#picked")).to_have_text("4 picked")
    laptop.keyboard.press("Escape")
    laptop.keyboard.press("Escape")
    hurt(laptop, "Ysolde", 2)
    expect(phone.locator("#toast")).to_contain_text("Ysolde takes 2 damage")

    laptop.locator(".rail").get_by_role("button", name="Declarations").click()
    expect(laptop.locator(".rail .now")).to_have_text("Declarations")
    held = []
    intercept(laptop, "**/next/", lambda route: held.append(route))
    with laptop.expect_request("**/next/"):
        laptop.keyboard.press("n")
    laptop.keyboard.press("Space")
    held[0].continue_()
    expect(laptop.locator("#feed")).to_contain_text("Missiles & Movement is rolled")
    expect(laptop.locator("#picked")).to_have_text("None picked")

    # A rule opens over an editor, and what was chosen there survives it.
    tab(phone, "Fight")
    press(phone, "Declare for Ysolde")
    phone.get_by_role("radio", name="Shoot").check()
    phone.locator("#dialog").get_by_role("link", name="Rules: ").first.click()
    press(phone.locator("#rule-dialog"), "Close")
    expect(phone.get_by_role("radio", name="Shoot")).to_be_checked()


def test_notes_survive_back_and_forward(laptop, phone):
    tab(phone, "Notes")
    notes = phone.get_by_label("Notes", exact=True)
    laptop.goto(phone.url)
    notes.press_sequentially("Under the well")
    phone.evaluate("history.back()")
    expect(laptop.get_by_label("Notes", exact=True)).to_have_value("Under the well")

    phone.go_forward()
    expect(notes).to_have_value("Under the well")
    intercept(phone, "**/notes/write/", lambda route: route.abort())
    notes.fill("Under the altar")
    phone.evaluate("history.back()")
    expect(notes).to_be_hidden()
    phone.go_forward()
    expect(notes).to_have_value("Under the altar")
