import pytest

from convalesce import Refused
from convalesce.sheets import Document, Notice, Play, Status, Update
from convalesce_rules.sheets.cthulhu import Cthulhu
from tests.bridge.foundry.samples import edited, investigator

HP = "system.attribs.hp"
adapter = Cthulhu()


@pytest.mark.parametrize(
    ("hp", "live", "expected", "note"),
    [
        ({"value": 7, "max": None, "auto": True}, False, (7, 12), ""),
        ({"value": None, "max": None, "auto": True}, False, (12, 12), ""),
        ({"value": 9, "max": 9, "auto": True}, False, (12, 12), ""),
        ({"value": 9, "max": 15, "auto": False}, False, (9, 15), ""),
        ({"value": 20, "max": 25, "auto": True}, True, (20, 25), ""),
        ({"value": 25, "max": None, "auto": True}, False, (25, 25), "Pulp"),
        ({"value": 14, "max": None, "auto": True}, False, (14, 25), "Pulp"),
        ({"value": 26, "max": None, "auto": True}, False, (12, 12), "capped"),
        ({"value": -2, "max": 12, "auto": False}, False, (0, 12), ""),
    ],
)
def test_hit_points_are_what_the_system_would_load(hp, live, expected, note):
    reading = adapter.read(Document(edited(investigator(), {HP: hp}), live))
    assert (reading.state["health"], reading.traits["max_health"]) == expected
    assert [note in str(told) for told in reading.notes] == [True] * bool(note)


def test_with_no_characteristics_the_present_points_are_the_maximum():
    reading = adapter.read(Document(investigator(hp=9, con=None, siz=None, kind="npc")))
    assert (reading.add, reading.npc) == ({"health": 9}, True)
    assert len(reading.notes) == 2


def skill(name, cocid="", **system):
    flags = {"CoC7": {"cocidFlag": {"id": cocid}}}
    return {"name": name, "type": "skill", "system": system, "flags": flags}


@pytest.mark.parametrize(
    "first_aid",
    [
        skill(
            "Erste Hilfe", "i.skill.first-aid", base="30", adjustments={"base": 30, "personal": 15}
        ),
        skill(
            "Premiers soins",
            base=30,
            value=None,
            adjustments={"personal": "15", "experience": None},
        ),
        skill("First Aid", base=30, value=45, adjustments={}),
    ],
)
def test_a_skill_is_read_in_each_layout(first_aid):
    data = investigator() | {"items": [first_aid]}
    assert adapter.read(Document(data)).traits["first_aid"] == 45


def test_a_monster_has_no_sanity_and_keeps_armour_in_dice():
    values = {"system.attribs.san.value": 0, "system.characteristics.int.value": 50}
    data = edited(investigator(kind="creature"), values | {"system.attribs.armor.value": "1D6"})
    reading = adapter.read(Document(data))
    assert reading.add == {"health": 12, "physique": 60, "body": 60, "armour": "1d6"}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (investigator(hp=None, con=None), "no hit points"),
        (investigator(kind="vehicle"), "vehicle cannot be hurt"),
    ],
)
def test_what_cannot_be_a_character(data, cause):
    with pytest.raises(Refused, match=cause):
        adapter.read(Document(data))


def test_a_drop_is_a_blow_whose_wound_the_flag_declares(meaning):
    blow, flags = meaning(adapter, investigator(), investigator(hp=5, flags=["criticalWounds"]))
    assert (blow.command, blow.args) == ("damage", {"amount": 7})
    assert blow.options["major_wounds.cause"] == "declared"
    assert flags == Play("set", {"major_wounds": 1})


def test_a_rise_is_healing_unless_the_rest_tool_repeats_our_daily_point(meaning):
    sheets = investigator(hp=8), investigator(hp=9)
    daily, rested = {"minor_wounds.per_day": 1}, ["coc7-rest-block"]
    assert meaning(adapter, *sheets, options=daily) == [Play("heal", {"amount": 1})]
    assert meaning(adapter, *sheets, signals=rested) == [Play("heal", {"amount": 1})]
    assert list(map(type, meaning(adapter, *sheets, options=daily, signals=rested))) == [Notice]


def test_our_wound_is_written_without_the_icon_that_posts_a_con_card():
    changes = {"health": 5, "major_wounds": 1, "unconscious": True}
    flags = {f"system.conditions.{flag}.value": True for flag in ("criticalWounds", "unconscious")}
    assert list(adapter.write(Document(investigator()), changes)) == [
        Update(flags | {f"{HP}.value": 5}),
        Status("unconscious", True),
    ]


def test_one_flag_stands_for_any_number_of_wounds():
    facts = {"health": 3, "major_wounds": 2, "dead": False}
    assert adapter.show(Document(investigator()), facts) == {"health": 3, "major_wounds": 1}


def test_pulps_second_point_of_rest_stays_where_the_campaign_gives_one(meaning):
    pulp = {"system.config.naturalHealing": 2, "settings.pulpRuleFasterRecovery": True}
    sheets = [edited(investigator(hp=hp), pulp) for hp in (8, 10)]
    assert "preset “pulp”" in str(adapter.read(Document(sheets[0], live=True)).notes[0])
    for per_day, healing in (1, [Play("heal", {"amount": 1})]), (2, []):
        options = {"minor_wounds.per_day": per_day}
        assert meaning(adapter, *sheets, options=options, signals=adapter.signals)[1:] == healing
