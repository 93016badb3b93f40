"""Choosing who sees something, and seeing what is for the GM alone."""

import pytest
from playwright.async_api import expect

from tests.bridge.board.page import PHONE

ALONE = "The GM alone"


def marks(within):
    return within.get_by_role("img", name="For the GM alone")


async def test_a_secret_is_marked_for_the_gm_and_reaches_no_phone(gm, visit, link_for):
    ana = await visit(await link_for("Ana"), PHONE)
    await gm.press("Effect", gm.card("Ana"))
    await expect(gm.dialog.get_by_label(ALONE)).to_be_in_viewport()
    await gm.fill({"Effect": "Possessed", ALONE: True})
    await gm.press("1 day", gm.dialog.locator("[data-field=for]"))
    await gm.complete({})
    await gm.give("Afflict", {"Condition": "Fever"}, gm.card("Ana"))

    for parts in gm.card("Ana").locator(".badge"), gm.log.locator(".line"):
        await expect(marks(parts.filter(has_text="Possessed"))).to_be_visible()
        await expect(parts.filter(has_text="Fever")).to_be_visible()
        await expect(marks(parts.filter(has_text="Fever"))).to_have_count(0)
    assert await gm.accessibility_findings() == []
    await expect(ana.card("Ana")).to_contain_text("Fever")
    assert "Possessed" not in "".join(ana.frames)


async def test_a_name_brings_back_its_audience_unless_one_was_picked(gm):
    await gm.give("Afflict", {"Condition": "Slow poison", ALONE: True}, gm.card("Ana"))
    await gm.reload()
    await gm.press("Afflict", gm.card("Ghast"))
    for name, audience in ("slow Poison", ALONE), ("Fever", "Usual"):
        await gm.fill({"Condition": name})
        await expect(gm.dialog.get_by_label(audience, exact=True)).to_be_checked()
    await gm.fill({"Everyone": True, "Condition": "Slow poison"})
    await expect(gm.dialog.get_by_label("Everyone")).to_be_checked()
    await gm.close()

    await gm.give("Afflict", {"Condition": "Slow poison"}, gm.card("Ghast"))
    await expect(marks(gm.card("Ghast").locator(".badge"))).to_be_visible()


@pytest.mark.slow
async def test_the_source_of_a_blow_keeps_its_audience(gm, visit, link_for):
    vic = await visit(await link_for("Vic"), PHONE)
    await gm.press("Hit / heal", gm.card("Vic"))
    await gm.dock.get_by_text("More options").click()
    for choices, levels in ({ALONE: True}, "6/7"), ({}, "5/7"):
        await expect(gm.dock.get_by_label(ALONE)).not_to_be_checked()
        await gm.dock.locator("[data-field=source] input").fill("Zorglub's club")
        await gm.fill({"Amount": 1, **choices}, gm.dock)
        await gm.press("Hit")
        await vic.shows("Vic", health_levels=levels)
        await expect(gm.dock).to_be_hidden()
        await gm.press("Hit / heal", gm.card("Vic"))
    await expect(marks(gm.log.locator(".line", has_text="Zorglub"))).to_have_count(2)
    assert "Zorglub" not in "".join(vic.frames)


@pytest.mark.slow
async def test_an_audience_is_not_carried_to_another_campaign(gm, terminal):
    await gm.give("Afflict", {"Condition": "Fever", "Everyone": True}, gm.card("Ana"))
    stored = await gm.page.evaluate("Object.entries(localStorage)")
    assert any("fever" in kept for _, kept in stored)
    port = terminal.servers[0].port
    terminal.servers[0].stop()
    (terminal.folder / "other").mkdir()
    other = terminal.new("mixed", file="other/game.campaign")
    await gm.page.goto("about:blank")
    await gm.page.goto(terminal.serve(other, port=port).page)
    await gm.give("Add", {"Name": "Bo", "Maximum Health": 9})
    await gm.press("Afflict", gm.card("Bo"))
    await gm.fill({"Condition": "Fever"})
    await expect(gm.dialog.get_by_label("Usual")).to_be_checked()
