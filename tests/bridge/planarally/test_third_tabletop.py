"""The manual's tabletop, loaded as a third party's plugin, against a server that speaks to it."""

import ast
import asyncio
import json
import re
from pathlib import Path

import pytest

from convalesce import TURN
from convalesce_bridge import tabletop
from convalesce_bridge.tabletops.sync.connection import Connection
from convalesce_bridge.tabletops.sync.keeper import is_connected
from tests.bridge.planarally.evening import Evening
from tests.bridge.planarally.people import eventually

MANUAL = (Path(__file__).parents[3] / "docs/plugins/tabletops.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
SECTIONS = dict(re.findall(r"^### `(\w+)`(.*?)(?=^#|\Z)", MANUAL, re.MULTILINE | re.DOTALL))
BROKEN_HOOK = """
from convalesce import hookimpl

@hookimpl
def tabletops():
    raise RuntimeError("no hook")
"""
BROKEN_WIRE = """
from convalesce import hookimpl

class Cracked:
    name = "cracked"

    def open(self, address, reports):
        raise RuntimeError("no wire")

@hookimpl
def tabletops():
    return [Cracked()]
"""

FAILS_ON_CLOSING = """
import asyncio
import contextlib

from convalesce import hookimpl

class Clinging:
    name = "clinging"

    @contextlib.asynccontextmanager
    async def open(self, address, reports):
        try:
            yield self
        finally:
            raise OSError("dropped")

    async def listen(self):
        await asyncio.Event().wait()

@hookimpl
def tabletops():
    return [Clinging()]
"""


class Slate:
    """It echoes every write, which PlanarAlly does not."""

    def __init__(self):
        self.pawn = {"id": "p1", "name": "Ana", "bars": {}, "down": False}
        self.chat = []

    async def serve(self, reader, writer):
        self._writer = writer
        self.send(pawns=[self.pawn])
        async for line in reader:
            message = json.loads(line)
            self.chat += message.get("chat", [])
            if "edit" in message:
                self.edit(message["edit"])
        writer.close()

    def edit(self, pawn):
        self.pawn = pawn
        self.send(edit=pawn)

    def send(self, **message):
        self._writer.write(json.dumps(message).encode() + b"\n")


@pytest.fixture
async def evening(terminal, tmp_path):
    folder = tmp_path / "plugins"
    folder.mkdir()
    broken = {"hook": BROKEN_HOOK, "wire": BROKEN_WIRE, "closing": FAILS_ON_CLOSING}
    for name, source in {"slate": EXAMPLE, **broken}.items():
        (folder / f"{name}.py").write_text(source, encoding="utf-8")
    tonight = Evening(None, terminal)
    tonight.new(plugins=[folder])
    tonight.add("Ana")
    yield tonight
    await tonight.close()


@pytest.fixture
async def slate(evening):
    """A game that the campaign is connected to, by the manual's command."""
    game = Slate()
    async with await asyncio.start_server(game.serve, "127.0.0.1", 0) as server:
        address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        words = "tabletop", "slate", "connect", address, "--plugins-dir", "plugins"
        await asyncio.to_thread(evening.terminal.run, *words)
        yield game
        await evening.stop()


async def test_wire_code_is_all_it_needs_and_broken_neighbours_do_no_harm(evening, slate, caplog):
    for broken in "cracked", "missing":
        Connection.make(evening.campaign, broken, "nowhere")
    await evening.serve()
    await eventually(lambda: slate.pawn["bars"].get("Health"), [12, 12])

    evening.run("damage", "Ana", amount=7)
    await eventually(lambda: slate.pawn["notes"], ["1 major wound"])
    await eventually(lambda: any("Takes 7 damage" in line for line in slate.chat))
    slate.edit(slate.pawn | {"bars": {"Health": [4, 12], "Stress": [0, 0]}})
    await evening.has("Ana", health=4)
    assert evening.show()["undo"] == "damage Ana 1"
    assert caplog.text.count("cracked: The connection failed (RuntimeError: no wire).") == 1
    assert re.search("missing: No plugin offers .* no hook", caplog.text)


async def test_the_server_stops_even_if_a_tabletop_fails_just_then(evening):
    Connection.make(evening.campaign, "clinging", "nowhere")
    await evening.serve()
    await eventually(lambda: is_connected(evening.served, "clinging"))
    await eventually(asyncio.create_task(evening.stop()).done)


async def test_combat_rounds_and_notices_are_reported(evening, slate):
    await evening.serve()
    await eventually(lambda: slate.pawn["bars"].get("Health"), [12, 12])
    assert slate.pawn["hidden"] == ["Stress"]
    slate.send(combat=True)
    await eventually(lambda: evening.show()["combat"])
    for number in 1, 2, 3, 2, 3, 1, 2:
        slate.send(round=number)
    slate.send(combat=False)
    slate.send(warning="Low battery.")
    await eventually(lambda: "Slate says: Low battery." in slate.chat)
    await eventually(lambda: evening.show()["combat"], False)
    assert evening.show()["time"] == 3 * TURN


async def test_a_token_with_an_obstacle_is_left_alone_until_it_is_lifted(evening, slate):
    slate.pawn["locked"] = True
    await evening.serve()
    await eventually(lambda: slate.chat, ["Ana: This pawn is locked. Unlock it in Slate."])
    assert slate.pawn["bars"] == {}
    slate.edit(slate.pawn | {"locked": False})
    await eventually(lambda: slate.pawn["bars"].get("Health"), [12, 12])


async def test_a_players_token_is_not_linked_to_an_npc_by_name(evening, slate, caplog):
    evening.add("Dragon", npc=True)
    slate.pawn |= {"name": "Dragon", "owner": "Bo"}
    await evening.serve()
    await eventually(lambda: "A player can edit the token named Dragon" in caplog.text)


def test_the_manual_has_a_section_for_each_exported_name():
    assert sorted(SECTIONS) == sorted(tabletop.__all__)


@pytest.mark.parametrize("name", tabletop.__all__)
def test_each_exported_name_is_in_the_example_and_its_members_are_documented(name):
    members = {member for member in vars(getattr(tabletop, name)) if not member.startswith("_")}
    assert members <= set(re.findall(r"`(?:await )?(\w+)", SECTIONS[name]))
    assert name in {node.id for node in ast.walk(ast.parse(EXAMPLE)) if isinstance(node, ast.Name)}
