"""What a first visit downloads, as Chromium counts it, and how many files the next one asks for.

Run it with `.venv/bin/python -m benchmarks.weight`.
"""

from collections import Counter

from playwright.sync_api import Browser, Request, sync_playwright

from benchmarks.table import lay, serving
from tests.browser.conftest import QUIET, chromium
from tests.visitor import Visitor

FILES_NOT_FROM_THE_CACHE = """performance.getEntriesByType("resource")
    .filter(file => file.name.includes("/static/") && file.transferSize).length"""


def first_visit(browser: Browser, visitor: Visitor) -> str:
    page = browser.new_context().new_page()
    page.context.add_cookies(
        [{"name": name, "value": v, "url": visitor.url} for name, v in visitor.cookies.items()]
    )
    requests: list[Request] = []
    page.on("request", lambda request: requests.append(request))
    page.goto(visitor.url + visitor.path)
    page.wait_for_timeout(1000)
    sizes: Counter[str] = Counter()
    headers = 0
    for request in (each for each in requests if each.resource_type != "eventsource"):
        size = request.sizes()
        sizes[request.resource_type] += size["responseBodySize"]
        headers += size["responseHeadersSize"]
    fonts = sizes.pop("font")
    elsewhere = sum(not request.url.startswith(visitor.url) for request in requests)
    figures = (f"{size / 1000:.1f} kB" for size in (sizes.total(), sizes["script"], fonts, headers))
    page.goto(page.url)
    return f"{' | '.join(figures)} | {elsewhere} | {page.evaluate(FILES_NOT_FROM_THE_CACHE)}"


def main() -> None:
    with serving() as server, sync_playwright() as playwright:
        (table,) = lay(server)
        browser = playwright.chromium.launch(executable_path=chromium(), args=QUIET)
        sizes = "Without fonts | Of that, JS | Fonts | Headers"
        print(f"| Page | {sizes} | Requests to other hosts | Files asked for next time |")
        print("| --- | --- | --- | --- | --- | --- | --- |")
        for name, visitor in (("A sheet", table.player), ("The tracker", table.gm)):
            print(f"| {name} | {first_visit(browser, visitor)} |")


if __name__ == "__main__":
    main()
