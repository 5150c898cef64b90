"""What a person does in a browser, in whichever engine: by the words on the screen."""

import json
import time

from tests.server import eventually

PHONE, LAPTOP = (360, 740), (1366, 768)
SECONDS = 60

# The control that is named so, less any key hint. While a dialog is open, nothing else is in reach.
FIND = """
const [kinds, name] = arguments;
const named = (text) => text?.trim().split("\\n")[0].replace(/\\s*\\*$/, "") === name;
const place = document.querySelector("dialog[open]") ?? document;
const found = document.readyState === "complete" && [...place.querySelectorAll(kinds)].find(
  (control) => control.getClientRects().length && (
    named(control.getAttribute("aria-label")) ||
    [control, ...control.labels ?? []].some((each) => named(each.innerText))
  )
);
if (found) found.scrollIntoView({ block: "center", behavior: "instant" });
return found || null;
"""


class Browser:
    """An engine supplies `driver`, `not_ready`, `open`, `run` and `set_window`."""

    def resize(self, size):
        """Make the page this size, whatever bars the window has."""
        width, height = size
        bars = self.run("return outerHeight - innerHeight")
        self.set_window(width, height + bars)
        eventually(lambda: self.run("return innerWidth") == width)

    def press(self, name):
        self._use("button, a[href], label, summary", name, lambda control: control.click())

    def type(self, label, text):
        def replace(box):
            box.clear()
            box.send_keys(text)

        self._use("input, textarea", label, replace)

    def text(self, within="body"):
        shown = """const place = document.querySelector(arguments[0]);
            return place?.getClientRects().length ? place.innerText : '';"""
        return " ".join(self.run(shown, within).split())

    def sees(self, words, within="body"):
        self._until(lambda: words.lower() in self.text(within).lower(), f"No “{words}” was shown")

    def stops_seeing(self, words):
        self._until(lambda: words.lower() not in self.text().lower(), f"“{words}” never went")

    def errors(self):
        """What `watch_errors.js` heard. WebKit keeps its console from a driver."""
        return json.loads(self.run("return sessionStorage.pageErrors ?? '[]'"))

    def _use(self, kinds, name, do):
        def attempt():
            if control := self.run(FIND, kinds, name):
                do(control)
            return control

        self._until(attempt, f"“{name}” couldn't be used")

    def _until(self, attempt, failure):
        deadline, obstacle = time.monotonic() + SECONDS, None
        while time.monotonic() < deadline:
            try:
                if attempt():
                    return
            except self.not_ready as error:
                obstacle = error
            time.sleep(0.05)
        raise AssertionError(f"{failure}. The page says: {self.text()}") from obstacle
