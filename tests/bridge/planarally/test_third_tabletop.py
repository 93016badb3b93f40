"""The manual's tabletop, loaded as a third party's plugin, against a server that speaks to it."""

import asyncio
import json
import re
from pathlib import Path

import pytest

from convalesce_bridge import tabletop
from convalesce_bridge.sync.connection import Connection
from tests.bridge.planarally.evening import Evening
from tests.bridge.planarally.people import eventually

MANUAL = (Path(__file__).parents[3] / "docs" / "tabletops.md").read_text(encoding="utf-8")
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


class Slate:
    """It echoes every write, which PlanarAlly does not."""

    def __init__(self):
        self.pawn = {"id": "p1", "name": "Ana", "bars": {}, "down": False}
        self.chat = []

    async def serve(self, reader, writer):
        self._writer = writer
        self._send(pawns=[self.pawn])
        async for line in reader:
            message = json.loads(line)
            self.chat += message.get("chat", [])
            if "edit" in message:
                self.edit(message["edit"])
        writer.close()

    def edit(self, pawn):
        self.pawn = pawn
        self._send(edit=pawn)

    def _send(self, **message):
        self._writer.write(json.dumps(message).encode() + b"\n")


@pytest.fixture
async def evening(terminal, tmp_path):
    folder = tmp_path / "plugins"
    folder.mkdir()
    example = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    for name, source in {"slate": example, "hook": BROKEN_HOOK, "wire": BROKEN_WIRE}.items():
        (folder / f"{name}.py").write_text(source, encoding="utf-8")
    tonight = Evening(None, terminal)
    tonight.new(plugins=[folder])
    tonight.add("Ana")
    yield tonight
    await tonight.close()


async def test_wire_code_is_all_it_needs_and_broken_neighbours_do_no_harm(evening, caplog):
    slate = Slate()
    async with await asyncio.start_server(slate.serve, "127.0.0.1", 0) as server:
        address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        words = "tabletop", "slate", "connect", address, "--plugins-dir", "plugins"
        await asyncio.to_thread(evening.terminal.run, *words)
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
        await evening.stop()
    assert caplog.text.count("cracked: The connection failed (RuntimeError: no wire).") == 1
    assert re.search("missing: No plugin offers .* no hook", caplog.text)


def test_the_manual_has_a_section_for_each_exported_name():
    assert sorted(re.findall(r"^### `(\w+)`", MANUAL, re.MULTILINE)) == sorted(tabletop.__all__)
