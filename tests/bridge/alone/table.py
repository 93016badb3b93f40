"""The stand-in's table, where the campaign is reached through the engine and not a server."""

import base64
import gzip
import json
import re
import uuid
from types import SimpleNamespace

from playwright.sync_api import expect

from tests.bridge.foundry.table import Table

PATIENCE = 180_000  # Python may have to start, on a busy machine.
CONNECTED = "Convalesce: connected"


def await_status(tab, text):
    expect(tab.frame.locator(".convalesce-status")).to_have_text(text, timeout=PATIENCE)


def act(tab, label):
    """Press a button of the status dialog."""
    tab.frame.locator(".convalesce-status").click()
    tab.reply(press=label)


class AloneTable(Table):
    def __init__(self, page, terminal, system, folder):
        self.page, self.folder = page, folder
        page.evaluate("run => Object.assign(world, {run, engines: []})", uuid.uuid4().hex[:8])
        super().__init__(page, terminal, system)

    def start_server(self):
        """There is none, and so no link."""
        self.server = SimpleNamespace(page=None)

    def close(self):
        self.page.evaluate("world.clients.forEach((client) => client.shutDown())")

    def call(self, method, **params):
        script = "args => opener.call(world.played, ...args)"
        message = json.loads(self.page.evaluate(script, [method, params]))
        return message.get("result", message)

    def settle(self):
        self.page.evaluate(
            """async () => {
              const loads = ({ window }) => window.document.querySelector("[data-state=loading]");
              do await world.quiet(0); while (world.clients.some(loads));
            }"""
        )

    def join(self, user, *, tab=None, browser=None, **options):
        """By default each user has one browser, which remembers them."""
        return super().join(user, tab=tab, paired=False, browser=browser or user, **options)

    def choose_file(self, tab, path):
        tab.dialogs.locator("[type=file]").set_input_files(path)
        self._submit(tab)

    def choose(self, tab, label):
        tab.dialogs.get_by_label(re.compile(f"^{label}")).first.check()
        self._submit(tab)

    def _submit(self, tab):
        """Answer the open dialog about the campaign, and wait until that has been acted on."""
        tab.do(
            """const status = () => document.querySelector(".convalesce-status");
            const before = status();
            document.querySelector("dialog button").click();
            while (status() === before) await new Promise((next) => parent.setTimeout(next));"""
        )

    @property
    def shelf(self):
        return self.world("settings")["convalesce.shelf"]

    def await_save(self, tab, revision=None):
        """End the pause before the next save, and wait for that save."""
        revision = self.show()["revision"] if revision is None else revision
        self.page.wait_for_function(
            """([name, revision]) => {
              frames[name].hurry();
              return world.settings["convalesce.shelf"].copy.revision === revision;
            }""",
            arg=[tab.frame.name, revision],
            polling=50,
            timeout=PATIENCE,
        )
        self.settle()

    def path_of(self, copy):
        return self.folder / "prefix" / copy["path"]

    def bytes_of(self, copy):
        return gzip.decompress(base64.b64decode(self.path_of(copy).read_bytes()))

    def facts_in(self, copy, name):
        """What the installed program reads in one of the world's files."""
        file = self._terminal.folder / f"{uuid.uuid4().hex}.copy"
        file.write_bytes(self.bytes_of(copy))
        return self._terminal.json("show", name, "-c", file)["characters"][0]["facts"]
