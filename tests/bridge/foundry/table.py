"""The module's real files in Chromium, on the stand-in for Foundry, against a real server."""

import functools
import itertools
import json

from websockets.sync.client import connect


def pick_first_choices(dialog):
    dialog.evaluate(
        """dialog => dialog.querySelectorAll("[type=radio]").forEach(
            radio => radio.checked ||= radio.validity.valueMissing)"""
    )


class Tab:
    """One browser tab of one user."""

    def __init__(self, table, frame):
        self._table, self.frame = table, frame
        self.dialogs = frame.locator("dialog")

    def do(self, script, *values, wait=True):
        """Run statements, which find their values in `args`, then let everything settle."""
        result = self.frame.evaluate(f"async (args) => {{ {script} }}", values)
        if wait:
            self._table.settle()
        return result

    def edit(self, uuid, values, **settings):
        self.do("await actor(args[0]).update(args[1])", uuid, values, **settings)

    def system(self, action, uuid, *values):
        """Do something by the game system's own means."""
        self.do(f"await game.system.{action}(actor(args[0]), ...args.slice(1))", uuid, *values)

    def click(self, label, within="body"):
        self.frame.locator(within).get_by_role("button", name=label).last.click()
        self._table.settle()

    def reply(self, fields=None, press="Confirm"):
        """Fill in the one open dialog, by its labels. True ticks a box or picks a choice.

        Of choices that are not named, the first is picked.
        """
        assert self.dialogs.count() == 1
        if press and press != "×":
            pick_first_choices(self.dialogs)
        for label, value in (fields or {}).items():
            control = self.dialogs.get_by_label(label).first
            if value is True:
                control.check()
            elif control.evaluate("control => control.tagName") == "SELECT":
                control.select_option(value)
            else:
                control.fill(str(value))
        if press:
            self.dialogs.get_by_role("button", name=press, exact=True).click()
        self._table.settle()

    def offers(self):
        """The buttons under the chat's messages."""
        return (
            self.frame.locator("#chat").get_by_role("button", name="as damage").all_text_contents()
        )

    def text(self, selector):
        return " ".join(self.frame.locator(selector).all_text_contents()).replace("\u2060", "")

    @property
    def notices(self):
        return " ".join(self.frame.evaluate("ui.notices"))

    @property
    def status(self):
        return self.text(".convalesce-status")


class Table:
    def __init__(self, page, terminal, system):
        self._page, self._terminal = page, terminal
        self._ids = itertools.count(1)
        self.server = self._socket = None
        self.start_server()
        self.link = self.server.page
        page.evaluate("system => { world.system = system }", system)

    def start_server(self):
        self.server = self._terminal.serve(port=self.server.port if self.server else 0)
        self._socket = connect(self.server.socket, max_queue=None, proxy=None).__enter__()
        self.call("hello", token=self.server.gm_token)

    def stop_server(self):
        self.close()
        self.server.stop()
        self.settle()

    def close(self):
        if self._socket:
            self._socket.close()
        self._socket = None

    def call(self, method, **params):
        self._socket.send(
            json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
        )
        while "id" not in (message := json.loads(self._socket.recv())):
            pass
        return message.get("result", message)

    def run(self, name, /, *, wait=True, **args):
        """Give a command on Convalesce's side."""
        reply = self.call("command", name=name, args=args)
        if wait:
            assert "error" not in reply, reply
            self.settle()
        return reply

    def settle(self):
        revision = self.show()["revision"] if self._socket else 0
        self._page.evaluate("revision => world.quiet(revision)", revision)

    def show(self):
        return self.call("show")

    def facts(self, name, *wanted):
        facts = next(card for card in self.show()["characters"] if card["name"] == name)["facts"]
        return facts[wanted[0]] if len(wanted) == 1 else [facts[each] for each in wanted]

    def log(self, tag):
        return [
            entry["text"] for entry in self.call("log", limit=1000)["log"] if entry["tag"] == tag
        ]

    def join(self, user, *, tab=None, paired=True, **options):
        options = {"link": self.link if paired and user.startswith("gm") else None} | options
        self._page.evaluate("args => world.join(...args)", [tab or user, user, options])
        self.settle()
        return Tab(self, self._page.frame(tab or user))

    def leave(self, tab):
        self._page.evaluate("tab => world.leave(tab)", tab)
        self.settle()

    def sever(self, severed=True, *, wait=True):
        """Cut the module off from Convalesce, or let it reconnect."""
        if not severed:
            self.settle()
        self._page.evaluate("severed => world.sever(severed)", severed)
        if wait:
            self.settle()

    def add(self, data, *, owner="alice", token_of=None, scene="s", link=True):
        """Create an actor in Foundry, and link it from its sheet."""
        number = next(self._ids)
        source = {
            **data,
            "_id": f"a{number}",
            "uuid": f"Actor.a{number}",
            "owners": [owner] * bool(owner),
        }
        if token_of:
            token = {"uuid": f"Scene.{scene}.Token.t{number}", "name": data["name"]}
            uuid = f"{token['uuid']}.{token_of}"
            source |= {"_id": token_of.removeprefix("Actor."), "uuid": uuid, "token": token}
        self.gm.do("await Actor.create(args[0]); openSheet(actor(args[0].uuid))", source)
        if link:
            self.gm.click("Convalesce", "#sheet")
        return source["uuid"]

    def world(self, path):
        return self._page.evaluate(f"world.{path}")

    def stored(self, uuid, path):
        source = self.world("actors")[uuid]
        return functools.reduce(lambda at, key: at[key], path.split("."), source)

    def statuses(self, uuid):
        return sorted(
            status for effect in self.stored(uuid, "effects") for status in effect["statuses"]
        )
