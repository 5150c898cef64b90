"""What players see, mostly on their phones."""

from itertools import cycle

import pypdfium2
from PIL.Image import Image
from playwright.sync_api import Page

from docs.take_pictures.gamebooks import passage_and_danger
from docs.take_pictures.images import shot, side_by_side
from docs.take_pictures.studio import Studio
from tests.browser.steps import press, tab
from tests.browser.test_fights import keys, settle

# Three dice for each ability, and then for gold.
FACES = "655342434523645324454"
PACK = "backpack, lantern, 50 ft rope, 7 rations, waterskin, mirror, potion of healing"
NOTES = "The eels say that the dry room is behind the fish. I owe Fenn 12 gp."


def phones(studio: Studio) -> Image:
    phone = studio.phone()
    the_sheet = shot(phone)
    _choose_words(phone)
    spell = shot(phone)
    tab(phone, "Fight")
    fight = shot(phone)
    phone.emulate_media(color_scheme="dark")
    _, danger = passage_and_danger(studio, phone)
    return side_by_side(the_sheet, spell, fight, danger)


def joining(studio: Studio) -> Image:
    newcomer, phone = _invited(studio), studio.phone()
    the_sheet = shot(phone)
    tab(phone, "Fight")
    return side_by_side(shot(newcomer), the_sheet, shot(phone))


def making(studio: Studio) -> Image:
    phone = _invited(studio)
    press(phone, "Take a seat")
    phone.get_by_role("button", name="Roll one up").click()
    phone.get_by_label("Name").fill("Borin")
    press(phone, "My dice")
    faces = phone.locator("#real-dice .face")
    faces.first.wait_for()
    for box, face in zip(faces.all(), cycle(FACES)):
        box.fill(face)
    scores = shot(phone)
    press(phone, "That's what I rolled")
    phone.locator("#classes").wait_for()
    classes = shot(phone)
    phone.locator("#classes button:has(.display:text-is('Dwarf'))").click()
    phone.locator("#kit").wait_for()
    return side_by_side(scores, classes, shot(phone))


def sheet(studio: Studio) -> Image:
    return shot(_well_travelled(studio.laptop("Player")))


def gear(studio: Studio) -> Image:
    _end_the_fight(studio)
    phone = studio.phone()
    tab(phone, "Gear")
    _add_gear(phone, "lantern, 50 ft rope")
    carried = shot(phone)
    phone.get_by_role("link", name="Shop").tap()
    for thing in ("Torches", "Backpack", "Silver dagger"):
        phone.get_by_role("button", name=f"Add {thing}").tap()
        settle(phone)
    phone.reload()
    phone.get_by_label("Search the price list").scroll_into_view_if_needed()
    return side_by_side(carried, shot(phone))


def magic(studio: Studio) -> Image:
    _end_the_fight(studio)
    phone = studio.phone()
    _choose_words(phone)
    words = shot(phone)

    _cast_by(phone, "slots")
    phone.get_by_label("Spells to add").fill("sleep, magic missile, shield, web")
    keys(phone, "Enter")
    for spell in ("Sleep", "Magic Missile", "Web"):
        phone.get_by_role("button", name=f"Memorise {spell}").click()
        settle(phone)
    phone.reload()
    slots = shot(phone)

    _cast_by(phone, "dice")
    phone.locator("#schools button").first.click()
    for _ in range(4):
        settle(phone)
        offers = phone.locator("#offer-dice")
        if offers.get_attribute("open") is None:
            offers.locator("summary").click()
        offers.get_by_role("button").first.click()
    settle(phone)
    for word in phone.locator("#mind").get_by_role("checkbox").all()[:2]:
        word.check()
    press(phone, "Hold these")
    settle(phone)
    tab(phone, "Sheet")
    tab(phone, "Magic")
    return side_by_side(words, slots, shot(phone))


def printed(studio: Studio) -> Image:
    laptop = _well_travelled(studio.laptop("Player"))
    laptop.goto(f"{laptop.url}print/")
    laptop.evaluate("document.fonts.ready")
    paper = pypdfium2.PdfDocument(laptop.pdf(format="A4"))[0]
    return side_by_side(paper.render(scale=1.5).to_pil())


def _invited(studio: Studio) -> Page:
    """A newcomer who has followed the join link, and typed a name."""
    laptop, phone = studio.laptop(), studio.phone(None)
    tab(laptop, "Players")
    link = laptop.locator("#join-link")
    let_in = laptop.get_by_role("button", name="Let phones in")
    link.or_(let_in).wait_for()
    if let_in.count():  # An earlier picture may have let them in already.
        let_in.click()
    phone.goto(link.inner_text())
    phone.get_by_label("Your name").fill("North")
    return phone


def _end_the_fight(studio: Studio) -> None:
    laptop = studio.laptop()
    tab(laptop, "Fight")
    keys(laptop, "q")


def _well_travelled(laptop: Page) -> Page:
    """Ysolde's sheet, with a full pack and some notes."""
    tab(laptop, "Gear")
    _add_gear(laptop, PACK)
    tab(laptop, "Notes")
    laptop.locator("[data-notes] textarea").first.fill(NOTES)
    laptop.get_by_text("Saved", exact=True).wait_for()
    tab(laptop, "Sheet")
    return laptop


def _add_gear(page: Page, things: str) -> None:
    page.get_by_label("Gear to add to carried").fill(things)
    press(page.locator("#pack"), "Add")
    settle(page)


def _choose_words(phone: Page) -> None:
    tab(phone, "Magic")
    for word in ("Free", "Fire"):
        phone.locator("#compose").get_by_role("checkbox", name=word).check()
        settle(phone)
    phone.get_by_role("radio", name="Fire").check()


def _cast_by(phone: Page, way: str) -> None:
    press(phone, "Casting options")
    phone.get_by_label("Casts by").select_option(way)
    press(phone, "Save")
    settle(phone)
