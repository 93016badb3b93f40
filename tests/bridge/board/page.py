"""The board as a user meets it: by roles and labels."""

import contextlib
import time
from pathlib import Path
from urllib.parse import urlsplit

from playwright.async_api import Locator, expect

from tests.browser import skip_or_fail
from tests.soak import PATIENCE

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}

_AXE = Path(__file__).parents[3] / ".ci" / "node_modules" / "axe-core" / "axe.min.js"
_PATIENCE_MS = 1000 * PATIENCE

expect.set_options(timeout=_PATIENCE_MS)


@contextlib.asynccontextmanager
async def browsing(browser):
    """Yield a way to open boards. None may log an error, or ask anything of another host."""
    boards = []
    async with contextlib.AsyncExitStack() as contexts:

        async def visit(link, device=DESKTOP, *, prepare=None, **settings):
            context = await browser.new_context(**{"locale": "en-GB"} | device | settings)
            contexts.push_async_callback(context.close)
            context.set_default_timeout(_PATIENCE_MS)
            boards.append(board := Board(await context.new_page(), link))
            if prepare:
                await prepare(board.page)
            await board.page.goto(link)
            # The log is the last thing that a board asks for.
            await board.page.locator(".log-scroll:not([aria-busy]), .threshold").wait_for()
            return board

        yield visit
    for board in boards:
        assert board.errors == []
        assert board.hosts == {urlsplit(board.link).netloc}


def timers_under(seconds):
    """A `prepare` that stops longer timers, lest a slow machine pass for a silent network."""
    script = f"""for (const name of ["setTimeout", "setInterval"]) {{
        const start = window[name];
        window[name] = (act, ms) => (ms >= {seconds * 1000} ? 0 : start(act, ms));
    }}"""
    return lambda page: page.add_init_script(script)


class Board:
    def __init__(self, page, link):
        self.page, self.link = page, link
        self.errors, self.frames, self.hosts = [], [], set()
        self.dialog = page.get_by_role("dialog")
        self.dock = page.locator(".dock")
        self.log = page.locator(".entries")
        self.clock = page.locator(".clock")
        self.table = page.locator(".table-card")
        self.strip = page.locator(".strip")
        self.outcome = page.locator(".outcome")
        self.summary = page.locator(".summary")
        self.taken_back = page.locator(".taken-back")
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note_message)
        page.on("request", lambda request: self.hosts.add(urlsplit(request.url).netloc))
        page.on("websocket", self._note_socket)

    def _note_message(self, message):
        if message.type == "error" and not message.text.startswith("WebSocket connection"):
            self.errors.append(message.text)

    def _note_socket(self, socket):
        self.hosts.add(urlsplit(socket.url).netloc)
        socket.on("framereceived", lambda frame: self.frames.append(frame))

    def card(self, name):
        return self.page.get_by_role("article", name=name, exact=True)

    def question(self, name):
        return self.page.locator(".question", has_text=name)

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    async def press(self, name, within=None):
        """A button that a GM's card has no room for is looked for under its More."""
        if isinstance(within, Locator) and await within.evaluate_all(
            "all => all[0]?.matches('.gm article.card')"
        ):
            more = within.locator(".card-buttons .square")
            if not await self.button(name, within).count():
                await more.click()
                within = self.dialog.locator(".dialog-body > .row")
        await self.button(name, within).click()

    async def click_twice(self, control, apart):
        """As a mouse would, `apart` seconds from each other however slow this machine is."""
        await control.hover()
        box = await control.bounding_box()
        place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        mouse, start = await self.page.context.new_cdp_session(self.page), time.time() - apart
        for count, moment in (1, start), (2, start + apart):
            for kind in "mousePressed", "mouseReleased":
                click = {"type": kind, "button": "left", "clickCount": count, "timestamp": moment}
                await mouse.send("Input.dispatchMouseEvent", place | click)

    async def fill(self, values, within=None):
        """Fill in fields by their labels. True ticks a box or picks a segment."""
        for label, value in values.items():
            control = (within or self.dialog).get_by_label(label, exact=True)
            if isinstance(value, bool):
                await control.set_checked(value)
            elif await control.evaluate("control => control.tagName") == "SELECT":
                await control.select_option(label=value)
            else:
                await control.fill(str(value))

    async def submit(self):
        await self.dialog.locator("form .submit button:not([type=button])").click()

    async def give(self, name, values, within=None):
        """Press a button, fill in the form that opens, and see it accepted."""
        await self.press(name, within)
        await self.complete(values)

    async def complete(self, values):
        await self.fill(values)
        await self.submit()
        await expect(self.dialog).to_have_count(0)

    async def hit(self, names, amount, choices=None):
        for name in names:
            await self.card(name).get_by_role("heading").click()
        await self.page.keyboard.type(str(amount))
        await self.fill(choices or {}, self.dock)
        await self.page.keyboard.press("Enter")
        await expect(self.dock).to_be_hidden()

    async def close(self):
        await self.page.keyboard.press("Escape")
        await expect(self.dialog).to_have_count(0)

    async def find_rule(self, words):
        if not await self.dialog.count():
            await self.press("Rules")
        await self.dialog.get_by_role("searchbox").fill(words)

    async def reload(self):
        await self.page.reload()
        await self.page.locator(".log-scroll:not([aria-busy])").wait_for()

    async def invite(self, name):
        """The link for a character's player."""
        await self.press("Players")
        await self.press("Invite", self.dialog.get_by_role("listitem").filter(has_text=name))
        link = await self.dialog.get_by_label("Link", exact=True).input_value()
        await self.close()
        return link

    async def shows(self, name, **bars):
        for bar, value in bars.items():
            figures = self.card(name).locator(f"[data-bar={bar}] .bar-value")
            await expect(figures).to_have_text(value)

    async def accessibility_findings(self):
        if not _AXE.exists():
            skip_or_fail("axe-core was not found; run `npm install` in .ci")
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(_AXE.read_text(encoding="utf-8"))
        report = await self.page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")
        return [
            (finding["id"], node["html"])
            for finding in report["violations"]
            if finding["impact"] in ("serious", "critical")
            for node in finding["nodes"]
        ]

    async def overflows(self):
        """Whether the page, or its dialog, scrolls sideways."""
        return await self.page.evaluate(
            """width => [document.documentElement, ...document.querySelectorAll("dialog")]
                .some(box => box.scrollWidth > Math.min(width, box.clientWidth))""",
            self.page.viewport_size["width"],
        )
