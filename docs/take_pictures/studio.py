"""A real server with the sample campaign, and the laptops and phones that visit it."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, StorageState, sync_playwright

from tests.browser.checkpoint import Checkpoint
from tests.browser.conftest import QUIET, chromium
from tests.browser.steps import enter, press
from tests.server import Server

# Screen pixels to a CSS pixel, so that text stays crisp when a page shows the picture smaller.
SCALE = 1.25


class Studio:
    """Everyone signs in once. The data is then put back after each picture."""

    def __init__(self, browser: Browser, server: Server) -> None:
        self.browser, self.server = browser, server
        self.signed_in: dict[str, StorageState] = {}
        self.first_page: dict[str, str] = {}
        self._remember("GM", enter(self.laptop(None), server.links["GM"]))
        self._remember("Player", enter(self.phone(None), server.links["Player"]))
        self._remember("Owner", self._set_up())
        self.table = self.first_page["Player"].partition("sheets/")[0]
        self.checkpoint = Checkpoint(server)

    def laptop(self, who: str | None = "GM", width: int = 1366, height: int = 768) -> Page:
        return self._open(who, width, height, touch=False)

    def phone(self, who: str | None = "Player") -> Page:
        return self._open(who, 390, 800, touch=True)

    def start_again(self) -> None:
        for context in self.browser.contexts:
            context.close()
        self.checkpoint.go_back(restart=False)

    def _open(self, who: str | None, width: int, height: int, touch: bool) -> Page:
        context = self.browser.new_context(
            storage_state=self.signed_in[who] if who else None,
            viewport={"width": width, "height": height},
            device_scale_factor=SCALE,
            has_touch=touch,
            is_mobile=touch,
            reduced_motion="reduce",
        )
        page = context.new_page()
        if who:
            page.goto(self.first_page[who])
        return page

    def _set_up(self) -> Page:
        page = self.laptop(None)
        page.goto(self.server.links["Set up"])
        page.get_by_label("Name to sign in with").fill("referee")
        page.get_by_label("Password").fill("drums in the deep")
        press(page, "Make my account")
        page.get_by_label("Campaign name").wait_for()
        return page

    def _remember(self, who: str, page: Page) -> None:
        self.signed_in[who], self.first_page[who] = page.context.storage_state(), page.url
        page.context.close()


@contextmanager
def open_studio() -> Iterator[Studio]:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), "--demo").migrated() as server,
        sync_playwright() as playwright,
    ):
        # Linux's hinting spaces letters unevenly, and its subpixel text has coloured fringes.
        flags = [*QUIET, "--font-render-hinting=none", "--disable-lcd-text"]
        yield Studio(playwright.chromium.launch(executable_path=chromium(), args=flags), server)
