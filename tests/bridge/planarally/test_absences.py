"""Either side goes away and comes back. On the stand-in, and live."""

import asyncio

import pytest

from convalesce import TURN
from convalesce_bridge.tabletops.sync.keeper import check_tabletops
from tests.bridge.planarally.evening import ANA, kept_files
from tests.bridge.planarally.people import PASSWORD, eventually


async def test_what_each_side_did_while_the_server_was_stopped_is_kept(evening, gm):
    token = await evening.begin()
    await gm.send("Initiative.Active.Set", True)
    await eventually(lambda: evening.show()["combat"])
    await evening.stop()
    await gm.edit(token, "Health", value=9)
    await gm.count_rounds(1, 2)
    evening.run("set", "Ana", stress=3)
    await evening.serve()
    await evening.shows(token, {"Health": (9, 12), "Stress": (3, 0)})
    await evening.has("Ana", health=9, stress=3)
    assert evening.show()["time"] == 2 * TURN


async def test_the_bot_comes_back_when_planarally_does(evening, gm, relay, caplog):
    token = await evening.begin(relay.url)
    relay.unplug()
    await eventually(lambda: "Cannot reach" in caplog.text)
    evening.run("damage", "Ana", amount=2)
    await gm.edit(token, "Stress", value=1)
    relay.plug()
    await evening.shows(token, {"Health": (10, 12), "Stress": (1, 0)})
    await evening.has("Ana", health=10, stress=1)


@pytest.mark.parametrize(("side", "health"), [("convalesce", 10), ("token", 3)])
async def test_where_both_sides_changed_the_gm_chooses(evening, gm, side, health):
    token = await evening.begin()
    await evening.stop()
    await gm.edit(token, "Health", value=3)
    evening.run("damage", "Ana", amount=2)
    await evening.serve()
    await gm.reads("Ana: Health changed on both sides: 10 in Convalesce, 3 on the token.")
    assert (evening.facts("Ana")["health"], (await gm.bars(token))["Health"]) == (10, (3, 12))
    assert [fine for fine, _ in await check_tabletops(evening.campaign)] == [False]
    await evening.type("keep", side, "Ana")
    await evening.shows_health(token, health)
    await evening.has("Ana", health=health, major_wounds=0)
    assert [fine for fine, _ in await check_tabletops(evening.campaign)] == [True]


async def test_a_locked_game_is_named_as_the_cause(evening, gm, caplog):
    evening.new()
    evening.add("Ana")
    token = await gm.place("Ana")
    await evening.connect(dm=False)
    await gm.send("Room.Info.Set.Locked", True)
    await evening.serve()
    await eventually(lambda: "the game is locked" in caplog.text)
    await gm.promote(evening.bot)
    await evening.shows(token, ANA)


async def test_the_real_commands_from_connect_to_a_kill_and_disconnect(evening, gm, terminal):
    evening.new()
    evening.add("Ana")
    token = await gm.place("Ana")
    server = await asyncio.to_thread(terminal.serve)
    connected = await evening.type(
        "connect", gm.invitation(), "--account", evening.bot, env={"PLANARALLY_PASSWORD": PASSWORD}
    )
    assert "set its role to DM" in connected.stdout
    await gm.promote(evening.bot)
    await evening.shows(token, ANA)
    await gm.edit(token, "Health", value=10)
    await evening.has("Ana", health=10)

    server.kill()
    assert sorted(path.suffix for path in kept_files()) == ["", ".lock"]
    await gm.edit(token, "Health", value=9)
    await asyncio.to_thread(terminal.serve)
    await evening.has("Ana", health=9)
    assert evening.show()["undo"] == "damage Ana 1"

    await evening.type("disconnect")
    await eventually(lambda: bot_sockets(gm, evening.bot), [])


async def test_of_two_servers_on_one_file_one_is_the_bot(evening, gm, terminal):
    token = await evening.begin()
    second = await asyncio.to_thread(terminal.serve)
    await eventually(lambda: "Another server keeps this tabletop in sync." in second.errors)
    await evening.stop()
    await gm.edit(token, "Health", value=9)
    await evening.has("Ana", health=9)


async def bot_sockets(gm, bot):
    await gm.send("Location.Load")
    return next(p["clients"] for p in gm.last("Players.Info.Set") if p["core"]["name"] == bot)
