"""Pairing, one writer among several, and either side being away."""

import random

import pytest

from tests.bridge.foundry.samples import investigator, marine, vampire

HEALTH, STRESS = "system.health.value", "system.other.stress.value"


def pair(gm, link):
    gm.click("Convalesce", "#players")
    gm.dialogs.locator("[name=link]").fill(link)
    gm.reply(press="Connect")


@pytest.fixture
def table(sit_down):
    return sit_down("mothershiprpg", "mothership")


def test_pairing_is_one_pasted_link_which_stays_in_the_browser(sit_down):
    table = sit_down("mosh", "mothership", paired=False)
    assert table.gm.status == "Convalesce: not paired"
    pair(table.gm, "localhost:8000")
    assert "not a Convalesce link" in table.gm.notices
    pair(table.gm, f" {table.link} ")
    assert table.gm.status == "Convalesce: connected"
    assert table.gm.do("return local") == {"convalesce.links": {"standin": table.link}}
    assert table.server.gm_token not in str(table.world("settings"))


@pytest.mark.slow
def test_each_failure_to_connect_says_what_to_do(table):
    gm = table.gm
    table.add(marine())
    pair(gm, table.link[:-4] + "nope")
    assert "its token is wrong" in gm.notices
    gm.do("hurry()")
    assert gm.status == "Convalesce: link refused"
    pair(gm, table.call("invite", characters=["Ana"])["page"])
    assert "a player's link" in gm.notices
    gm.do("world.mixedContent = true")
    pair(gm, table.link)
    assert (gm.status, "--certificate" in gm.notices) == ("Convalesce: blocked", True)


@pytest.mark.slow
def test_it_backs_off_and_never_gives_up(table):
    table.gm.do("waits.length = 0")
    table.sever()
    for _ in range(30):
        table.gm.do("hurry()")
    assert table.gm.do("return waits") == [500, 1000, 2000, 4000, 8000, 16000, *[30000] * 25]
    assert table.gm.notices.count("does not answer") == 1
    table.sever(False)
    assert table.gm.status == "Convalesce: connected"


@pytest.mark.slow
def test_a_sheet_and_its_token_say_that_the_connection_is_down(table):
    gm, ana = table.gm, table.add(marine())
    table.sever()
    gm.do("selectTokens([actor(args[0])])", ana)
    assert gm.frame.locator("#hud").get_by_label("not in sync").count() == 1
    gm.click("not reachable. Edits are not in sync", "#sheet")
    assert "does not answer" in gm.text("dialog")
    table.sever(False)
    assert "not in sync" not in gm.text("#sheet")


def test_the_advice_depends_on_what_the_browser_can_reach(table):
    def advice(foundry):
        return table.gm.do(
            """const { whyUnreachable } = await import("/module/scripts/advice.js");
            return whyUnreachable(new URL(args[0]), args[1])""",
            foundry,
            table.link,
        )

    assert advice("http://attic.tail1234.test") == "turnedAway"
    table.stop_server()
    assert advice("http://localhost:30000") == "unreachable"
    assert advice("https://foundry.example.org") == "unreachableFromAfar"
    assert advice("http://foundry.example.org") == "unreachableFromPlainHttp"


def test_two_gms_and_two_tabs_have_one_writer_and_a_successor(table):
    others = [table.join("gm2"), table.join("gm", tab="second")]
    assert [tab.status for tab in others] == ["Convalesce: standing by"] * 2
    ana = table.add(marine())
    others[0].edit(ana, {HEALTH: 8})
    assert (len(table.log("damage")), len(table.world("messages"))) == (1, 1)
    table.leave("gm")
    table.run("heal", characters=["Ana"], amount=1)
    assert sorted(tab.status for tab in others) == [
        "Convalesce: connected",
        "Convalesce: standing by",
    ]
    assert (table.stored(ana, HEALTH), len(table.log("damage"))) == (9, 1)


@pytest.mark.slow
def test_a_tab_does_not_replay_what_another_has_reported_since(table):
    ana = table.add(marine())
    table.gm.do("Hooks.callAll('socket disconnect')")
    other = table.join("gm2")
    other.edit(ana, {HEALTH: 8})
    other.edit(ana, {HEALTH: 5})
    table.leave("gm2")
    table.gm.do("Hooks.callAll('socket connect')")
    assert (table.facts("Ana", "health"), len(table.log("damage")), table.log("healing")) == (
        5,
        2,
        [],
    )


def test_blows_dealt_while_the_server_is_down_arrive_one_by_one(sit_down, terminal):
    table = sit_down("mosh", "d100")
    ana = table.add(marine())
    table.stop_server()
    table.gm.edit(ana, {HEALTH: 7})
    table.gm.edit(ana, {HEALTH: 4})
    terminal.run("afflict", "Ana", "fever")
    table.start_server()
    table.gm.do("hurry()")
    assert table.facts("Ana", "health", "major_wounds") == [4, 0]
    assert [item["name"] for item in table.stored(ana, "items")] == ["fever"]
    assert table.gm.text("#chat").count("New condition: fever") == 1


def test_what_happened_while_foundry_was_closed_reaches_the_sheet(table):
    ana = table.add(marine())
    table.leave("gm")
    table.run("damage", characters=["Ana"], amount=4)
    table.run("advance", duration="2h")
    table.join("gm")
    assert (table.stored(ana, HEALTH), table.world("time")) == (6, 7200)


