"""Foundry's tracker leads a fight, and the sheets carry what the published games add."""

import pytest

from tests.bridge.foundry.samples import edited, investigator, marine, vampire

HP, SANITY = "system.attribs.hp.value", "system.attribs.san.value"


def acting(table):
    return [card["name"] for card in table.show()["characters"] if card["facts"]["acting"]]


def test_the_tracker_leads_and_an_effect_ticks_on_its_rounds_and_shows(sit_down):
    table = sit_down("CoC7", "cthulhu7")
    gm = table.gm
    ana = table.add(edited(investigator(), {"system.attribs.armor.value": "2"}))
    bo = table.add(investigator("Bo"))
    table.run("option", name="clock.turn", value="6s")
    table.run(
        "effect", characters=["Ana"], text="On fire", damage=1, seen_by="all", **{"for": "12s"}
    )
    assert table.statuses(ana) == ["convalesce-effect:on fire"]

    # Bo wins the tie there, though Ana would here.
    gm.do("await setCombatants(args); await setTurn(1, 0)", [bo, 50.2], [ana, 50.1], ["x", 9])
    assert (acting(table), table.facts("Ana", "initiative")) == (["Bo"], 50)
    for turn, expected in (1, ["Ana"]), (2, []):
        gm.do("await setTurn(1, args[0])", turn)
        assert (acting(table), table.world("time")) == (expected, 0)
    gm.do("await game.time.advance(6); await setTurn(2, 0)")
    assert (acting(table), table.stored(ana, HP), table.world("time")) == (["Bo"], 11, 6)

    gm.edit(ana, {HP: 8})
    assert table.facts("Ana", "health", "armour") == [8, 2]
    gm.do("await setTurn(3, 0)")
    assert (table.stored(ana, HP), table.statuses(ana)) == (7, [])


def test_sanity_goes_both_ways(sit_down):
    table = sit_down("CoC7", "cthulhu7")
    ana = table.add(edited(investigator(), {SANITY: 50}))
    table.gm.edit(ana, {SANITY: 44, "system.conditions.tempoInsane.value": True})
    assert table.facts("Ana", "sanity", "insanity") == [44, "temporary"]
    revision = table.run("sanity", characters=["Ana"], loss="44")["revision"]
    assert (table.stored(ana, SANITY), table.statuses(ana)) == (0, ["indefInsane"])
    assert (table.facts("Ana", "insanity"), table.show()["revision"]) == ("permanent", revision)


@pytest.mark.slow
def test_an_uneven_track_follows_its_sheet_and_a_lost_box_is_no_blow(sit_down):
    table, box = sit_down("worldofdarkness", "vampire"), "system.health.hurt.total"
    vic = table.add(edited(vampire(lethal=4), {box: 3}))
    assert table.facts("Vic", "boxes", "level") == [9, "hurt"]
    table.gm.edit(vic, {box: 1})
    assert table.facts("Vic", "boxes", "lethal", "level") == [7, 4, "wounded"]
    assert table.log("damage") + table.log("healing") == []


def test_bleeding_is_one_effect_both_ways_and_the_last_wound_calls_for_a_death_save(sit_down):
    table = sit_down("mosh", "mothership1")
    ana = table.add(marine(wounds=2, conditions=["Bleeding", "Bleeding", "Phobia"]))

    def conditions():
        return {item["name"]: item.get("system") for item in table.stored(ana, "items")}

    assert table.facts("Ana", "bleeding", "conditions") == [2, ["Phobia"]]
    table.run("set", characters=["Ana"], bleeding=3)
    assert (len(table.stored(ana, "items")), conditions()["Bleeding"]) == (2, {"severity": 3})
    table.run("lift", characters=["Ana"], text="Bleeding")
    assert list(conditions()) == ["Phobia"]
    item = {"name": "Bleeding", "type": "condition", "system": {"severity": 4}}
    table.gm.do("await actor(args[0]).createEmbeddedDocuments('Item', [args[1]])", ana, item)
    table.gm.system("rollWoundTable", ana)
    assert table.facts("Ana", "bleeding", "conditions", "death_save") == [4, ["Phobia"], "due"]
    assert table.gm.dialogs.count() == 0


def test_a_player_treats_another_with_the_skill_on_their_own_sheet(sit_down):
    table = sit_down("CoC7", "cthulhu7")
    skill = {"name": "First Aid", "type": "skill", "system": {"value": 60}}
    alice, ana = table.join("alice"), table.add(investigator() | {"items": [skill]})
    table.add(investigator("Bo"), owner="bob")
    table.run("set", characters=["Ana"], rolls="table")
    table.run("damage", characters=["Ana", "Bo"], amount=2)
    alice.do("openSheet(actor(args[0]))", ana)
    alice.frame.locator("summary").click()
    alice.click("Give first aid", "#sheet")
    alice.reply({"Character": "bo"})
    alice.reply({"Die 1": 55}, press="Answer")
    assert [table.facts(name, "health") for name in ("Ana", "Bo")] == [10, 11]
