"""Taking a screenshot, setting several side by side, and saving a small PNG."""

from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import Locator, Page

from tests.browser.test_fights import settle

FRAME = "#7a6a4f"
GAP = 28
COLOURS = 96


def shot(page: Page, *parts: Locator, margin: int = 4) -> Image.Image:
    """The window, or the part of it that holds these elements."""
    _tidy(page)
    if not parts:
        return Image.open(BytesIO(page.screenshot(animations="disabled")))
    boxes = [part.bounding_box() for part in parts]
    left = max(0, min(box["x"] for box in boxes) - margin)
    top = max(0, min(box["y"] for box in boxes) - margin)
    right = max(box["x"] + box["width"] for box in boxes) + margin
    bottom = max(box["y"] + box["height"] for box in boxes) + margin
    clip = {"x": left, "y": top, "width": right - left, "height": bottom - top}
    return Image.open(BytesIO(page.screenshot(clip=clip, animations="disabled")))


def _tidy(page: Page) -> None:
    """Leave no toast, hover or focus ring."""
    page.wait_for_load_state()
    settle(page)
    page.mouse.move(0, 0)
    page.evaluate("document.querySelector('#toast')?.replaceChildren()")
    page.evaluate("document.activeElement.blur()")
    page.evaluate("document.fonts.ready")


def framed(image: Image.Image) -> Image.Image:
    return ImageOps.expand(image.convert("RGB"), border=2, fill=FRAME)


def side_by_side(*images: Image.Image) -> Image.Image:
    phones = [framed(image) for image in images]
    step = phones[0].width + GAP
    whole = Image.new("RGBA", (step * len(phones) - GAP, phones[0].height))
    for place, phone in enumerate(phones):
        whole.paste(phone, (place * step, 0))
    return whole


def save(image: Image.Image, file: Path) -> None:
    image.quantize(COLOURS, Image.Quantize.FASTOCTREE).save(file, optimize=True)
