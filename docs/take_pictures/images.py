"""Taking a screenshot, setting several side by side, and saving a small PNG."""

from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Locator, Page

from tests.browser.test_fights import settle

BACKDROP = "#7a6a4f"
GAP = 16
COLOURS = 88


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


def side_by_side(*images: Image.Image) -> Image.Image:
    step = images[0].width + GAP
    whole = Image.new("RGB", (step * len(images) + GAP, images[0].height + 2 * GAP), BACKDROP)
    for place, image in enumerate(images):
        whole.paste(image, (GAP + place * step, GAP))
    return whole


def save(image: Image.Image, file: Path) -> None:
    # This method keeps a colour that only one icon has, and k-means then makes the big areas true.
    small = image.convert("RGB").quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=500)
    small.save(file, optimize=True)
