"""One window, used by what it shows. Each step waits for what it needs."""

from selenium.common import exceptions
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_SECONDS = 60
_NOT_YET = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.StaleElementReferenceException,
)

# WebKit's driver reports no errors of a page.
_NOTE_ERRORS = """
window.errorsNoted = [];
addEventListener("error", (event) => errorsNoted.push(event.message));
addEventListener("unhandledrejection", (event) => errorsNoted.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => errorsNoted.push(event.violatedDirective));
"""
_FIND = """
const [selector, text, whole] = arguments;
const said = (element) => (whole && element.ariaLabel) || element.textContent.trim();
const fits = (element) => (whole ? said(element) === text : said(element).includes(text));
const drawn = [...document.querySelectorAll(selector)].filter((one) => one.getClientRects().length);
return drawn.find(fits) ?? null;
"""
_OVERFLOWING = """
return [document.documentElement, ...document.querySelectorAll("dialog, .dock, .notices")]
  .filter((box) => box.scrollWidth > box.clientWidth)
  .map((box) => `${box.tagName}.${box.className}`);
"""


class Page:
    def __init__(self, driver):
        self._driver, self._window = driver, driver.current_window_handle

    @property
    def driver(self):
        """Selenium's, turned to this window."""
        if self._driver.current_window_handle != self._window:
            self._driver.switch_to.window(self._window)
        return self._driver

    def go(self, url):
        self.driver.get(url)
        self.run(_NOTE_ERRORS)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def errors(self):
        return self.run("return window.errorsNoted ?? []")

    def until(self, condition, failure):
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.1, _NOT_YET)
        return wait.until(lambda _: condition(), failure)

    def sees(self, selector, text=""):
        """The first such element that is drawn and holds this text."""
        return self.until(lambda: self.run(_FIND, selector, text), f"no {selector} with {text!r}")

    def sees_no(self, selector):
        self.until(lambda: not self.run(_FIND, selector, ""), f"{selector} stays")

    def press(self, label, within="body"):
        def click():
            if control := self.run(_FIND, f"{within} :is(button, a, summary)", label, True):
                self.run("arguments[0].scrollIntoView({block: 'center'})", control)
                control.click()
            return control

        self.until(click, f"no {label!r} to press in {within}")

    def fill(self, selector, text):
        box = self.sees(selector)
        box.clear()
        box.send_keys(text)

    def keys(self, text):
        """Type, wherever the focus is."""
        ActionChains(self.driver).send_keys(text).perform()

    def overflowing(self):
        """What is wider than its box."""
        return self.run(_OVERFLOWING)
