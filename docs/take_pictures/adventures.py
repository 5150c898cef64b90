"""The Sunken Stair, from its paste to a night's recap."""

from pathlib import Path

from PIL.Image import Image
from playwright.sync_api import Page

from docs.take_pictures.images import shot
from docs.take_pictures.studio import Studio
from tests.browser.steps import hurt, press, tab
from tests.browser.test_fights import keys, settle
from tests.browser.test_spells import button, click

MODULE = Path(__file__).parents[2] / "adventures" / "sample" / "sunken_stair.md"
NOTES = """\
Grukk is dead, and the goblins who ran will want a new chief.

Nobody has looked down the well yet.

The eels know about Old Hask. The moon is full in two weeks."""


def paste(studio: Studio) -> Image:
    laptop = studio.laptop("Owner", width=1120)
    laptop.get_by_label("Campaign name").fill("The Salt Marches")
    press(laptop, "Start the campaign")
    laptop.get_by_role("link", name="Adventure", exact=True).click()
    laptop.get_by_label("The module's text").fill(MODULE.read_text(encoding="utf-8"))
    press(laptop, "Read it")
    laptop.get_by_role("button", name="Add the adventure").wait_for()
    return shot(laptop)


def adventure(studio: Studio) -> Image:
    studio.phone()
    laptop = _after_the_ambush(studio)
    _go_into(laptop, "Chapel of Low Water")
    _pass_quiet_turns(laptop, 2)
    return shot(laptop)


def exploring(studio: Studio) -> Image:
    laptop = _after_the_ambush(studio)
    _go_into(laptop, "Eel Cistern")
    _pass_quiet_turns(laptop, 3)
    more, wanderer = laptop.locator("#clock summary"), laptop.locator("#wanderer")
    more.click()
    click(button(laptop, "Call a wanderer"))
    while "goblins" not in wanderer.inner_text():
        click(button(laptop, "It passes"), button(laptop, "Call a wanderer"))
    more.click()
    return shot(laptop, laptop.locator("#clock"), wanderer)


def hoard(studio: Studio) -> Image:
    laptop = _after_the_ambush(studio)
    _go_into(laptop, "Dry Vault")
    return shot(laptop, laptop.locator(".room-title"), laptop.locator(".hoard"), margin=14)


def recap(studio: Studio) -> Image:
    laptop = _after_the_ambush(studio)
    press(laptop, "Hand it over")
    _go_into(laptop, "Dry Vault")
    press(laptop, "Hand it over")
    laptop.get_by_role("link", name="Haul so far").click()
    laptop.get_by_role("button", name="Share out").click()
    tab(laptop, "Table")
    press(laptop, "End the night")
    laptop.locator(".unpublished textarea").wait_for()
    laptop.get_by_label("Your notes").fill(NOTES)
    laptop.get_by_text("Saved", exact=True).wait_for()
    laptop.set_viewport_size({"width": 1120, "height": 560})
    return shot(laptop)


def _after_the_ambush(studio: Studio) -> Page:
    """The GM in Grukk's Hall, with its fight won."""
    laptop = studio.laptop()
    tab(laptop, "Fight")
    for foe in ("Grukk the Chief", "Wolf 1", "Wolf 2", "Goblin 1", "Goblin 2", "Goblin 3"):
        hurt(laptop, foe, 20)
        settle(laptop)
    press(laptop, "Goblin warband: flee")
    press(laptop, "They get away")
    settle(laptop)
    keys(laptop, "q")
    tab(laptop, "Adventure")
    return laptop


def _pass_quiet_turns(laptop: Page, turns: int) -> None:
    """A turn that brings a wanderer is undone and rolled again."""
    for _ in range(turns):
        keys(laptop, "t")
        while laptop.locator("#wanderer").count():
            keys(laptop, "u", "t")


def _go_into(laptop: Page, room: str) -> None:
    laptop.locator("#room-list").get_by_role("link", name=room).click()
    laptop.get_by_role("heading", name=room).wait_for()
    press(laptop, "The party is here")
    settle(laptop)
