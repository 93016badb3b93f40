"""Tokens and trackers that change their names, their looks or their ids."""

import pytest

from tests.bridge.planarally.evening import ANA, UNTOUCHED
from tests.bridge.planarally.people import eventually


async def test_a_renamed_tracker_is_still_the_bar(evening, gm):
    token = await evening.begin()
    await gm.edit(token, "Health", name="Vigour")
    await gm.edit(token, "Vigour", value=9)
    await evening.has("Ana", health=9)
    await evening.stop()
    await gm.edit(token, "Vigour", name="Grit")
    evening.run("damage", "Ana", amount=2)
    await evening.serve()
    await evening.shows(token, {"Grit": (7, 12), "Stress": (0, 0)})


async def test_a_tracker_named_hp_is_adopted(evening, gm):
    evening.new()
    evening.add("Ana")
    token = await gm.place("Ana", {"HP": (3, 20)})
    await evening.connect()
    await evening.serve()
    await evening.shows(token, {"HP": (12, 12), "Stress": (0, 0)})


@pytest.mark.usefixtures("composite_variants")
async def test_variants_are_one_token_and_showing_another_is_no_edit(evening, gm):
    base = await evening.begin()
    parent, wolf = await gm.add_variant(base, "wolf")
    await evening.shows(wolf, ANA)
    await gm.edit(wolf, "Health", value=9)
    await evening.has("Ana", health=9)
    await gm.show_variant(parent, base)
    await evening.shows_health(base, 9)
    assert evening.show()["undo"] == "damage Ana 3"
    assert [token["character"] for token in (await evening.status())["tokens"]] == ["Ana"]


@pytest.mark.usefixtures("composite_variants")
async def test_a_tracker_shared_by_variants_is_followed_and_not_doubled(evening, gm):
    base = await evening.begin()
    parent, wolf = await gm.add_variant(base, "wolf")
    await evening.shows(wolf, ANA)
    await gm.share(wolf, "Health", parent)
    await gm.edit(parent, "Health", value=9)
    await evening.has("Ana", health=9)
    await gm.show_variant(parent, base)
    await evening.shows(base, {"Stress": (0, 0)})
    evening.run("damage", "Ana", amount=2)
    await eventually(lambda: gm.bars(parent), {"Health": (7, 12)})
    assert await gm.bars(wolf) == await gm.bars(base) == {"Stress": (0, 0)}


@pytest.mark.usefixtures("composite_variants")
async def test_the_go_follows_a_token_to_its_other_variant(evening, gm):
    base = await evening.begin()
    await gm.send("Initiative.Active.Set", True)
    _, wolf = await gm.add_variant(base, "wolf")
    await evening.shows(wolf, ANA)
    await gm.enlist(base, 15)
    await evening.has("Ana", initiative=15, acting=True)


async def test_delete_then_undo_keeps_a_link_made_by_command(evening, gm):
    await evening.begin()
    evening.add("Bo")
    knight = await gm.place("Red knight")
    await evening.type("link", "Bo", "Red knight")
    await evening.shows(knight, ANA)
    await gm.edit(knight, "Health", name="Vigour")
    await gm.slide(knight, 150.5, 50)
    deleted = await gm.delete(knight)
    evening.run("damage", "Bo", amount=2)
    stranger = await gm.restore(deleted | {"x": 400})
    restored = await gm.restore(deleted)
    await evening.shows(restored, {"Vigour": (10, 12), "Stress": (0, 0)})
    assert (evening.facts("Bo")["health"], (await gm.bars(stranger))["Vigour"]) == (10, (12, 12))


async def test_a_token_whose_name_is_in_doubt_says_so_until_it_is_renamed(evening, gm, player):
    await evening.begin()
    evening.add("Thug", npc=True)
    await evening.shows(await gm.place("Thug"), UNTOUCHED)
    copy = await gm.place("Thug")
    await eventually(lambda: gm.badges(copy), {"Not linked: rename this token"})
    assert await player.badges(copy) == set()
    await gm.set(copy, "Name", "Passer-by")
    await eventually(lambda: gm.badges(copy), set())


async def test_a_player_who_hurts_an_unlinked_token_is_told(evening, gm, player):
    await evening.begin()
    statue = await gm.place("Statue", {"Health": (9, 9)})
    token = await gm.place("Anna", {"Health": (9, 9)}, default_edit_access=True)
    await gm.edit(statue, "Health", value=5)
    await player.edit(token, "Health", value=5)
    await player.reads("The token Anna is linked to nobody")
    assert "Statue" not in player.chat
