"""From a click until its result is painted, in Chromium, in turns with an earlier commit.

Run it with `.venv/bin/python -m benchmarks.paint 057aaee`.
"""

import argparse
import random
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.compare import unpacked
from benchmarks.table import ROOT, lay, serving
from benchmarks.timing import p95
from tests.browser.conftest import QUIET, chromium
from tests.server import Server
from tests.visitor import Visitor

WARM_UP = 10
STOPWATCH = Path(__file__).with_suffix(".js")
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}


@dataclass(frozen=True)
class Click:
    page: Page
    button: str
    # The element whose text shows that it has been done.
    result: str

    def time(self) -> dict[str, float]:
        # Asked before the stopwatch starts, since finding a box makes the browser lay the page out.
        box = self.page.locator(self.button).first.bounding_box()
        assert box
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.page.evaluate("selectors => startStopwatch(...selectors)", [self.button, self.result])
        # Past the last click's effects, and to any moment of a frame.
        self.page.wait_for_timeout(random.uniform(500, 520))
        self.page.mouse.down()
        self.page.wait_for_timeout(random.uniform(50, 67))
        self.page.mouse.up()
        return self.page.evaluate("() => stopwatch")


def open_page(browser: Browser, visitor: Visitor, device: dict[str, object]) -> Page:
    page = browser.new_context(**device).new_page()
    cookies = visitor.cookies.items()
    page.context.add_cookies([{"name": n, "value": v, "url": visitor.url} for n, v in cookies])
    page.add_init_script(path=STOPWATCH)
    page.goto(visitor.url + visitor.path)
    return page


def clicks_at(server: Server, browser: Browser) -> dict[str, Click]:
    """Each at a table of its own, so that no other page is refreshing meanwhile."""
    first, second, third = lay(server, 3)
    sheet = open_page(browser, first.player, PHONE)
    damage, rounds = (open_page(browser, table.gm, LAPTOP) for table in (second, third))
    chief = f"#c{second.pick('Grukk')}"
    damage.locator(f"{chief} input").click()
    damage.locator("#amount").fill("1")
    return {
        "A sheet's HP": Click(sheet, ".vitals button:first-of-type", ".gauge"),
        "Tracker: damage": Click(damage, "#picks [data-key=Enter]", f"{chief} .hp"),
        "Tracker: next phase": Click(rounds, "#next", "#round"),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--rounds", type=int, default=60)
    options = parser.parse_args()
    times = defaultdict(list)
    with ExitStack() as stack:
        roots = {"then": stack.enter_context(unpacked(options.commit)), "now": ROOT}
        playwright = stack.enter_context(sync_playwright())
        browser = playwright.chromium.launch(executable_path=chromium(), args=QUIET)
        clicks = {
            when: clicks_at(stack.enter_context(serving(root=root)), browser)
            for when, root in roots.items()
        }
        for round_ in range(WARM_UP + options.rounds):
            for name in clicks["now"]:
                for when in sorted(clicks, reverse=round_ % 2 == 0):
                    times[name, when].append(clicks[when][name].time())
    print(f"| Click | {options.commit} | Now | Ratio | p95 now | Pressed in the first frame |")
    print("| --- " * 6 + "|")
    for name in clicks["now"]:
        then, now = ([each["painted"] for each in times[name, when][WARM_UP:]] for when in roots)
        shown = sum(each["showedAtOnce"] for each in times[name, "now"][WARM_UP:])
        cells = f"{median(then):.0f} ms | {median(now):.0f} ms | {median(now) / median(then):.2f}"
        print(f"| {name} | {cells} | {p95(now):.0f} ms | {shown} of {len(now)} |")


if __name__ == "__main__":
    main()
