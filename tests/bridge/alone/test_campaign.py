"""Starting a campaign in a world, its board, and moving it to a server and back."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.bridge.alone.hosting import ASSETS
from tests.bridge.alone.table import CONNECTED, PATIENCE, act, await_status
from tests.bridge.foundry.samples import investigator

pytestmark = pytest.mark.slow

HP = "system.attribs.hp.value"


@pytest.fixture
def table(sit_down):
    table = sit_down("CoC7", "cthulhu")
    table.ana = table.add(investigator())
    return table


def test_a_file_that_is_no_campaign_is_refused_and_replaces_nothing(table, tmp_path):
    (file := tmp_path / "notes.campaign").write_text("Dear diary")
    act(table.gm, "Play another campaign")
    table.choose_file(table.gm, file)
    assert "notes.campaign is not a Convalesce campaign" in table.gm.notices
    assert (table.gm.status, table.facts("Ana", "health")) == (CONNECTED, 12)
    assert table.shelf["aside"] == []


def test_a_new_game_sets_the_old_one_aside_with_its_last_change(table):
    table.run("damage", characters=["Ana"], amount=2)
    act(table.gm, "Play another campaign")
    table.gm.reply(press="Play")
    assert "Choose a game, or" in table.gm.notices
    table.choose(table.gm, "Vampire")
    assert (table.gm.status, table.show()["characters"]) == (CONNECTED, [])
    assert [table.facts_in(copy, "Ana")["health"] for copy in table.shelf["aside"]] == [10]


def test_no_token_reaches_the_world(open_world, terminal):
    file = terminal.new("cthulhu")
    terminal.run("add", "Ana", "--health", 12)
    server = terminal.serve()
    server.stop()
    tokens = [server.gm_token, terminal.json("invite", "Ana")["result"]["token"]]
    assert all(token.encode() in file.read_bytes() for token in tokens)
    table = open_world("CoC7")
    gm, alice = table.join("gm"), table.join("alice")
    table.choose_file(gm, file)
    table.run("damage", characters=["Ana"], amount=1)
    table.await_save(gm)
    tokens.append(table.world("played.token"))
    files = [{"path": path} for path in (table.folder / "prefix").rglob("*.txt")]
    readable = b"".join(map(table.bytes_of, files))
    readable += json.dumps(alice.do("return [heard, world.settings, world.messages]")).encode()
    assert b"Ana" in readable
    assert [token for token in tokens if token.encode() in readable] == []


def test_no_seed_reaches_the_world(open_world, terminal):
    seed = 987_654_321_012
    terminal.run("new", "game.campaign", "--preset", "cthulhu", "--seed", seed)
    table = open_world("CoC7")
    gm = table.join("gm")
    table.choose_file(gm, terminal.folder / "game.campaign")
    table.run("add", name="Ana", health=12)
    table.await_save(gm)
    files = [{"path": path} for path in (table.folder / "prefix").rglob("*.txt")]
    readable = b"".join(map(table.bytes_of, files))
    assert b"Ana" in readable
    assert set(re.findall(rb'"seed":(\w+)', readable)) == {b"null"}


def open_board(table):
    table.gm.frame.frame_element().evaluate("tab => { tab.style = 'width: 1200px; height: 860px' }")
    table.gm.click("Open the board")
    board = table.gm.frame.frame_locator("#convalesce-board iframe")
    expect(board.get_by_role("article", name="Ana")).to_be_visible(timeout=PATIENCE)
    return board


def test_the_board_opens_in_a_window_and_plays_the_same_campaign(table):
    board = open_board(table)
    table.gm.edit(table.ana, {HP: 9})
    board.get_by_role("button", name="Undo").first.click()
    table.page.wait_for_function(
        "ana => world.actors[ana].system.attribs.hp.value === 12", arg=table.ana
    )
    assert table.world("sockets.size") == 2
    table.gm.do("document.querySelector('#convalesce-board').remove()")
    assert table.world("sockets.size") == 1


def test_the_window_has_recaps_and_forecasts(table):
    table.gm.edit(table.ana, {HP: 11})
    board = open_board(table)
    board.get_by_role("button", name="Recap", exact=True).click()
    recap = board.get_by_role("textbox", name="Recap")
    expect(recap).to_have_value(re.compile("Ana"), timeout=PATIENCE)
    recap.press("Escape")
    board.get_by_role("article", name="Ana").get_by_role("button", name="More").click()
    board.get_by_role("button", name="Forecast", exact=True).click()
    board.get_by_label("Futures to play").fill("10")
    board.get_by_label("Futures to play").press("Enter")
    expect(board.locator(".verdict")).to_contain_text("recovered", timeout=PATIENCE)


def test_the_campaign_moves_to_a_server_and_back_with_its_links(table, terminal):
    gm = table.gm
    gm.edit(table.ana, {HP: 10})
    act(gm, "Use a server instead")
    with table.page.expect_download() as offered:
        gm.reply()
    offered.value.save_as(file := terminal.folder / offered.value.suggested_filename)
    await_status(gm, "Convalesce: not paired")
    origin = table.page.evaluate("origin")
    server = terminal.serve("-c", file, "--allow-origin", origin)
    gm.frame.locator(".convalesce-status").click()
    gm.dialogs.locator("[name=link]").fill(server.page)
    gm.reply(press="Connect")
    await_status(gm, CONNECTED)
    gm.edit(table.ana, {HP: 7})
    assert terminal.json("show", "Ana", "-c", file)["characters"][0]["facts"]["health"] == 7

    act(gm, "Play with no server")
    server.stop()
    table.choose_file(gm, file)
    gm.edit(table.ana, {HP: 6})
    assert (table.facts("Ana", "health"), len(table.log("damage"))) == (6, 3)


def test_a_module_with_no_engine_says_so_and_still_gives_the_campaign(table):
    table.await_save(table.gm)
    table.leave("gm")
    table.page.route(
        "**/module.json",
        lambda route: route.fulfill(
            json=json.loads((table.folder / "module.json").read_bytes()) | {"flags": {}}
        ),
    )
    gm = table.join("gm")
    assert (gm.status, "build foundry" in gm.notices) == ("Convalesce: no engine", True)
    with table.page.expect_download() as offered:
        act(gm, "Download the campaign")
    assert offered.value.path().read_bytes() == table.bytes_of(table.shelf["copy"])


def test_the_module_starts_and_shows_its_board_from_another_origin(open_world, port):
    table = open_world("mosh", real=True)
    table.page.evaluate("address => { world.assets = address }", f"http://{ASSETS}:{port}")
    gm = table.join("gm")
    table.choose(gm, "Mothership")
    await_status(gm, CONNECTED)
    gm.click("Open the board")
    board = gm.frame.frame_locator("#convalesce-board iframe")
    expect(board.get_by_text("No one is hurt")).to_be_visible(timeout=PATIENCE)
