import pytest

from convalesce_bridge.client import connect
from tests.bridge.board.page import browsing
from tests.bridge.board.proxy import Proxy
from tests.browser import chromium


@pytest.fixture(scope="session")
async def browser():
    async with chromium() as browser:
        yield browser


@pytest.fixture
async def visit(browser):
    async with browsing(browser) as visit:
        yield visit


@pytest.fixture
def server(terminal):
    terminal.new("mixed")
    return terminal.serve()


@pytest.fixture
async def client(server):
    async with connect(server.socket, server.gm_token) as client:
        yield client


@pytest.fixture
async def elsewhere(client):
    """The GM at another screen, who has added a small cast."""
    await client.command("add", {"name": "Ana", "health": 12, "physique": 40})
    await client.command("add", {"name": "Vic", "nature": "vampire"})
    await client.command("add", {"name": "Ghast", "health": 77777, "physique": 54321, "npc": True})
    return client


@pytest.fixture
async def gm(visit, server, elsewhere):
    return await visit(server.page)


@pytest.fixture
async def network(server):
    """A proxy, to put between a page and the server with `network.link(page)`."""
    async with Proxy(server.port).serving() as proxy:
        yield proxy


@pytest.fixture
def link_for(elsewhere):
    async def link_for(name):
        return (await elsewhere.call("invite", characters=[name]))["page"]

    return link_for
