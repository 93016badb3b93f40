"""A GM and a player in PlanarAlly's own page. It needs a real server, with its client built.

Accounts, games and tokens are made over the socket. The rest is done in Chromium.
"""

import pytest

from convalesce import TURN
from tests.bridge.planarally.conftest import LIVE_URL
from tests.bridge.planarally.evening import ANA
from tests.bridge.planarally.page import Page
from tests.bridge.planarally.people import PASSWORD, Person, eventually
from tests.browser import chromium

pytestmark = pytest.mark.planarally_live

HERE, THERE = {"x": 225, "y": 375}, {"x": 375, "y": 375}


@pytest.fixture
def url():
    return LIVE_URL


@pytest.fixture
async def browser():
    async with chromium() as browser:
        yield browser


@pytest.fixture
async def ana(evening, gm, player):
    """The player's token, in sync."""
    token = await evening.begin(**HERE)
    await gm.grant(token, player.name)
    return token


async def test_from_copying_the_invitation_to_a_players_first_blow(evening, gm, browser, url):
    evening.new()
    evening.add("Ana")
    token = await gm.place("Ana", **HERE)
    await evening.serve()
    screen = await Page.of_game(browser, gm, gm)
    await screen.open_admin()
    link = await screen.copy_invitation()
    assert link == gm.invitation()
    password = {"PLANARALLY_PASSWORD": PASSWORD}
    await evening.type("connect", link, "--account", evening.bot, env=password)
    await screen.reads("set its role to DM")
    await screen.promote(evening.bot)
    await evening.shows(token, ANA)

    player = Person(url, "player")
    try:
        await player.sign_up()
        seat = await Page.open(browser, player, link[link.index("/invite/") :])
    finally:
        await player.leave()
    await gm.grant(token, player.name)
    await seat.select(token)
    await seat.shows("Stress", "0")
    await seat.type_value("Health", "12 - 7")
    await evening.has("Ana", health=5, major_wounds=1)
    await seat.shows("◆ 1 major wound", "1 / 1")
    await screen.reads("Ana: Takes 7 damage")
    evening.run("undo")
    await seat.shows("Health", "12 / 12")


async def test_a_players_keyboard(evening, gm, player, ana, browser, slow_fingers):
    seat = await Page.of_game(browser, player, gm)
    before = evening.facts("Ana")
    await seat.select(ana)
    for dead in True, False:
        await seat.press("x")
        await evening.has("Ana", dead=dead)
    assert evening.facts("Ana") == before

    await seat.open_properties("Trackers")
    health = await seat.unfold("Health")
    await health.locator("input[type=number]").first.focus()
    for value in 11, 10, 9:
        await seat.press("ArrowDown")
        await eventually(lambda: gm.bars(ana), ANA | {"Health": (value, 12)})
    await health.locator("input[type=text]").fill("HP")
    await seat.press("Enter")
    await evening.has("Ana", health=9)
    assert evening.show()["undo"] == "damage Ana 3"
    evening.run("damage", "Ana", amount=2)
    await eventually(seat.trackers, [("HP", "7 / 12"), ("Stress", "0")])


async def test_initiative_its_reset_and_a_click_back(evening, gm, ana, browser):
    evening.run("effect", "Ana", text="On fire", damage=1)
    screen = await Page.of_game(browser, gm, gm)
    await screen.select(ana)
    await screen.page.get_by_text("INI", exact=True).click()
    await eventually(lambda: evening.show()["combat"])
    await screen.enlist(ana)
    await screen.page.locator(".initiative-value").fill("15")
    await screen.press("Enter")
    await evening.has("Ana", initiative=15, acting=True)
    for button, health in [
        ("Reset rounds/turns", 12),
        ("Next", 11),
        ("Next round", 10),
        ("Previous", 11),
        ("Next", 10),
        ("Reset rounds/turns", 10),
        ("Next", 9),
    ]:
        await screen.click_button(button)
        await screen.shows("Health", f"{health} / 12")
    await screen.page.get_by_text("INI", exact=True).click()
    await eventually(lambda: evening.show()["combat"], False)
    assert evening.show()["time"] == 3 * TURN


