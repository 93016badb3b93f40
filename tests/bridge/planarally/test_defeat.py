"""The defeated mark, which one key sets and clears. On the stand-in, and live."""

import pytest

from tests.bridge.planarally.people import eventually

WAITING = "Not in sync: the GM decides"


async def press_x(evening, person, token, name="Ana"):
    marked = not await person.defeated(token)
    await person.set(token, "Defeated", marked)
    await evening.has(name, dead=marked)


async def test_a_player_who_presses_x_twice_has_changed_nothing(evening, gm, player):
    token = await evening.begin()
    await gm.grant(token, player.name)
    evening.run("damage", "Ana", amount=2)
    await evening.shows_health(token, 10)
    before = evening.facts("Ana")
    for _ in range(4):
        await press_x(evening, player, token)
    assert (evening.facts("Ana"), evening.show()["undo"]) == (before, "damage Ana 2")


async def test_the_mark_is_taken_back_after_other_commands_and_a_restart(evening, gm):
    token = await evening.begin()
    evening.run("plugins", action="enable", plugin="dying")
    evening.run("damage", "Ana", amount=7)
    await evening.shows_health(token, 5)
    before = evening.facts("Ana")
    await press_x(evening, gm, token)
    await evening.stop()
    evening.add("Bo")
    await evening.serve()
    await press_x(evening, gm, token)
    assert (evening.facts("Ana"), evening.facts("Bo")["health"]) == (before, 12)


async def test_clearing_the_mark_of_the_dead_revives_and_setting_it_again_undoes_that(evening, gm):
    token = await evening.begin()
    evening.run("set", "Ana", dead=True)
    await eventually(lambda: gm.defeated(token))
    await evening.shows_health(token, 12)
    await press_x(evening, gm, token)
    await evening.shows_health(token, 0)
    await press_x(evening, gm, token)
    await evening.shows_health(token, 12)


@pytest.mark.parametrize("answer", ["slip", "torpor", "death"])
async def test_a_defeated_vampire_is_asked_about(evening, gm, answer):
    evening.new("vampire")
    evening.run("add", name="Léa", nature="vampire", generation=13)
    token = await gm.place("Léa")
    await evening.connect()
    await evening.serve()
    await evening.shows_health(token, 7, "Health levels")
    await gm.set(token, "Defeated", True)
    await gm.reads("Léa: Is this defeat torpor or Final Death?")
    assert "with: convalesce planarally keep token" in gm.chat
    assert (evening.facts("Léa")["dead"], await gm.badges(token)) == (False, {WAITING})
    if answer == "slip":
        await gm.set(token, "Defeated", False)
    elif answer == "torpor":
        evening.run("torpor", character="Léa")
    else:
        await evening.type("keep", "token")
    badges = {"slip": set(), "torpor": {"Torpor"}, "death": {"Final Death"}}[answer]
    await eventually(lambda: gm.badges(token), badges)
    await eventually(lambda: gm.defeated(token), answer == "death")
    if answer == "death":
        await press_x(evening, gm, token, "Léa")
        assert evening.facts("Léa")["level"] == "healthy"


async def test_torpor_that_came_before_the_mark_does_not_answer_it(evening, gm):
    evening.new("vampire")
    evening.run("add", name="Léa", nature="vampire", generation=13)
    evening.run("torpor", character="Léa")
    token = await gm.place("Léa")
    await evening.connect()
    await evening.serve()
    await eventually(lambda: gm.badges(token), {"Torpor"})
    await gm.set(token, "Defeated", True)
    await gm.reads("Léa: They are in torpor. Is this defeat Final Death?")
    await eventually(lambda: gm.badges(token), {"Torpor", WAITING})
    assert (evening.facts("Léa")["dead"], await gm.defeated(token)) == (False, True)
