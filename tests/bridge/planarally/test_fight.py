"""PlanarAlly's initiative list leads a fight."""

from unittest.mock import Mock

from convalesce_bridge.tabletops.planarally.initiative import Initiative
from tests.bridge.planarally.people import eventually


async def test_the_list_leads_and_an_effect_ticks_on_its_rounds_and_shows(evening, gm):
    ana, dog = await evening.begin(), await gm.place("Dog")
    evening.run("set", "Ana", armour=2)
    evening.run("effect", "Ana", text="On fire", damage=1, **{"for": "3s"})
    await eventually(lambda: gm.badges(ana), {"On fire"})
    await gm.send("Initiative.Active.Set", True)
    await gm.enlist(ana, 15)
    await gm.enlist(dog, 9)
    await evening.has("Ana", initiative=15, acting=True)
    await gm.edit(ana, "Health", value=9)
    await gm.give_the_go(1)
    await evening.has("Ana", acting=False, health=9)
    await gm.count_rounds(1)
    await gm.give_the_go(0)
    await evening.has("Ana", acting=True, health=8)
    await eventually(lambda: gm.badges(ana), {"Acting"})


def test_the_go_stays_put_when_an_earlier_entry_is_removed():
    """The events, and their order, are those of PlanarAlly's server."""
    reports = Mock()
    initiative = Initiative(reports)
    initiative.end_load()
    entries = [{"shape": "a", "initiative": 9}, {"shape": "b"}]
    for event, payload, expected in [
        ("Set", {"round": 0, "turn": 1, "data": entries}, ({"a": 9, "b": None}, "b")),
        ("Clear", None, ({"a": None, "b": None}, "b")),
        ("Turn.Set", 0, ({"a": None, "b": None}, "b")),
        ("Remove", "a", ({"b": None}, "b")),
        ("Wipe", None, ({}, None)),
    ]:
        initiative.hear(f"Initiative.{event}", payload)
        assert reports.order.call_args.args == expected
