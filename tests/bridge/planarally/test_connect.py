"""Joining a game from the terminal, and what becomes of the password. On the stand-in."""

import asyncio
import contextlib
import os
import stat
import subprocess
import sys

import pytest
from aiohttp import web

from convalesce import Refused
from convalesce_bridge.tabletops.planarally.game import Game, Invitation
from convalesce_bridge.tabletops.planarally.tabletop import PlanarAlly
from convalesce_bridge.tabletops.planarally.web import join, locate
from convalesce_bridge.tabletops.sync.keeper import check_tabletops
from tests.bridge.planarally import stand_in as stand_in_server
from tests.bridge.planarally.evening import Evening, kept_files
from tests.bridge.planarally.people import GAME, PASSWORD, Person, eventually

WITH_PASSWORD = {"PLANARALLY_PASSWORD": PASSWORD}


@pytest.fixture
def url(stand_in):
    return stand_in.url


async def diagnosis(evening):
    say = evening.campaign.installed.translator("en")
    return [(fine, say(text)) for fine, text in await check_tabletops(evening.campaign)]


async def test_the_password_is_kept_nowhere_and_the_campaign_names_no_host(
    evening, gm, stand_in, terminal
):
    evening.new()
    done = await evening.type("connect", gm.invitation(), env=WITH_PASSWORD, spawn=True)
    assert f"Made the account Convalesce, and joined {GAME}." in done.stdout
    terminal.run("export", "export.json")
    (sign_in,) = kept_files()
    ours = b"".join(path.read_bytes() for path in terminal.folder.rglob("*") if path.is_file())
    assert (
        PASSWORD.encode() not in ours + sign_in.read_bytes() + (done.stdout + done.stderr).encode()
    )
    assert not any(secret.encode() in ours for secret in [*stand_in.cookies, stand_in.url])
    assert os.name != "posix" or stat.S_IMODE(sign_in.stat().st_mode) == 0o600

    again = await evening.type("connect", gm.invitation(), "--lang", "fr", env=WITH_PASSWORD)
    assert f"Partie {GAME} rejointe" in again.stdout
    assert len(kept_files()) == 1
    await evening.type("disconnect")
    assert kept_files() == []


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
async def test_the_password_is_asked_for_and_not_shown(evening, gm, stand_in, terminal):
    evening.new()
    keyboard, screen = os.openpty()
    command = "-m", "convalesce_bridge", "planarally", "connect", gm.invitation()
    process = await asyncio.create_subprocess_exec(
        sys.executable,
        *command,
        cwd=terminal.folder,
        stdin=screen,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    )
    await process.stdout.readuntil(b"choose one):")
    await eventually(lambda: is_silent(screen))
    os.write(keyboard, b"typed secret\n")
    shown, _ = await process.communicate()
    os.close(keyboard)
    os.close(screen)
    assert (process.returncode, stand_in.passwords["Convalesce"]) == (0, "typed secret")
    assert b"secret" not in shown


def is_silent(screen):
    import termios

    return not termios.tcgetattr(screen)[3] & termios.ECHO


async def test_a_campaign_from_someone_else_contacts_nobody(
    evening, stand_in, monkeypatch, tmp_path, caplog
):
    evening.new()
    await evening.connect()
    monkeypatch.setenv("CONVALESCE_CONFIG", str(tmp_path / "another user"))
    monkeypatch.setenv("PLANARALLY_PASSWORD", PASSWORD)
    stand_in.requests.clear()
    await evening.serve()
    await eventually(lambda: "nobody is contacted" in caplog.text)
    assert "nobody is contacted" in (await evening.type("status", status=1)).stderr
    assert [fine for fine, _ in await diagnosis(evening)] == [False]
    assert stand_in.requests == []


async def test_a_failed_connect_names_the_cause_and_keeps_nothing(evening, gm):
    evening.new()
    assert (
        "PLANARALLY_PASSWORD" in (await evening.type("connect", gm.invitation(), status=1)).stderr
    )
    blank = await evening.type("connect", gm.invitation(), "--account", " ", status=2)
    assert "needs a name" in blank.stderr
    unknown = await evening.type("connect", f"{gm.url}/invite/x", env=WITH_PASSWORD, status=1)
    assert "does not know this invitation" in unknown.stderr
    assert "not connected" in (await evening.type("status", status=1)).stderr
    assert kept_files() == []


