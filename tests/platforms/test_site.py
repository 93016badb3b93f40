"""The static site, with the engine in this browser's own worker and storage."""

from selenium.webdriver.support.wait import WebDriverWait

from convalesce_bridge.browser import site
from tests.bridge.browser.builds import hosting, pyodide_folder
from tests.platforms.browsers import DESK

START_SECONDS = 240
HEALTH = "[data-bar=health] .bar-value"


def enter_frame(page, selector):
    """Only once it shows this, since a driver may lose a frame that loads another page."""
    page.driver.switch_to.default_content()
    script = "return !!frames[0]?.document.querySelector(arguments[0])"
    wait = WebDriverWait(page.driver, START_SECONDS)
    wait.until(lambda _: page.run(script, selector), f"no {selector} in the frame")
    page.driver.switch_to.frame(page.sees("iframe"))


def test_a_desktops_campaign_is_played_and_is_there_offline(browser, terminal, tmp_path):
    file = terminal.new("d100")
    terminal.run("add", "Ana", "--health", 12)
    site.build(tmp_path / "host" / "table", pyodide_folder(), ())
    with hosting(tmp_path / "host") as root:
        page = browser.open(f"{root}table/", DESK)
        enter_frame(page, ".starting")
        page.run(
            """const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(arguments[1])], arguments[0]));
            dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));""",
            file.name,
            list(file.read_bytes()),
        )
        page.press("Bring it in")
        page.sees_no("dialog")
        page.press("Open", ".campaigns")
        enter_frame(page, HEALTH)
        page.sees(HEALTH, "12/12")
        page.press("Hit / heal")
        page.sees(".dock")
        page.keys("3")
        page.press("Hit", ".dock")
        page.sees(HEALTH, "9/12")
        page.driver.switch_to.default_content()
        page.sees(".site-bar", "You have no copy yet")
        page.until(lambda: page.run("return !!navigator.serviceWorker.controller"), "not offline")
        assert page.errors() == []

    page.go(page.driver.current_url)  # The host is gone.
    enter_frame(page, HEALTH)
    page.sees(HEALTH, "9/12")
    page.driver.switch_to.default_content()
