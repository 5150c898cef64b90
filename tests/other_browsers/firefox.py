"""Firefox, through Mozilla's Marionette client, as Debian has no geckodriver."""

import shutil
from contextlib import contextmanager

from marionette_driver import errors
from marionette_driver.marionette import Marionette

from tests.other_browsers.browser import SECONDS, Browser
from tests.other_browsers.needs import need

# Marionette itself turns off updates, telemetry, the captive-portal check and remote settings.
PREFERENCES = {
    # Whatever it has missed finds no host, as the tests' own addresses are all numbers.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    # Processes that a single tab never uses.
    "browser.newtab.preload": False,
    "browser.newtabpage.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}
# The console forgets a page's messages when the page is left, so they are kept as they come.
KEEP_ERRORS = """
window.pageErrors = [];
Services.console.registerListener((message) => {
  if (!(message instanceof Ci.nsIScriptError) || message.flags) return;
  if (message.sourceName.startsWith("http")) window.pageErrors.push(message.message);
});
"""
NARROWER_THAN_ITS_TOOLBAR = "document.documentElement.style.minWidth = 0"


class Firefox(Browser):
    not_ready = (
        errors.StaleElementException,
        errors.ElementClickInterceptedException,
        errors.ElementNotInteractableException,
    )

    def __init__(self, driver):
        self.driver = driver
        self._run_in_the_window(KEEP_ERRORS + NARROWER_THAN_ITS_TOOLBAR)

    def open(self, url):
        self.driver.navigate(url)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, arguments, sandbox=None)

    def set_window(self, width, height):
        self.driver.set_window_rect(width=width, height=height)

    def errors(self):
        """With the console's, which need no relay."""
        return super().errors() + self._run_in_the_window("return window.pageErrors")

    def _run_in_the_window(self, script):
        with self.driver.using_context("chrome"):
            return self.driver.execute_script(script)


@contextmanager
def firefox(folder):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    need(program, "Firefox isn't installed (on Debian: apt install firefox-esr).")
    driver = Marionette(
        bin=program,
        app="fxdesktop",
        port=0,
        socket_timeout=SECONDS,
        headless=True,
        prefs=PREFERENCES,
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
    )
    try:
        driver.start_session()
        yield Firefox(driver)
    finally:
        driver.cleanup()
