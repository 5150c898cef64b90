"""The Stolen River, as its player and its author see it."""

from pathlib import Path

from PIL.Image import Image
from playwright.sync_api import Page

from docs.take_pictures.images import shot, side_by_side
from docs.take_pictures.studio import Studio
from tests.browser.steps import add_book, press
from tests.browser.test_solo import move

BOOK = Path(__file__).parents[2] / "gamebooks" / "books" / "the-stolen-river.twee"


def gamebook(studio: Studio) -> Image:
    phone = studio.phone()
    set_out(studio, phone)
    _choose(phone, "See what the shouting is")
    passage = shot(phone)
    _choose(phone, "Take him off the cart")
    return side_by_side(passage, shot(phone))


def book_check(studio: Studio) -> Image:
    laptop = studio.laptop(width=820, height=700)
    # A mistyped link, so that the check has something to say.
    draft = BOOK.read_text(encoding="utf-8").replace("->What Obba Knows]]", "->What Oba Knows]]")
    add_book(laptop, draft)
    laptop.get_by_role("heading", name="The Stolen River").wait_for()
    return shot(laptop)


def set_out(studio: Studio, phone: Page) -> None:
    phone.goto(f"{studio.server.url}/solo/")
    phone.get_by_label("name").first.fill("Ulfa")
    press(phone, "Set out")
    phone.get_by_role("heading", name="Low Ferry").wait_for()


def _choose(phone: Page, choice: str) -> None:
    move(phone, phone.get_by_role("button", name=choice).click)
