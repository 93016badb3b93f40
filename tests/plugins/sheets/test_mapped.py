import pytest

from convalesce import Refused
from convalesce.sheets import Document, Play, Update
from convalesce_rules.sheets.mapped import MappedPoints, MappedTrack
from tests.bridge.foundry.samples import HOUSE_PATHS, actor, house_hero

points = MappedPoints(HOUSE_PATHS)


def sheet(**fields):
    return Document(actor("maison", "Ana", "pj", fields))


def test_a_sheet_of_strings_is_read_as_numbers_and_written_as_it_was():
    hero = Document(house_hero(health="9"))
    reading = points.read(hero)
    assert (reading.add, reading.state["health"]) == ({"health": 14, "physique": 45}, 9)
    assert list(points.write(hero, {"health": 8, "stress": 1})) == [
        Update({"system.props.pv": "8", "system.props.stress": 1})
    ]


def test_a_drop_is_a_blow_unless_the_maximum_moved_with_it(meaning):
    hurt = house_hero(health="6")
    assert meaning(points, house_hero(), hurt) == [Play("damage", {"amount": 8})]
    hurt["system"]["props"]["pv_max"] = "6"
    assert meaning(points, house_hero(), hurt) == [Play("set", {"max_health": 6, "health": 6})]


def test_a_sheet_may_count_damage_taken_instead():
    paths = {"max_health": "system.max", "damage_taken": "system.taken"}
    adapter, hero = MappedPoints(paths), sheet(max=12, taken=5)
    assert adapter.read(hero).state["health"] == 7
    assert list(adapter.write(hero, {"health": 10})) == [Update({"system.taken": 2})]
    with pytest.raises(Refused, match="either health or damage_taken"):
        MappedPoints(paths | {"health": "system.left"}).read(hero)


@pytest.mark.parametrize(
    ("generation", "nature", "blood"), [(9, "vampire", 5), (0, "mortal", None)]
)
def test_on_a_track_a_generation_makes_a_vampire(generation, nature, blood):
    adapter = MappedTrack({name: f"system.{name}" for name in ("lethal", "generation", "blood")})
    reading = adapter.read(sheet(lethal=2, generation=generation, blood=5))
    assert (reading.add["nature"], reading.state.get("blood")) == (nature, blood)
    assert reading.state["lethal"] == 2
    assert "stamina" in str(reading.notes[0])