async def test_the_gm_prepares_another_location_while_a_player_is_hurt(
    evening, gm, player, ana, browser
):
    screen, seat = await Page.of_game(browser, gm, gm), await Page.of_game(browser, player, gm)
    await screen.new_location("Crypt")
    await screen.reads("stays with the players")
    await seat.select(ana)
    for value in 9, 6:
        await seat.type_value("Health", value)
        await evening.has("Ana", health=value, major_wounds=0)

    second = await gm.place("Ana", **HERE)
    await screen.drag(screen.location("start").locator(".player-collapse-header"), "Crypt")
    await evening.shows_health(second, 6)
    await seat.select(second)
    await seat.shows("Health", "6 / 12")


async def test_the_gm_fetches_the_bot_as_it_says(evening, gm, ana, browser):
    screen = await Page.of_game(browser, gm, gm)
    await screen.new_location("Crypt")
    await screen.reads("looks in on the others")
    second = await gm.place("Ana", **HERE)
    start = screen.location("start")
    await start.get_by_title("Show specific players").click()
    await screen.drag(start.get_by_text(evening.bot), "Crypt")
    await evening.shows(second, ANA)


@pytest.mark.usefixtures("composite_variants")
async def test_variants_and_a_tracker_that_they_share(evening, gm, ana, browser):
    screen = await Page.of_game(browser, gm, gm)
    await screen.select(ana)
    await screen.open_properties("Trackers")
    await screen.add_variant("wolf")
    await screen.shows("Health", "12 / 12")
    await screen.shows("Stress", "0")
    health = await screen.unfold("Health")
    await health.locator("input[type=checkbox]").nth(1).check()  # Shared for all variants.
    health = await screen.unfold("Health")
    await health.locator("input[type=number]").first.fill("9")
    await screen.press("Enter")
    await evening.has("Ana", health=9)
    await screen.page.locator("#variant-left").click()
    await eventually(screen.selected, ana)
    await evening.shows(ana, {"Stress": (0, 0)})
    evening.run("damage", "Ana", amount=2)
    await eventually(screen.trackers, [("Health", "7 / 12"), ("Stress", "0")])

    await screen.close_dialog()
    for dead in True, False:
        await screen.press("x")
        await evening.has("Ana", dead=dead, health=7)


async def test_delete_and_undo(evening, gm, player, ana, browser):
    evening.add("Bo")
    knight = await gm.place("Red knight", **THERE)
    await gm.grant(knight, player.name)
    await evening.type("link", "Bo", "Red knight")
    await evening.shows(knight, ANA)
    screen = await Page.of_game(browser, gm, gm)
    await screen.select(knight)
    await screen.press("ArrowDown")
    await eventually(lambda: gm.all("Shapes.Position.Update") != [])
    await screen.press("Delete")
    await eventually(lambda: gm.all("Shapes.Remove"), [[knight]])
    evening.run("damage", "Bo", amount=2)
    await screen.press("Control+z")
    await eventually(lambda: len(gm.all("Shape.Add")), 1)
    restored = gm.last("Shape.Add")["shape"]["uuid"]
    assert restored != knight
    await screen.select(restored)
    await screen.shows("Health", "10 / 12")
    await screen.type_value("Health", 7)
    await evening.has("Bo", health=7)


async def test_a_vampire_in_french(evening, gm, browser):
    evening.new("vampire", "fr")
    evening.run("add", name="Léa", nature="vampire", generation=13, blood=8)
    token = await gm.place("Léa", **HERE)
    screen = await Page.of_game(browser, gm, gm)
    await evening.connect()
    await evening.serve()
    evening.run("damage", "Léa", amount=1, type="aggravated")
    await screen.select(token)
    await screen.shows("Niveaux de santé", "6 / 7")
    await screen.type_value("Niveaux de santé", 3)
    await evening.has("Léa", lethal=3, aggravated=1)
    await screen.shows("◆ Pénalité aux dés", "-2")
    await screen.press("x")
    await screen.reads("convalesce planarally keep token")
    assert not evening.facts("Léa")["dead"]