@pytest.mark.parametrize(
    ("trait", "account", "cause"),
    [
        ({"release": "2025.3.0"}, "bot", "Update it to 2026.1"),
        ({"release": None}, "bot", "does not answer as PlanarAlly does"),
        ({"sign_ups": False}, "bot", "takes no sign-ups"),
        ({"passwords": {"Taken": "another"}}, "taken", "that is not its password"),
    ],
)
async def test_a_server_that_will_not_have_the_bot_says_why(gm, stand_in, trait, account, cause):
    vars(stand_in).update(trait)
    with pytest.raises(Refused, match=cause):
        await join(Invitation.parse(gm.invitation()), account, PASSWORD)


async def test_a_redirection_does_not_carry_the_password_on(stand_in):
    async def redirect(request):
        if request.method == "GET":
            return web.json_response({"release": "2026.1.2"})
        raise web.HTTPTemporaryRedirect(stand_in.url + request.path)

    runner = web.ServerRunner(web.Server(redirect))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    with pytest.raises(Refused, match="HTTP 307"):
        await join(Invitation(f"http://127.0.0.1:{runner.addresses[0][1]}", "x"), "bot", PASSWORD)
    await runner.cleanup()
    assert stand_in.requests == []


async def test_a_link_with_no_scheme_is_tried_both_ways(gm):
    plain, secure = Invitation.readings(gm.invitation())
    assert await locate([secure, plain]) == await locate([plain, secure]) == plain
    assert plain.server == gm.url


async def test_a_form_joins_a_game_as_the_command_does(gm):
    answers = {"link": gm.invitation(), "account": " Medic ", "password": PASSWORD}
    address, _ = await PlanarAlly().sign_in(answers)
    assert (Game.from_address(address).name, Game.from_address(address).account) == (GAME, "Medic")
    with pytest.raises(Refused, match="needs a password"):
        await PlanarAlly().sign_in(answers | {"password": ""})


async def test_a_server_under_a_path_is_reached(terminal):
    async with stand_in_server.running("/games/pa") as server, contextlib.AsyncExitStack() as end:
        gm = Person(server.url, "gm")
        end.push_async_callback(gm.leave)
        await gm.host()
        evening = Evening(gm, terminal)
        end.push_async_callback(evening.close)
        await evening.begin()
        assert await diagnosis(evening) == [(True, "planarally: 1 token is linked.")]


async def test_the_doctor_follows_the_state_of_the_connection(evening, gm, stand_in):
    evening.new()
    assert await diagnosis(evening) == []
    await evening.connect(dm=False)
    ((fine, why),) = await diagnosis(evening)
    assert (fine, "set its role to DM" in why) == (False, True)
    await gm.promote(evening.bot)
    assert await diagnosis(evening) == [(True, "planarally: Connected.")]
    stand_in.cookies.clear()
    ((fine, why),) = await diagnosis(evening)
    assert (fine, f"has signed {evening.bot} out" in why) == (False, True)


async def test_without_the_extra_the_command_says_how_to_install_it(evening, gm, tmp_path):
    evening.new()
    (tmp_path / "socketio.py").write_text("raise ImportError")
    without = WITH_PASSWORD | {"PYTHONPATH": str(tmp_path)}
    refused = await evening.type("connect", gm.invitation(), env=without, status=1, spawn=True)
    assert 'pip install ".[planarally]"' in refused.stderr


def test_a_server_with_no_tabletop_imports_no_library_for_one(terminal):
    terminal.new("d100")
    server = terminal.serve(env={"PYTHONPROFILEIMPORTTIME": "1"}, spawn=True)
    terminal.run("turn")
    server.stop()
    imported = {line.rpartition("|")[2].strip() for line in server.errors.splitlines()}
    assert "convalesce_bridge.tabletops.sync.keeper" in imported
    assert not {"aiohttp", "socketio", "convalesce_bridge.tabletops.planarally.tabletop"} & imported
