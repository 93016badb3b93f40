"""PlanarAlly's own page, used with a mouse and a keyboard as a person would."""

from urllib.parse import quote

from playwright.async_api import expect

from tests.bridge.planarally.people import GAME, eventually

PATIENCE_MS = 90_000
# A variant needs a picture: this is one red pixel.
_PICTURE = bytes.fromhex(
    "89504e470d0a1a0a0000000d49484452000000010000000108020000009077"
    "53de0000000c49444154789c63f8cfc0000003010100c9fe92ef0000000049454e44ae426082"
)
_PLACE_ON_SCREEN = """key => {
    const shape = idMap.get(getLocalId(key, false));
    return shape && g2l(shape.center);
}"""


class Page:
    def __init__(self, page):
        self.page = page

    @classmethod
    async def open(cls, browser, person, path):
        """In a window of its own, signed in as this person. It can reach their server only."""
        context = await browser.new_context(
            viewport={"width": 1280, "height": 900},
            locale="en",
            permissions=["clipboard-read", "clipboard-write"],
        )
        context.set_default_timeout(PATIENCE_MS)
        await context.route(lambda url: not url.startswith(person.url), lambda route: route.abort())
        await context.add_cookies(person.cookies)
        version = await (await context.request.get(f"{person.url}/api/version")).json()
        await context.add_init_script(  # Or the list of what is new covers the map.
            f"localStorage.setItem('last-version', {version['release']!r})"
        )
        page = await context.new_page()
        await page.goto(person.url + path)
        await page.wait_for_function("window.state?.game?.raw.boardInitialized")
        return cls(page)

    @classmethod
    async def of_game(cls, browser, person, gm):
        return await cls.open(browser, person, f"/game/{quote(gm.name)}/{quote(GAME)}")

    async def sees(self, locator, text):
        await expect(locator).to_contain_text(text, timeout=PATIENCE_MS, use_inner_text=False)

    async def reads(self, words):
        await self.sees(self.page.locator("#chat-container"), words)

    async def close_dialog(self):
        await self.page.locator(".header-close:visible").last.click()

    # The GM's settings

    async def open_admin(self):
        await self.page.locator("#rm-settings a").click()
        await self.page.get_by_role("button", name="DM Settings").click()

    async def copy_invitation(self):
        await self.page.locator("#copy-button").click()
        await self.sees(self.page.locator("#show-popup"), "Copied")
        return await self.page.evaluate("navigator.clipboard.readText()")

    async def promote(self, name):
        await self.page.locator(".row", has_text=name).locator("select").select_option("1")

    # Tokens

    async def click_token(self, key, **how):
        place = await (await self.page.wait_for_function(_PLACE_ON_SCREEN, arg=key)).json_value()
        await self.page.mouse.click(place["x"], place["y"], **how)

    async def select(self, key):
        await self.click_token(key)
        await eventually(self.selected, key)

    async def selected(self):
        return await self.page.evaluate("getGlobalId(activeShapeStore.state.id ?? -1)")

    async def press(self, keys):
        await self.page.keyboard.press(keys)

    async def trackers(self):
        """What the panel of the selected token lists, in the order of their names."""
        cells = await self.page.locator("#selection-values > div").all_inner_texts()
        return sorted(zip(cells[::2], cells[1::2], strict=True))

    async def shows(self, name, text):
        """Wait until the panel has this tracker, once."""

        async def found():
            return [value for label, value in await self.trackers() if label == name]

        await eventually(found, [text])

    async def type_value(self, name, value):
        """By a click on the number, in the panel."""
        label = self.page.locator("#selection-values").get_by_text(name, exact=True)
        await label.locator("xpath=following-sibling::div[1]").click()
        box = self.page.locator("#answer-row input")
        await box.fill(str(value))
        await box.press("Enter")
        await box.wait_for(state="hidden")

    async def open_properties(self, tab):
        await self.page.locator("#selection-edit-button").click()
        await self.page.locator(".category:visible", has_text=tab).click()

    async def unfold(self, name):
        """A tracker's fields, in the properties."""
        label = self.page.locator("label.name").get_by_text(name, exact=True)
        fields = self.page.locator(f"#{await label.get_attribute('for')} + .details")
        if not await fields.is_visible():
            await label.click()
        return fields

    async def add_variant(self, name):
        page = self.page
        await page.locator("#add-variant").click()
        await page.locator("#asset-picker").wait_for()
        picture = {"name": f"{name}.png", "mimeType": "image/png", "buffer": _PICTURE}
        await page.locator("#files").set_input_files(picture)
        await page.locator(".inode", has_text=name).click()
        await page.get_by_role("button", name="Pick").dispatch_event("click")  # Under a footer.
        await self.answer(name)
        await self.sees(page.locator("#variant-name"), name)

    async def answer(self, words):
        box = self.page.locator(".modal-body input[type=text]:focus")
        await box.fill(words)
        await box.press("Enter")

    # Initiative

    async def enlist(self, key):
        await self.click_token(key, button="right")
        await self.page.get_by_text("Add initiative").click()

    async def click_button(self, title):
        await self.page.get_by_title(title, exact=True).first.click()

    # Locations

    async def new_location(self, name):
        await self.page.locator("#rm-locations a").click()
        await self.page.locator("#create-location").click()
        await self.answer(name)
        await self.sees(self.page.locator(".active-location"), name)

    def location(self, name):
        return self.page.locator(".location", has_text=name)

    async def drag(self, handle, location):
        """Slowly enough for the list to notice what it passes over."""
        target = self.location(location).locator(
            ".location-players-empty:visible, .player-collapse-content:visible"
        )
        await handle.hover()
        await self.page.mouse.down()
        box = await target.bounding_box()
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        await self.page.mouse.move(*middle, steps=10)
        await self.page.locator(".sortable-ghost").wait_for(state="attached")
        await self.page.mouse.move(middle[0] + 2, middle[1], steps=2)
        await target.locator(".sortable-ghost").wait_for(state="attached")
        await self.page.mouse.up()
