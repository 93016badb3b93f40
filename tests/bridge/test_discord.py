"""The webhook, on a mock of ours that follows Discord's API description. It is not Discord."""

import asyncio
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from convalesce_bridge.tabletops.discord import channel
from convalesce_bridge.tabletops.discord.webhook import messages_of
from convalesce_bridge.tabletops.sync.keeper import is_connected, remarks_of
from tests.bridge.planarally.evening import Evening
from tests.bridge.planarally.people import eventually

SECRET = "s3cret-t0ken"


class _Mock(BaseHTTPRequestHandler):
    def do_GET(self):
        self._answer(200 if SECRET in self.path else 404)

    def do_POST(self):
        mock, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        mock.awake.wait()
        status = mock.statuses.pop(0) if mock.statuses else mock.usual
        if len(body["content"]) > 2000 or body["allowed_mentions"] != {"parse": []}:
            status = 400
        if status == 200:
            mock.posts.append(body["content"])
        self._answer(status)

    def _answer(self, status):
        self.send_response(status)
        self.send_header("X-RateLimit-Remaining", "0")
        self.send_header("X-RateLimit-Reset-After", "0.01")
        self.end_headers()
        self.wfile.write(json.dumps({"retry_after": 0.01} if status == 429 else {}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def discord():
    with ThreadingHTTPServer(("127.0.0.1", 0), _Mock) as mock:
        mock.posts, mock.statuses, mock.usual, mock.awake = [], [], 200, threading.Event()
        mock.url = f"http://127.0.0.1:{mock.server_port}/api/webhooks/1/{SECRET}"
        mock.awake.set()
        threading.Thread(target=mock.serve_forever, args=[0.02], daemon=True).start()
        yield mock
        mock.awake.set()
        mock.shutdown()


@pytest.fixture
async def evening(terminal, discord, monkeypatch):
    monkeypatch.setattr(channel, "RETRY_SECONDS", 0.02)
    evening = Evening(None, terminal)
    evening.new()
    evening.add("Ana", health=40)
    await asyncio.to_thread(terminal.run, "discord", "connect", discord.url)
    await evening.serve()
    await eventually(lambda: is_connected(evening.served, "discord"))
    yield evening
    await evening.close()


def blows(discord):
    return [int(post.split()[2]) for post in discord.posts]


def told_to_the_gm(evening):
    return " ".join(map(evening.campaign.translator(), remarks_of(evening.served, "discord")))


async def test_each_command_is_one_message_of_what_is_public(evening, discord):
    evening.add("Ghoul", npc=True)
    evening.run("damage", "Ana", "Ghoul", amount="2,1")
    evening.run("effect", "Ana", text="Curse", seen_by="gm")
    evening.run("effect", "Ana", text="**@everyone**", seen_by="all")
    evening.run("undo")
    await eventually(lambda: len(discord.posts), 3)
    assert discord.posts[0].count("Ana: Takes") == 2
    assert "\\*\\*@\u200beveryone" in discord.posts[1]
    assert discord.posts[2] == "Undone: the last change to Ana."
    assert not any(word in "".join(discord.posts) for word in ("Ghoul", "Curse"))
    assert SECRET.encode() not in evening.path.read_bytes()


async def test_a_slow_webhook_delays_nobody_and_misses_nothing(evening, discord):
    discord.awake.clear()
    discord.statuses = [429, 200, 429, 429]
    for amount in 1, 2, 3:
        evening.run("damage", "Ana", amount=amount)
        await eventually(lambda: evening.served.head.revision, evening.campaign.head.revision)
    assert discord.posts == []
    discord.awake.set()
    await eventually(lambda: blows(discord), [1, 2, 3])


async def test_the_gm_is_told_while_discord_is_down_and_its_messages_wait(evening, discord):
    discord.usual = 502
    for amount in 1, 2:
        evening.run("damage", "Ana", amount=amount)
    await eventually(lambda: "does not answer" in told_to_the_gm(evening))
    discord.usual = 200
    await eventually(lambda: (blows(discord), told_to_the_gm(evening)), ([1, 2], ""))


async def test_a_deleted_webhook_is_named_without_its_address(evening, discord, caplog):
    discord.usual = 404
    evening.run("damage", "Ana", amount=1)
    await eventually(lambda: "no longer has this webhook" in told_to_the_gm(evening))
    assert SECRET not in caplog.text + told_to_the_gm(evening)


def test_a_recap_is_posted_until_the_webhook_is_forgotten(terminal, discord):
    terminal.new("d100")
    terminal.run("add", "Marine", "--health", 20, "--count", 60)
    terminal.run("add", "Ghoul", "--health", 20, "--npc")
    terminal.run("damage", "--party", 2)
    terminal.run("discord", "connect", discord.url)
    terminal.run("discord", "recap")
    assert len(discord.posts) > 1
    assert "\n".join(discord.posts).split() == terminal.run("recap", "--players").stdout.split()
    terminal.run("discord", "disconnect")
    assert "not connected" in terminal.run("discord", "recap", status=1).stderr


@pytest.mark.parametrize(
    "address",
    [
        "discord.com/api/webhooks/1/a",
        "http://discord.com/api/webhooks/1/a",
        "https://discord.com.example.test/api/webhooks/1/a",
        "https://discord.com/channels/1/2",
        "file:///webhook",
    ],
)
def test_what_is_no_webhook_is_refused_before_anything_is_sent(terminal, address):
    terminal.new("d100")
    assert "not the address" in terminal.run("discord", "connect", address, status=1).stderr


def test_a_wrong_token_is_not_kept(terminal, discord):
    terminal.new("d100")
    wrong = discord.url.replace(SECRET, "other")
    assert "no longer has" in terminal.run("discord", "connect", wrong, status=1).stderr
    assert "not connected" in terminal.run("discord", "recap", status=1).stderr


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(["\n", " ", "é", "a" * 999, "b" * 2000]), max_size=9).map("".join))
def test_any_text_is_cut_into_messages_that_discord_takes(text):
    messages = list(messages_of(text))
    assert all(0 < len(message) <= 2000 for message in messages)
    assert "".join("".join(messages).split()) == "".join(text.split())
