import pytest

from convalesce import Refused
from convalesce.sheets import Ask, CreateItem, DeleteItem, Document, Notice, Play
from convalesce_rules.sheets.mothership import Mothership, MothershipFork
from tests.bridge.foundry.samples import edited, marine

adapter = Mothership()


def commands(items):
    return [(item.command, item.args) for item in items if isinstance(item, Play)]


def test_a_sheet_is_read_with_its_modifiers_and_each_condition_once():
    data = marine(health=4, wounds=1, conditions=["Phobia", "Bleeding", "Bleeding"])
    reading = adapter.read(Document(data))
    assert reading.traits == {
        "max_health": 10,
        "max_wounds": 3,
        "physique": 35,
        "body": 30,
        "min_stress": 2,
    }
    assert reading.state == {
        "health": 4,
        "major_wounds": 1,
        "stress": 2,
        "conditions": ["Bleeding", "Phobia"],
        "bleeding": 2,
        "dead": False,
    }


def test_a_creature_is_an_npc_of_no_physique_and_a_ship_is_no_one():
    creature = edited(marine(), {"type": "creature", "system.stats": {}, "system.other": {}})
    reading = adapter.read(Document(creature))
    assert (reading.npc, reading.add.get("physique"), len(reading.notes)) == (True, None, 1)
    with pytest.raises(Refused, match="ship cannot be hurt"):
        adapter.read(Document(edited(marine(), {"type": "ship"})))


@pytest.mark.parametrize(("kind", "unknown"), [("Character", False), ("android", True)])
def test_an_unknown_type_is_an_npc_and_is_reported(kind, unknown):
    reading = adapter.read(Document(edited(marine(), {"type": kind})))
    assert (reading.npc, bool(reading.notes)) == (unknown, unknown)


def test_calm_is_not_stress():
    calm = edited(marine(), {"system.other.stress": {"value": 85, "label": "Calm"}})
    reading = adapter.read(Document(calm))
    assert "stress" not in reading.state
    assert "Calm" in str(reading.notes[0])


def test_conditions_are_items_matched_whatever_their_case():
    data = marine(conditions=["Bleeding", "Phobia"])
    data["items"][1]["_id"] = "i1"
    assert list(adapter.write(Document(data), {"conditions": ["bleeding", "Fever"]})) == [
        DeleteItem("i1"),
        CreateItem({"name": "Fever", "type": "condition"}),
    ]


def test_a_refilled_bar_is_a_blow(meaning):
    told = meaning(adapter, marine(health=3), marine(health=8), signals=adapter.signals)
    assert commands(told) == [("damage", {"amount": 5}), ("set", {"health": 8})]
    assert isinstance(told[-1], Notice)


def test_a_bar_that_refilled_to_less_than_it_held_is_the_whole_blow(meaning):
    told = meaning(adapter, marine(health=9), marine(health=7), signals=adapter.signals)
    assert commands(told)[0] == ("damage", {"amount": 12})


def test_a_silent_rise_is_put_to_the_gm_only_if_it_could_be_a_refill(meaning):
    (ask,) = meaning(adapter, marine(health=3), marine(health=8))
    assert (type(ask), list(ask.choices)) == (Ask, ["healing", "blow"])
    healed = [Play("heal", {"amount": 5})]
    assert meaning(adapter, marine(health=3), marine(health=8), answer="healing") == healed
    assert meaning(adapter, marine(health=3, wounds=2), marine(health=8, wounds=2)) == healed
    assert meaning(MothershipFork(), marine(health=3), marine(health=8)) == healed


def test_the_fork_counts_wounds_in_the_same_write(meaning):
    told = meaning(MothershipFork(), marine(health=3), marine(health=8, wounds=2))
    assert commands(told) == [("damage", {"amount": 15}), ("set", {"health": 8, "major_wounds": 2})]


@pytest.mark.parametrize(
    ("wounds", "stored", "amount", "health", "rolls"),
    [(0, -2, 15, 8, 2), (0, 0, 13, 10, 2), (1, -2, 15, 0, 2), (2, 0, 3, 0, 1), (0, -12, 25, 0, 3)],
)
def test_a_blow_runs_on_into_the_next_bar(meaning, wounds, stored, amount, health, rolls):
    sheets = marine(health=3, wounds=wounds), marine(health=stored, wounds=wounds)
    *plays, notice = meaning(adapter, *sheets, signals=adapter.signals)
    assert commands(plays) == [("damage", {"amount": amount}), ("set", {"health": health})]
    assert notice.text.values["count"] == rolls


def test_a_wound_after_one_of_ours_is_asked_about(meaning):
    sheets, ours = (marine(wounds=1), marine(wounds=2)), {"major_wounds": 0}
    (ask,) = meaning(adapter, *sheets, replaced=ours)
    told = [meaning(adapter, *sheets, replaced=ours, answer=answer) for answer in ask.choices]
    assert told == [[Play("set", {"major_wounds": 2})], []]
