"""The tracker, and the monsters that go on it."""

from PIL.Image import Image
from playwright.sync_api import Page

from docs.take_pictures.images import shot
from docs.take_pictures.studio import Studio
from tests.browser.steps import hurt, press, row, tab
from tests.browser.test_fights import keys, new_fight, phase, settle

STAT_BLOCKS = """\
Bog Hag: AC 5 [14], HD 4* (18hp), Att 2 × claw (1d4 + paralysis), THAC0 16 [+3], \
MV 90' (30'), ML 9, XP 125

Tollman's Hound (AC 7; HD 2+1; hp 11; MV 150' (50'); #AT 1 bite; D 2-8; Save F2; ML 8)

Mud Porter AC 9 HD 1
"""


def tracker(studio: Studio) -> Image:
    studio.phone()
    laptop = _in_the_fight(studio)
    # Some blood is certain, however the three rolls fall.
    for foe, damage in (("Goblin 19", 8), ("Goblin 20", 8), ("Wolf 2", 3)):
        hurt(laptop, foe, damage)
        settle(laptop)
    laptop.reload()  # Which forgets the pick and the amount.
    keys(laptop, "r", "r", "r")
    return shot(laptop)


def declare(studio: Studio) -> Image:
    laptop = _in_the_fight(studio)
    row(laptop, "Old Hask").get_by_role("checkbox").click()
    keys(laptop, "e")
    return shot(laptop, laptop.locator("#dialog"), margin=0)


def real_dice(studio: Studio) -> Image:
    laptop = _in_the_fight(studio)
    press(laptop, "My dice")
    laptop.locator("[data-room]:focus").wait_for()
    keys(laptop, "m", "3", "Enter", "6", "Space", "4")
    return shot(laptop, laptop.locator("#now"))


def special_attack(studio: Studio) -> Image:
    laptop = _in_the_fight(studio)
    new_fight(laptop, "white dragon hp14", "12 kobolds")
    keys(laptop, "n")
    phase(laptop, "Missiles & Movement")
    row(laptop, "White dragon").get_by_role("button", name="Breath").first.click()
    dialog = laptop.locator("#dialog")
    for name in ("Brannoc", "Old Hask", "Mother Ula"):
        dialog.get_by_role("checkbox", name=name).check()
    press(dialog, "Roll now")
    laptop.set_viewport_size({"width": 1366, "height": 600})
    return shot(laptop)


def forecast(studio: Studio) -> Image:
    laptop = _in_the_fight(studio)
    keys(laptop, "f")
    laptop.get_by_role("heading", name="The party wins").wait_for()
    laptop.get_by_role("button", name="Cancel").wait_for(state="hidden", timeout=120_000)
    laptop.set_viewport_size({"width": 1120, "height": 850})
    return shot(laptop)


def bestiary(studio: Studio) -> Image:
    laptop = studio.laptop(width=820, height=650)
    laptop.goto(f"{studio.server.url}/bestiary/")
    laptop.locator("#bring textarea").fill(STAT_BLOCKS)
    press(laptop, "Read it")
    laptop.get_by_text("Descending: 9 [10]").wait_for()
    return shot(laptop)


def _in_the_fight(studio: Studio) -> Page:
    laptop = studio.laptop()
    tab(laptop, "Fight")
    settle(laptop)
    return laptop
