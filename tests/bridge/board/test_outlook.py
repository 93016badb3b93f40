"""Forecasts, recaps and the chart of health over time."""

import re

import pytest
from playwright.async_api import expect

from tests.bridge.board.page import PHONE
from tests.core.test_no_traps import TEN_MONTHS


async def test_a_forecast_shows_the_servers_figures_and_its_orders_can_be_given(gm, elsewhere):
    await elsewhere.command("damage", {"characters": ["Ana"], "amount": 8})
    await gm.press("More", gm.card("Ana"))
    await gm.press("Forecast")
    await gm.fill({"Fit by": "2 weeks", "Futures to play": 20})
    await gm.page.keyboard.press("Enter")  # This replaces the forecast that had begun.

    forecast = await elsewhere.call("forecast", character="Ana", by="2 weeks", runs=20)
    plans = forecast["comparison"]
    verdict = f"{forecast['recovered']:.0%} chance of having recovered by day 15"
    await expect(gm.dialog.locator(".verdict")).to_have_text(verdict)
    await expect(gm.dialog.get_by_role("rowheader")).to_have_text([p["label"] for p in plans])
    chances = gm.dialog.locator("tbody th + td")
    await expect(chances).to_have_text([f"{plan['recovered']:.0%}" for plan in plans])
    await expect(gm.dialog.locator(".chart .series")).to_have_count(len(plans))
    await expect(gm.dialog.get_by_role("progressbar")).to_be_hidden()

    await gm.press("Order this", gm.dialog.get_by_role("row").filter(has_text="Bed rest"))
    await expect(gm.card("Ana")).to_contain_text("Rest: full · Environment: adequate")


@pytest.mark.slow
async def test_a_player_forecasts_their_own_character(visit, elsewhere, link_for):
    await elsewhere.command("damage", {"characters": ["Vic"], "amount": 2})
    vic = await visit(await link_for("Vic"), PHONE)
    await vic.press("More")
    await vic.press("Forecast")
    await expect(vic.dialog.get_by_role("rowheader").nth(1)).to_contain_text("Feed")
    await expect(vic.dialog.get_by_role("columnheader", name="Blood spent")).to_have_count(1)
    await expect(vic.button("Order this")).to_have_count(0)
    await vic.fill({"Fit by": "soon"})
    await vic.page.keyboard.press("Enter")
    await expect(vic.dialog.locator("[data-field=by]").get_by_role("alert")).to_contain_text("soon")


async def test_the_chart_of_health_follows_the_character(gm, elsewhere):
    await gm.press("More", gm.card("Ana"))
    chart = gm.dialog.get_by_role("img")
    await expect(chart).to_have_accessible_name(re.compile("to 12 on day 1"))
    await elsewhere.command("damage", {"characters": ["Ana"], "amount": 5})
    await elsewhere.command("advance", {"duration": "3d"})
    told = "From 12 on day 1 to 10 on day 4; 7 at the lowest."
    await expect(chart).to_have_accessible_name(told)


@pytest.mark.slow
async def test_a_recap_is_copied_with_or_without_the_clipboard_api(gm, elsewhere):
    await elsewhere.command("damage", {"characters": ["Ana", "Ghast"], "amount": 8})
    await gm.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await gm.press("Recap")
    text = gm.dialog.get_by_role("textbox", name="Recap")

    async def copies(players):
        markdown = (await elsewhere.call("recap", players=players))["markdown"]
        assert ("Ghast" in markdown) != players
        await expect(text).to_have_value(markdown)
        await gm.press("Copy")
        await expect(gm.button("Copied")).to_be_visible()
        assert await gm.page.evaluate("navigator.clipboard.readText()") == markdown

    await copies(players=True)
    await gm.fill({"For the players: no NPCs": False})
    await gm.page.evaluate("navigator.clipboard.writeText = undefined")
    await copies(players=False)


@pytest.mark.slow
async def test_with_a_calendar_the_header_the_log_and_a_forecast_speak_in_dates(gm, elsewhere):
    await elsewhere.command("damage", {"characters": ["Ana"], "amount": 3})
    await elsewhere.command("option", {"name": "calendar.start", "value": "1925-03-30"})
    await expect(gm.log.locator(".when").last).to_have_text("30 March 1925")
    await expect(gm.page.get_by_role("banner")).to_contain_text("Night")
    await gm.press("Rest")
    await gm.dialog.locator("[data-field=until] input").fill("9:00")
    await gm.complete({})
    await expect(gm.clock).to_have_text("30 March 1925, 09:00")
    await expect(gm.page.locator("[data-badge=day]")).to_be_visible()

    await gm.press("More", gm.card("Ana"))
    await gm.press("Forecast")
    await gm.fill({"Fit by": "14 April", "Futures to play": 5})
    await gm.page.keyboard.press("Enter")
    await expect(gm.dialog.locator(".verdict")).to_contain_text("recovered by 14 April 1925")
    await expect(gm.dialog.locator(".across span")).to_have_text(["now", "6 April", "13 April"])
    await expect(gm.dialog.locator("tbody tr").first).to_contain_text("1925")


@pytest.mark.parametrize(
    "refused", [{"Futures to play": "many"}, {"Fit by": ""}, {"Fit by": "soon"}]
)
async def test_a_refused_forecast_leaves_no_figures(gm, refused):
    await gm.press("More", gm.card("Ana"))
    await gm.press("Forecast")
    await expect(gm.dialog.locator(".verdict")).to_be_visible()
    await gm.fill({"Fit by": "2 weeks"} | refused)
    await gm.page.keyboard.press("Enter")
    await expect(gm.dialog.get_by_role("alert")).to_be_visible()
    await expect(gm.dialog.locator(".forecast")).to_be_empty()


@pytest.mark.slow
async def test_a_refused_query_leaves_no_answer(gm):
    await gm.press("Dice pool", gm.card("Vic"))
    for dice, answer in (6, re.compile("6 dice")), ("many", ""):
        await gm.fill({"Dice before wounds": dice})
        await gm.submit()
        await expect(gm.dialog.get_by_role("status")).to_have_text(answer)


async def test_the_charts_follow_a_calendar_of_the_tables_own(gm, elsewhere):
    await elsewhere.command("option", {"name": "calendar.months", "value": TEN_MONTHS})
    await elsewhere.command("advance", {"duration": "1y30d", "through": True})
    await elsewhere.command("damage", {"characters": ["Ana"], "amount": 2})
    await expect(gm.clock).to_have_text("31 Frost 2")
    await gm.press("More", gm.card("Ana"))
    await gm.press("Forecast")
    await gm.fill({"Fit by": "10 Thaw", "Futures to play": 5})
    await gm.page.keyboard.press("Enter")
    await expect(gm.dialog.locator(".across span")).to_have_text(["now", "2 Thaw", "9 Thaw"])