@pytest.mark.slow
@pytest.mark.parametrize(("side", "kept"), [("Convalesce: 9", 9), ("Foundry: 2", 2)])
def test_where_both_sides_changed_the_gm_chooses(table, side, kept):
    ana = table.add(marine())
    table.sever()
    table.run("damage", characters=["Ana"], amount=1)
    table.gm.edit(ana, {HEALTH: 2, STRESS: 6})
    table.sever(False)
    table.gm.reply(press="×")
    assert (table.stored(ana, HEALTH), table.facts("Ana", "health", "stress")) == (2, [9, 6])
    table.gm.edit(ana, {STRESS: 7})
    assert (table.gm.dialogs.count(), table.facts("Ana", "stress")) == (0, 7)
    table.gm.click("Ana is not in sync until you answer", "#sheet")
    table.gm.reply({side: True})
    assert (table.stored(ana, HEALTH), table.facts("Ana", "health")) == (kept, kept)
    assert len(table.log("damage")) == 1


def test_an_edit_that_crosses_our_write_is_not_lost(table):
    ana = table.add(marine())
    table.gm.do(
        "const id = Hooks.on('preUpdateActor', () => {"
        "  Hooks.off('preUpdateActor', id); actor(args[0]).update({[args[1]]: 3}) })",
        ana,
        HEALTH,
    )
    table.run("damage", characters=["Ana"], amount=1)
    assert "Convalesce: 9Foundry: 3" in table.gm.text("dialog")


@pytest.mark.slow
def test_a_write_that_foundry_vetoes_is_reported_and_is_no_healing(table):
    table.add(marine())
    table.gm.do("Hooks.on('preUpdateActor', () => false)")
    table.run("damage", characters=["Ana"], amount=4)
    assert "does not keep what Convalesce writes" in table.gm.text("#chat")
    assert table.facts("Ana", "health") == 6
    assert "Ana is not in sync" in table.gm.text("#players")


def _vampire_edit(dice):
    marks = {kind: dice.randint(0, 2) for kind in ("bashing", "lethal", "aggravated")}
    return dice.choice(
        [
            {"system": {"health": {"damage": marks}, "settings": {"isupdated": False}}},
            {"system.advantages.bloodpool.temporary": dice.randint(0, 12)},
        ]
    )


RUNS = {
    "mosh": (
        "mothership",
        marine,
        lambda dice: dice.choice([{HEALTH: dice.randint(0, 10)}, {STRESS: dice.randint(0, 22)}]),
        {"health": HEALTH, "stress": STRESS, "major_wounds": "system.hits.value"},
    ),
    "CoC7": (
        "cthulhu",
        investigator,
        lambda dice: {"system.attribs.hp.value": dice.randint(1, 12)},
        {
            "health": "system.attribs.hp.value",
        }
        | {flag: f"system.conditions.{flag}.value" for flag in ("dead", "dying", "unconscious")},
    ),
    "worldofdarkness": (
        "vampire",
        vampire,
        _vampire_edit,
        {"blood": "system.advantages.bloodpool.temporary"}
        | {kind: f"system.health.damage.{kind}" for kind in ("bashing", "lethal", "aggravated")},
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("system", RUNS)
def test_interleaved_edits_and_disconnections_end_with_both_sides_equal(sit_down, system):
    preset, make, edit, paths = RUNS[system]
    table, dice = sit_down(system, preset), random.Random(4)
    gm, alice = table.gm, table.join("alice")
    actors = {name: table.add(make(name)) for name in ("Ana", "Bo", "Cy")}

    def answer_one_dialog():
        gm.do(
            "const dialog = document.querySelector('dialog');"
            "[...dialog?.querySelectorAll('[type=radio]') ?? []].at(args[0])?.click();"
            "dialog?.querySelector('button').click()",
            dice.choice([0, -1]),
            wait=False,
        )

    def step(name):
        whom = {"characters": [name], "amount": dice.randint(1, 3), "wait": False}
        return dice.choice(
            [
                lambda: gm.edit(actors[name], edit(dice), wait=False),
                lambda: alice.edit(actors[name], edit(dice), wait=False),
                lambda: alice.do(
                    "const blow = game.system.dealDamage ?? game.system.hurt;"
                    "await blow?.(actor(args[0]), args[1])",
                    actors[name],
                    dice.randint(1, 6),
                    wait=False,
                ),
                lambda: table.run("damage", **whom),
                lambda: table.run("heal", **whom),
                lambda: table.run("set", characters=[name], dead=False, wait=False),
                lambda: table.run("advance", duration="5h", through=True, wait=False),
                lambda: gm.do(
                    "await game.time.advance(args[0])", dice.randint(-900, 9000), wait=False
                ),
                lambda: table.sever(dice.random() < 0.4, wait=False),
                lambda: (
                    table.run("undo", wait=False) if "add" not in table.show()["undo"] else None
                ),
                answer_one_dialog,
            ]
        )

    for _ in range(500):
        step(dice.choice(list(actors)))()
    table.sever(False)
    for _ in range(200):
        if not gm.dialogs.count():
            break
        answer_one_dialog()
        table.settle()

    assert (gm.status, gm.dialogs.count()) == ("Convalesce: connected", 0)
    assert table.log("damage")
    for name, uuid in actors.items():
        assert [table.stored(uuid, path) for path in paths.values()] == table.facts(name, *paths)
    for name in actors:  # The clock stays behind the world's while anyone is dying.
        table.run("shelve", characters=[name])
    if gm.dialogs.count():
        gm.reply({"Advance": True})
    table.run("advance", duration="1m")
    assert (table.world("time") - table.show()["time"]) % 86400 == 0
