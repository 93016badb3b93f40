"""Debian's Firefox and WebKitGTK, through WebDriver. Playwright drives only its own builds."""

import os
import shutil
from pathlib import Path

from selenium import webdriver

from tests.platforms.page import Page

DESK, PHONE = (1280, 800), (360, 740)


class Browser:
    def __init__(self, driver):
        self.driver, self.pages = driver, []

    def open(self, url, size=DESK):
        """Each page has a window of its own, so that all of them stay drawn."""
        if self.pages:
            self.driver.switch_to.new_window("window")
        self.resize(*size)
        self.pages.append(page := Page(self.driver))
        page.go(url)
        assert page.run("return innerWidth") == size[0]
        return page

    def resize(self, width, height):
        raise NotImplementedError


class Firefox(Browser):
    def __init__(self, folder):
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr")
        options.enable_bidi = True
        options.add_argument("-headless")
        options.set_preference("intl.accept_languages", "en-GB")
        service = webdriver.FirefoxService(
            shutil.which("geckodriver"), env=os.environ | {"HOME": str(folder)}
        )
        super().__init__(webdriver.Firefox(options, service))

    def resize(self, width, height):
        """Its windows are never as narrow as a phone, but a viewport can be."""
        self.driver.browsing_context.set_viewport(
            context=self.driver.current_window_handle, viewport={"width": width, "height": height}
        )


class WebKit(Browser):
    """It needs a display."""

    def __init__(self, folder):
        # Otherwise its toolbar keeps the window wider than a phone.
        style = folder / "gtk-3.0" / "gtk.css"
        style.parent.mkdir()
        style.write_text("* { min-width: 0; padding: 0; margin: 0; }", encoding="utf-8")
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
        options.add_argument("--automation")
        home = {"HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=os.environ | home)
        super().__init__(webdriver.WebKitGTK(options, service))

    def resize(self, width, height):
        self.driver.set_window_size(width, height)


BROWSERS = {"firefox": Firefox, "webkit": WebKit}
