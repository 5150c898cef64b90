import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.steps import add_book, enter, mark, overflow, press, still_marked, tab

# The shortest road, and what to say when the dice have fallen. Otherwise, the first answer.
ROAD = (
    "See what|Buy the girl|towpath|follow the thuds|Nit's rope|Run for the ledge|look at the gate"
)
ROAD += "|to the crack|Climb the stair|No, go on"
HOLD_STILL = """addEventListener("htmx:after:swap", () => {
  for (const animation of document.getAnimations()) animation.pause();
})"""


def move(page, do):
    """Do something, and wait for the next leaf of the story to be ready for a tap."""
    leaf = page.locator(".leaf").get_attribute("id")
    do()
    page.wait_for_function("id => !document.getElementById(id)", arg=leaf)
    page.evaluate("document.getAnimations().forEach(animation => animation.finish())")
    assert overflow(page) == [0, 0]


def roll(page, face):
    press(page, "My own dice")
    expect(page.locator(".face").first).to_be_focused()
    page.keyboard.type(str(face) * page.locator(".face").count())
    page.keyboard.press("Enter")


def play_to_the_end(page, face):
    answers = page.locator(".answers .choice")
    while not page.locator(".ending").count():
        if page.get_by_role("button", name="My own dice").count():
            move(page, lambda: roll(page, face))
        else:
            wanted = answers.filter(has_text=re.compile(ROAD))
            # A finger this quick on one spot would be a double tap.
            move(page, (wanted if wanted.count() else answers).first.click)


def assert_accessible(page):
    page.evaluate("document.getAnimations().forEach(animation => animation.finish())")
    found = Axe().run(page).response["violations"]
    assert not [
        (v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")
    ]


def play_solo(page):
    press(page, "Menu")
    page.get_by_role("link", name="Play solo").click()


def test_an_invited_phone_plays_to_a_death_and_then_to_a_victory(device, demo):
    host = enter(device("laptop"), demo.links["GM"])
    play_solo(host)
    press(host, "Invite someone")
    phone = device("phone")
    phone.goto(host.locator("#way-in").get_attribute("href"))
    phone.get_by_label("Your barbarian's name").fill("Kara")
    press(phone, "Set out")
    expect(phone.get_by_role("heading", name="Low Ferry")).to_be_visible()

    play_to_the_end(phone, face=1)
    expect(phone.locator(".ending")).to_contain_text("Here lies")
    phone.get_by_role("link", name="Another go").tap()
    press(phone, "Set out")
    expect(phone.get_by_role("heading", name="Low Ferry")).to_be_visible()
    mark(phone)
    play_to_the_end(phone, face=6)
    expect(phone.locator(".ending")).to_contain_text("Victory")
    assert_accessible(phone)

    tab(phone, "Journal")
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Download as Markdown").tap()
    assert "is victorious in The Stolen River" in download.value.path().read_text("utf-8")
    assert still_marked(phone)


def test_the_gm_watches_a_barbarian_who_never_pays_twice(device, demo, phone):
    laptop = enter(device("laptop"), demo.links["GM"])
    phone.emulate_media(color_scheme="dark")
    phone.get_by_label("More for this sheet").tap()
    phone.get_by_role("link", name="New character").tap()
    phone.get_by_role("button", name="A barbarian").tap()
    phone.get_by_label("Name").fill("Brak")
    press(phone, "Set out")
    move(phone, phone.get_by_role("button", name="Combat 3").tap)
    assert_accessible(phone)
    move(phone, lambda: roll(phone, 1))

    # Hold the guard's clock still, so that the second tap is "at once" on any machine.
    luck = phone.get_by_role("button", name="Spend 1 Luck")
    box = luck.bounding_box()
    phone.evaluate(HOLD_STILL)
    luck.tap()
    expect(phone.locator(".answers")).to_contain_text("2 Wounds")
    phone.evaluate("addEventListener('submit', () => (window.sent = true), true)")
    phone.mouse.click(box["x"] + 20, box["y"] + 20)
    assert not phone.evaluate("window.sent")
    phone.reload()
    expect(phone.locator(".answers")).to_contain_text("2 Wounds")
    expect(laptop.locator("#barbarians").get_by_role("img", name="Luck 2 of 3")).to_be_visible()


def test_more_turns_a_long_passage_and_covers_no_choice(phone):
    add_book(phone, ":: Start\n" + "Steps go down.\n\n" * 30 + "[[End]]\n:: End\nDone.")
    phone.get_by_role("link", name="Play it").tap()
    press(phone, "Set out")
    phone.emulate_media(reduced_motion="reduce")
    more, choice = phone.get_by_role("button", name="More"), phone.locator(".answers .choice")
    expect(more).to_be_visible()
    leaf = phone.locator(".leaf").bounding_box()
    assert leaf["y"] + leaf["height"] <= more.bounding_box()["y"] + 0.5
    expect(choice).not_to_be_in_viewport()
    for _ in range(2):
        more.tap()
    expect(choice).to_be_in_viewport(ratio=1)
    expect(phone.get_by_role("button", name="Top")).to_be_visible()
    move(phone, choice.tap)
    expect(phone.locator("#more")).to_be_hidden()


def test_a_small_phone_gives_most_of_its_height_to_the_story(phone):
    play_solo(phone)
    press(phone, "Set out")
    expect(phone.get_by_role("heading", name="Low Ferry")).to_be_visible()
    for width, height in [(320, 568), (568, 320), (740, 340), (932, 400)]:
        phone.set_viewport_size({"width": width, "height": height})
        expect(phone.locator("#more")).to_be_in_viewport(ratio=1)
        expect(phone.locator("#meters")).to_be_in_viewport(ratio=1)
        assert phone.locator(".leaf").bounding_box()["height"] > 0.6 * height
        assert overflow(phone) == [0, 0]


def test_tokens_are_evenly_spaced_however_many_are_left(phone):
    play_solo(phone)
    press(phone, "Set out")
    phone.set_viewport_size({"width": 320, "height": 568})
    for left in (2, 1):
        press(phone, "Lose 1 Luck")
        expect(phone.locator("#luck .full")).to_have_count(left)
        first, second, third = (each.bounding_box()["x"] for each in phone.locator("#luck i").all())
        assert second - first == pytest.approx(third - second, abs=0.5)
        assert phone.get_by_label("Lose 1 Luck").bounding_box()["width"] >= 44


def test_edits_to_a_book_outlive_sharing_and_leaving_until_saved_or_discarded(laptop):
    add_book(laptop, ":: Start\nOld.")
    source, unsaved = laptop.get_by_label("Or edit it here"), laptop.locator("#unsaved")
    source.fill(":: Start\nNew.")
    laptop.get_by_role("checkbox").check()
    press(laptop, "Save sharing")
    expect(laptop.get_by_text("Shared with")).to_be_visible()
    expect(source).to_have_value(":: Start\nNew.")
    laptop.get_by_role("link", name="Back to your shelf").click()
    laptop.get_by_role("link", name="Manage").click()
    expect(unsaved).to_be_visible()
    press(laptop, "Replace and check again")
    expect(laptop.get_by_text("Replaced.")).to_be_visible()
    expect(unsaved).to_be_hidden()

    source.fill("Oops")
    laptop.reload()
    press(laptop, "Discard them")
    laptop.reload()
    expect(source).to_have_value(":: Start\nNew.")
