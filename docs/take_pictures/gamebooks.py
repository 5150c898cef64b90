"""The Stolen River, as its player and its author see it."""

from pathlib import Path

from PIL.Image import Image
from playwright.sync_api import Page

from docs.take_pictures.images import shot, side_by_side
from docs.take_pictures.studio import Studio
from tests.browser.steps import add_book, press
from tests.browser.test_solo import move

BOOK = Path(__file__).parents[2] / "gamebooks" / "books" / "the-stolen-river.twee"
# Nothing leads here, so the check has a warning to show.
STRAY_PASSAGE = "\n:: The Dry Well\nYou look down, and climb out.\n[[Go on->The Dry Oum]]\n"


def gamebook(studio: Studio) -> Image:
    return side_by_side(*passage_and_danger(studio, studio.phone()))


def book_check(studio: Studio) -> Image:
    laptop = studio.laptop(width=820, height=478)
    add_book(laptop, BOOK.read_text(encoding="utf-8") + STRAY_PASSAGE)
    laptop.get_by_text("The deadliest passages").wait_for()
    return shot(laptop)


def passage_and_danger(studio: Studio, phone: Page) -> tuple[Image, Image]:
    phone.goto(f"{studio.server.url}/solo/")
    phone.get_by_label("name").first.fill("Ulfa")
    press(phone, "Set out")
    phone.get_by_role("heading", name="Low Ferry").wait_for()
    _choose(phone, "See what the shouting is")
    passage = shot(phone)
    _choose(phone, "Take him off the cart")
    return passage, shot(phone)


def _choose(phone: Page, choice: str) -> None:
    move(phone, phone.get_by_role("button", name=choice).click)
