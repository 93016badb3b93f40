"""The home page as a user meets it."""

import contextlib
from urllib.parse import urlsplit

from playwright.async_api import expect

from tests.bridge.board.page import DESKTOP, Board


@contextlib.asynccontextmanager
async def visiting(browser, link, device=DESKTOP, **settings):
    """It may log no error, and ask nothing of another host."""
    async with await browser.new_context(**{"locale": "en-GB"} | device | settings) as context:
        page = HomePage(await context.new_page(), link)
        await page.page.goto(link)
        await page.page.locator(".starting, .threshold, .board").wait_for()
        yield page
    assert page.errors == []
    assert page.hosts == {urlsplit(link).netloc}


class HomePage(Board):
    """One tab, which goes from the home to a board and back."""

    async def told(self, news):
        """Wait until the last action is done, and its dialog closed."""
        await expect(self.page.locator(".news")).to_contain_text(news)
        await expect(self.dialog).to_have_count(0)

    async def on_board(self):
        await self.page.locator(".board").wait_for()

    async def go_home(self):
        await self.page.get_by_role("link", name="All campaigns").click()
        await self.page.locator(".starting").wait_for()

    def row(self, words):
        return self.dialog.get_by_role("listitem").filter(has_text=words)

    async def bring_in(self, path):
        await self.press("Bring in a file")
        await self.dialog.locator("input[type=file]").set_input_files(path)
        await self.dialog.get_by_label("Name", exact=True).wait_for()

    async def download(self, label, within):
        async with self.page.expect_download() as started:
            await self.press(label, within)
        return await started.value
