"""The bot hears one location. On the stand-in, and live."""

from convalesce_bridge.tabletops.planarally import bot
from convalesce_bridge.tabletops.sync.keeper import remarks_of
from tests.bridge.planarally.people import eventually


async def test_the_bot_stays_with_the_players_while_the_gm_looks_elsewhere(evening, gm, player):
    token = await evening.begin()
    await gm.grant(token, player.name)
    await gm.go_to()
    await gm.reads("hears one location at a time, and stays with the players")
    await eventually(lambda: len(remarks_of(evening.served, "planarally")), 1)
    for value in 9, 6:
        await player.edit(token, "Health", value=value)
    await evening.has("Ana", health=6, major_wounds=0)

    crypt, second = gm.location, await gm.place("Ana")
    await gm.move([player.name], crypt)
    await player.look_around()
    await evening.shows_health(second, 6)
    await eventually(lambda: remarks_of(evening.served, "planarally"), [])


async def test_the_bot_joins_the_gm_once_the_players_have_left(evening, gm, player):
    await evening.begin()
    await gm.go_to()
    await gm.reads("stays with the players")
    second = await gm.place("Ana")
    await player.leave()
    await evening.shows_health(second, 12)


async def test_the_gm_can_fetch_the_bot_and_status_does_not_send_it_back(evening, gm, player):
    await evening.begin()
    await gm.go_to()
    await gm.reads("stays with the players")
    second = await gm.place("Ana")
    await gm.move([evening.bot], gm.location)
    await evening.shows_health(second, 12)
    assert [token["key"] for token in (await evening.status())["tokens"]] == [second]
    assert await gm.where_is(evening.bot) == gm.location


async def test_a_drop_that_nobody_heard_is_asked_about_if_it_may_be_a_major_wound(evening, gm):
    token = await evening.begin()
    await evening.stop()
    for value in 9, 6:
        await gm.edit(token, "Health", value=value)
    await evening.serve()
    await gm.reads("Ana: Health went from 12 to 6 while the bot was away. Was that one blow")
    await gm.edit(token, "Health", value=4)
    await gm.reads("Health went from 12 to 4")
    assert evening.facts("Ana")["health"] == 12
    for value in 12, 9, 6, 4:
        await gm.edit(token, "Health", value=value)
    await evening.has("Ana", health=4, major_wounds=0)
    await eventually(lambda: gm.badges(token), set())


async def test_a_split_party_is_followed_in_both_places(evening, gm, player, monkeypatch):
    monkeypatch.setattr(bot, "_BETWEEN_VISITS_SECONDS", 0.5)
    monkeypatch.setattr(bot, "_SHORTEST_REST_SECONDS", 0.5)
    here = await evening.begin()
    await gm.grant(here, player.name)
    evening.add("Bo")
    await gm.go_to()
    there = await gm.place("Bo")
    await evening.shows_health(there, 12)
    await gm.edit(there, "Health", value=10)
    await player.edit(here, "Health", value=9)
    await evening.has("Bo", health=10)
    await evening.has("Ana", health=9)
    assert gm.chat.count("hears one location") == 1
