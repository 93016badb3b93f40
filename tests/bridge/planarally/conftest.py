import logging
import os

import pytest

from convalesce_bridge.tabletops.planarally import bot, steps
from tests.bridge.planarally import stand_in as stand_in_server
from tests.bridge.planarally.evening import Evening
from tests.bridge.planarally.people import Person
from tests.bridge.planarally.relay import Relay

# Without it there is no live test, so `-m planarally_live` cannot pass by skipping them all.
LIVE_URL = os.environ.get("PLANARALLY_URL", "").rstrip("/")
LIVE = pytest.param("live", marks=pytest.mark.planarally_live)

collect_ignore = [] if LIVE_URL else ["test_page.py"]


@pytest.fixture(autouse=True)
def _own_configuration(monkeypatch, tmp_path_factory, caplog):
    monkeypatch.setenv("CONVALESCE_CONFIG", str(tmp_path_factory.mktemp("config")))
    monkeypatch.delenv("PLANARALLY_PASSWORD", raising=False)
    caplog.set_level(logging.INFO, "convalesce_bridge")


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    monkeypatch.setattr(steps, "PAUSE_SECONDS", 0.01)
    monkeypatch.setattr(bot, "_SHORTEST_REST_SECONDS", 0.05)
    monkeypatch.setattr(bot, "_BETWEEN_VISITS_SECONDS", 3600)


@pytest.fixture
def slow_fingers(_short_waits, monkeypatch):
    """However long a test takes between two steps, only another edit ends their run."""
    monkeypatch.setattr(steps, "PAUSE_SECONDS", 3600)


@pytest.fixture
async def stand_in():
    async with stand_in_server.running() as server:
        yield server


@pytest.fixture(params=["stand-in", LIVE] if LIVE_URL else ["stand-in"])
def url(request):
    return request.getfixturevalue("stand_in").url if request.param == "stand-in" else LIVE_URL


@pytest.fixture
async def gm(url):
    person = Person(url, "gm")
    try:
        await person.host()
        yield person
    finally:
        await person.leave()


@pytest.fixture
def composite_variants(gm):
    if gm.has_newer_shapes:
        pytest.skip("From PlanarAlly 2026.2, a variant is only another picture of one shape.")


@pytest.fixture
async def player(gm):
    person = Person(gm.url, "player")
    try:
        await person.join(gm)
        yield person
    finally:
        await person.leave()


@pytest.fixture
async def relay(url):
    async with Relay(url) as cable:
        yield cable


@pytest.fixture
async def evening(gm, terminal, caplog):
    tonight = Evening(gm, terminal)
    yield tonight
    await tonight.close()
    assert [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []
