"""Who may do what. Commands and methods are enumerated, so a new one is covered by itself."""

import asyncio
import contextlib
import http.client
import json
import os
import shutil
import ssl
import subprocess
from urllib.parse import urlsplit

import attrs
import pytest
import websockets

from convalesce.views.viewer import Viewer
from convalesce_bridge.client import ServerError, connect
from convalesce_bridge.server.access import Access
from convalesce_bridge.server.app import serving
from convalesce_bridge.session import limits, rpc
from convalesce_bridge.session.session import methods_of, params_of
from convalesce_bridge.session.tokens import Tokens
from tests.bridge.test_socket import request
from tests.browser import skip_or_fail
from tests.support import built_in, campaign_with

PLAYERS_COMMANDS = {"answer", "mend", "pool", "roll", "spend", "willpower"}
PLAYERS_COMMANDS |= {"check", "initiative", "panic", "rest-save", "save", "treat"}
PLAYERS_METHODS = {"catalogue", "command", "forecast", "history", "log", "recap", "show"}
PLAYERS_METHODS |= {"board.day", "board.orders", "board.ping", "board.refusals", "board.words"}
METHODS = {name: method for name, (_, method) in methods_of(built_in().all_rules).items()}
COMMANDS = [*built_in().all_rules.commands, "undo", "redo"]


@pytest.fixture
async def table():
    with campaign_with("mixed") as campaign:
        campaign.run("plugins", {"action": "enable", "plugin": "dying"})
        for name in "Mine", "Theirs", "Ghast":
            campaign.run("add", {"name": name, "nature": "vampire", "npc": name == "Ghast"})
        player = Tokens(campaign).issue(Viewer(characters=frozenset({"c1"})))
        async with serving([campaign], Access(origins=("https://vtt.example",))) as (served,):
            yield campaign, served, player.secret


def arguments(name, target, text="x", every=False):
    fields = built_in().all_rules.all_fields(name) if name in built_in().all_rules.commands else []
    samples = {"number": 1, "duration": "1h", "character": target, "characters": [target]}
    healer = {"by": target} if name == "treat" else {}  # Anyone in the party may be the patient.
    return healer | {
        field.name: field.choices[0] if field.choices else samples.get(field.kind, text)
        for _, field in fields
        if field.required or field.positional or (every and field.kind == "text")
    }


async def code_of(call):
    try:
        await call
    except ServerError as error:
        return error.code
    return None


@pytest.mark.parametrize("name", COMMANDS)
async def test_each_command_against_each_role(table, name):
    campaign, served, player = table
    if name not in (*campaign.rules.commands, "undo", "redo"):
        plugin, _ = built_in().all_rules.commands[name]
        await served.served.run(
            lambda: campaign.run("plugins", {"action": "enable", "plugin": plugin})
        )
    revision = campaign.head.revision
    async with connect(served.socket, player) as client:
        for target in "Theirs", "Ghast", "Nobody":
            assert await code_of(client.command(name, arguments(name, target))) == rpc.FORBIDDEN
        assert campaign.head.revision == revision
        code = await code_of(client.command(name, arguments(name, "Mine")))
        assert (code != rpc.FORBIDDEN) == (name in PLAYERS_COMMANDS)
    async with connect(served.socket, served.gm_token) as gm:
        code = await code_of(gm.command(name, arguments(name, "Ghast")))
        assert code in (None, rpc.REFUSED, rpc.INVALID_PARAMS)


@pytest.mark.parametrize("method", [*METHODS, "board.ping"])
async def test_each_method_against_each_role(table, method):
    _, served, player = table
    async with websockets.connect(served.socket) as stranger:
        await stranger.send(request(method, {}))
        assert json.loads(await stranger.recv())["error"]["code"] == rpc.UNAUTHORISED
    async with connect(served.socket, player) as client:
        assert (await code_of(client.call(method)) != rpc.FORBIDDEN) == (method in PLAYERS_METHODS)
    async with connect(served.socket, served.gm_token) as gm:
        if method == "foundry.questions":  # It is for the one tab that keeps Foundry in sync.
            assert await code_of(gm.call(method)) == rpc.FORBIDDEN
        else:
            assert await code_of(gm.call(method)) in (None, rpc.REFUSED, rpc.INVALID_PARAMS)


async def test_no_message_reads_or_writes_a_path(table, tmp_path):
    _, served, _ = table
    secret, absent = tmp_path / "secret.json", tmp_path / "absent"
    secret.write_text('"swordfish"')
    heard = []
    async with connect(served.socket, served.gm_token) as gm:
        for path in str(secret), str(absent):
            calls = [
                gm.command(name, arguments(name, "Mine", path, every=True)) for name in COMMANDS
            ]
            calls += [
                gm.command(name, {"file": path}) for name in ("new", "export", "import", "backup")
            ]
            calls.append(gm.call("import", files=[{"name": path, "base64": ""}]))
            for name, method in METHODS.items():
                fields = (
                    attrs.fields_dict(params)
                    if attrs.has(params := params_of(method))
                    else ["file"]
                )
                calls.append(gm.call(name, **dict.fromkeys(fields, path)))
            for call in calls:
                try:
                    heard.append(await call)
                except ServerError as error:
                    heard.append(error)
    assert "swordfish" not in repr(heard)
    assert (list(tmp_path.iterdir()), secret.read_text()) == ([secret], '"swordfish"')


