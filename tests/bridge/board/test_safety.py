"""What the page must never show, run or serve."""

import http.client

import pytest
from playwright.async_api import expect

from tests.bridge.board.page import PHONE

MARKUP = "<img src=x onerror=alert(1)>"


def fetch(server, path, method="GET"):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    try:
        connection.request(method, path)
        response = connection.getresponse()
        # Past the headers, whatever the method: `read` would not look for a body after HEAD.
        return response, response.fp.read()
    finally:
        connection.close()


async def test_no_frame_to_a_player_tells_of_an_npc(gm, visit, link_for):
    ana = await visit(await link_for("Ana"), PHONE)
    await gm.hit(["Ghast"], 11111)
    await gm.hit(["Ana", "Ghast"], 2)
    await gm.give("Afflict", {"Condition": "Grave rot"}, gm.card("Ghast"))
    await gm.page.keyboard.press("Control+z")
    await expect(gm.button("Cure: Grave rot")).to_have_count(0)
    await gm.give("Skip", {"Duration": "8d"})
    await expect(ana.clock).to_have_text("Day 9")
    await ana.press("Recap")
    await expect(ana.dialog.get_by_role("textbox", name="Recap")).not_to_have_value("")
    await ana.page.reload()
    await expect(ana.log).to_contain_text("Takes 2 damage")

    for secret in "Ghast", "77777", "54321", "11111", "66666", "Grave rot":
        assert secret in "".join(gm.frames)
        assert secret not in "".join(ana.frames)


async def test_markup_in_a_name_stays_text(gm, visit):
    await gm.give("Add", {"Name": MARKUP, "Maximum Health": 9, "Physique": 30})
    await gm.give("Afflict", {"Condition": MARKUP}, gm.card(MARKUP))
    player = await visit(await gm.invite(MARKUP), PHONE)
    await gm.hit([MARKUP], 1)
    await expect(gm.outcome).to_contain_text(MARKUP)
    for board in gm, player:
        await expect(board.card(MARKUP).locator(".badge")).to_have_text(MARKUP)
        await expect(board.log).to_contain_text(MARKUP)
        await board.press("More", board.card(MARKUP))
        await expect(board.dialog).to_have_accessible_name(MARKUP)
        await expect(board.page.locator("img[onerror]")).to_have_count(0)


async def test_the_browser_enforces_the_policy(gm):
    with pytest.raises(Exception, match="TrustedHTML"):
        await gm.page.evaluate("markup => document.body.innerHTML = markup", MARKUP)
    gm.errors.clear()


def test_files_come_with_their_types_and_a_strict_policy(server):
    types = {
        "/?campaign=game": "text/html",
        "/js/main.js": "text/javascript",
        "/css/theme.css": "text/css",
        "/icon.svg": "image/svg+xml",
    }
    for path, content_type in types.items():
        response, body = fetch(server, path)
        assert (response.status, response.headers.get_content_type()) == (200, content_type)
        assert len(body) == int(response.headers["Content-Length"]) > 0
        directives = response.headers["Content-Security-Policy"].split("; ")
        assert directives[0] == "default-src 'none'"
        sources = {source for directive in directives for source in directive.split()[1:]}
        assert sources == {"'none'", "'self'", "'script'"}


def test_nothing_but_the_boards_files_is_served(server):
    for path in (
        "/../files.py",
        "/%2e%2e/files.py",
        "/js/../../methods.py",
        "/..\\files.py",
        "//index.html",
        "/index.html%00",
        "/js",
        "/js/protocol.d.ts",
        "/game.campaign",
    ):
        assert fetch(server, path)[0].status == 404, path


def test_head_has_no_body_and_other_methods_are_refused(server):
    response, body = fetch(server, "/", "HEAD")
    assert (response.status, body) == (200, b"")
    assert int(response.headers["Content-Length"]) == len(fetch(server, "/")[1])
    assert fetch(server, "/", "DELETE")[0].status == 405
