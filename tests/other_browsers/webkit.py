"""WebKitGTK, which is Safari's engine, through Selenium and on a screen that nobody sees."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from PIL import ImageGrab
from selenium.common import exceptions
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

from tests.other_browsers.browser import SECONDS, Browser
from tests.other_browsers.needs import need

# The window is never narrower than its toolbar, which is otherwise wider than a phone.
NARROW_TOOLBAR = "* { min-width: 0; margin: 0; padding: 0; }"


class WebKit(Browser):
    not_ready = (
        exceptions.StaleElementReferenceException,
        exceptions.ElementClickInterceptedException,
        exceptions.ElementNotInteractableException,
    )

    def __init__(self, driver, screen):
        self.driver, self.screen = driver, screen

    def open(self, url):
        self.driver.get(url)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def set_window(self, width, height):
        self.driver.set_window_size(width, height)

    def picture(self):
        """Of the whole screen, since the driver's own screenshot sometimes never comes."""
        return ImageGrab.grab(xdisplay=self.screen)


@contextmanager
def virtual_screen():
    """Yields its name. It has only an abstract socket, so each network namespace has its own."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1200x24"]
    command += ["-nolisten", "tcp", "-nolisten", "unix", "-extension", "GLX"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


@contextmanager
def webkit(folder):
    program = shutil.which("WebKitWebDriver")
    need(
        program and shutil.which("Xvfb"),
        "WebKit isn't installed (on Debian: apt install webkit2gtk-driver xvfb).",
    )
    theme = folder / ".config" / "gtk-3.0" / "gtk.css"
    theme.parent.mkdir(parents=True)
    theme.write_text(NARROW_TOOLBAR)
    with virtual_screen() as screen, (folder / "webkit.log").open("w") as log:
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "DISPLAY": screen,
            "LANG": "C.UTF-8",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        # Given the driver's path, Selenium doesn't start its manager, which would go online.
        service = WebKitGTKService(program, log_output=log, env=environment)
        with WebKitGTK(WebKitGTKOptions(), service) as driver:
            driver.command_executor.client_config.timeout = SECONDS
            yield WebKit(driver, screen)