@pytest.mark.parametrize(
    ("origin", "welcome"),
    [
        ("http://localhost:30000", True),
        ("https://vtt.example", True),
        ("https://vtt.example.other.example", False),
        ("http://localhost.other.example", False),
        ("http://vtt.example", False),
        ("null", False),
    ],
)
async def test_origins(table, origin, welcome):
    _, served, _ = table
    try:
        async with websockets.connect(served.socket, origin=origin):
            status = 101
    except websockets.InvalidStatus as error:
        status = error.response.status_code
    assert status == (101 if welcome else 403)


@pytest.mark.parametrize("path", ["/", "/socket/campaign"])
@pytest.mark.parametrize(
    "hosts", [["rebound.example"], ["127.0.0.1.example"], [], ["localhost", "x"]]
)
async def test_a_wrong_host_gets_neither_page_nor_socket(table, path, hosts):
    _, served, _ = table
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(served.socket).port)
    headers = "".join(f"Host: {host}\r\n" for host in hosts)
    writer.write(f"GET {path} HTTP/1.1\r\n{headers}\r\n".encode())
    assert (await reader.readline()).split()[1] in (b"400", b"403")
    writer.close()


def test_the_gate_opens_only_as_far_as_it_is_told():
    assert Access().bind == "127.0.0.1"
    assert not Access().knows_host("192.168.1.9:7373")
    assert Access(lan=True).knows_host("192.168.1.9:7373")
    assert not Access(lan=True).knows_host("rebound.example")
    proxied = Access(public_url="https://table.example/wounds")
    assert proxied.knows_host("table.example")
    assert proxied.allows_origin("https://table.example", "127.0.0.1:7373")
    assert proxied.address(7373) == "https://table.example/wounds/"


async def test_a_socket_that_never_says_hello_is_closed(table, monkeypatch):
    monkeypatch.setattr(limits, "HELLO_SECONDS", 0.05)
    async with websockets.connect(table[1].socket) as silent:
        assert [message async for message in until_closed(silent)] == []
    assert silent.close_reason == "no hello"


async def until_closed(connection):
    with contextlib.suppress(websockets.ConnectionClosed):
        async for message in connection:
            yield message


async def test_limits_on_connections_and_on_a_players_messages(table, monkeypatch):
    _, served, player = table
    monkeypatch.setattr(limits, "CONNECTIONS", 2)
    async with (
        connect(served.socket, player) as client,
        connect(served.socket, served.gm_token) as gm,
    ):
        with pytest.raises(websockets.InvalidStatus, match="503"):
            await websockets.connect(served.socket)
        large = "x" * limits.PLAYER_MESSAGE_BYTES
        assert await code_of(gm.command(large, {})) == rpc.INVALID_PARAMS
        with pytest.raises(ConnectionError, match="1009"):
            await client.command(large, {})


@pytest.mark.parametrize("how", ["terminal", "socket"])
async def test_a_revoked_token_loses_its_open_socket(terminal, how):
    terminal.new("d100")
    terminal.run("add", "Ana", "--health", 12, "--physique", 40)
    token, server = terminal.json("invite", "Ana")["result"]["token"], terminal.serve()
    async with connect(server.socket, token) as ana, connect(server.socket, server.gm_token) as gm:
        if how == "socket":
            await gm.call("revoke", characters=["Ana"])
        else:
            terminal.run("revoke", "Ana")
        await gm.command("damage", {"party": True, "amount": 1})
        with pytest.raises(ConnectionError, match="4001"):
            await ana.changed()
        await gm.command("undo", {})
        new = terminal.json("revoke", "--gm")["result"]["gm_token"]
        with pytest.raises((ConnectionError, ServerError), match="revoked"):
            await gm.command("turn", {})
    for secret in token, server.gm_token:
        assert await code_of(connect(server.socket, secret).__aenter__()) == rpc.UNAUTHORISED
    async with connect(server.socket, new) as gm:
        assert gm.snapshot["time"] == 0


@pytest.mark.skipif(os.name != "posix", reason="Windows gives a file the rights of its folder")
def test_files_are_their_owners_alone(terminal):
    terminal.new("d100")
    terminal.serve()
    terminal.run("backup")
    terminal.run("export", "game.json")
    made = [*terminal.folder.glob("game.*"), *terminal.folder.glob("game.*/*")]
    assert len(made) >= 5
    assert {path.stat().st_mode & 0o077 for path in made} == {0}


async def test_wss_with_a_given_certificate(tmp_path):
    if not shutil.which("openssl"):
        skip_or_fail("openssl is needed to make a certificate")
    words = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test"
    address = ["-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(
        ["openssl", *words.split(), *address], cwd=tmp_path, check=True, capture_output=True
    )
    gate = Access(certificate=tmp_path / "cert.pem", key=tmp_path / "key.pem")
    trust = ssl.create_default_context(cafile=gate.certificate)
    with campaign_with("d100") as campaign:
        async with serving([campaign], gate) as (served,):
            assert (served.socket[:6], served.page[:8]) == ("wss://", "https://")
            async with connect(served.socket, served.gm_token, tls=trust) as gm:
                assert (await gm.command("turn", {}))["result"]["time"] == 3


def test_another_programs_large_cookie_does_not_shut_the_page(terminal):
    terminal.new("d100")
    connection = http.client.HTTPConnection("127.0.0.1", terminal.serve(spawn=True).port)
    with contextlib.closing(connection):
        connection.request("GET", "/", headers={"Cookie": "a=" + "x" * 9_000})
        assert connection.getresponse().status == 200


async def test_a_stranger_is_cut_off_before_a_large_message_is_whole(table):
    async with websockets.connect(table[1].socket, proxy=None) as stranger:
        with pytest.raises(websockets.ConnectionClosedError) as closed:
            await asyncio.gather(stranger.send("x" * 4_000_000), stranger.recv())
    assert closed.value.rcvd is None
