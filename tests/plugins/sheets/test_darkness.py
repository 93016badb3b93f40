import pytest

from convalesce.sheets import Ask, Document, Play, Status, Update
from convalesce_rules.sheets.darkness import WorldOfDarkness
from tests.bridge.foundry.samples import edited, vampire
from tests.support import campaign_with, facts, import_documents

DAMAGE = "system.health.damage"
adapter = WorldOfDarkness()


def marked(bashing=0, lethal=0, aggravated=0):
    damage = {"bashing": bashing, "lethal": lethal, "aggravated": aggravated}
    return edited(vampire(), {DAMAGE: damage})


@pytest.mark.parametrize("layout", ["Vampire", "PC"])
def test_both_layouts_read_alike(layout):
    reading = adapter.read(Document(vampire(layout=layout, lethal=2)))
    assert reading.traits == {
        "nature": "vampire",
        "generation": 11,
        "stamina": 3,
        "dexterity": 2,
        "fortitude": 2,
        "max_willpower": 6,
        "humanity": 6,
        "max_blood": 12,
        "blood_per_turn": 1,
        "extra_boxes": 0,
        "track": "1,1,1,1,1,1,1",
        "penalties": "0,-1,-1,-2,-2,-5",
    }
    assert [reading.state[name] for name in ("lethal", "blood", "willpower")] == [2, 8, 4]
    assert not reading.notes


@pytest.mark.parametrize(
    ("edits", "nature", "blood", "assumed"),
    [
        ({"type": "Mortal"}, "mortal", None, False),
        ({"type": "Mortal", "system.settings.variant": "ghoul"}, "ghoul", 8, False),
        ({"type": "Werewolf"}, "mortal", None, True),
    ],
)
def test_the_blood_pool_of_every_older_sheet_counts_only_for_some(edits, nature, blood, assumed):
    reading = adapter.read(Document(edited(vampire(), edits)))
    assert (reading.traits["nature"], reading.state.get("blood")) == (nature, blood)
    assert bool(reading.notes) is assumed


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ({"bruised.total": 3}, [9, "hurt", -1]),
        ({"bruised.total": 3, "hurt.total": 2, "hurt.penalty": -3}, [10, "hurt", -3]),
        ({"bruised.total": 0, "injured.total": 0, "mauled.total": 0}, [4, "incapacitated", None]),
        ({"incapacitated.total": 0, "wounded.penalty": 0}, [7, "wounded", 0]),
    ],
)
def test_a_track_keeps_its_own_boxes_and_penalties(edits, expected):
    sheet = edited(vampire(lethal=4), {f"system.health.{path}": n for path, n in edits.items()})
    with campaign_with("vampire") as campaign:
        import_documents(campaign, [("vic.json", sheet)], overwrite=False)
        assert [facts(campaign)["Vic"][name] for name in ("boxes", "level", "penalty")] == expected


def test_only_armour_that_is_worn_counts():
    data = vampire()
    data["items"] += [
        {"type": "Armor", "system": {"isequipped": worn, "soak": {"lethal": dice}}}
        for worn, dice in [(True, 2), (False, 5)]
    ]
    assert adapter.read(Document(data)).traits["armour"] == 2


def test_fortitude_is_found_by_its_french_name():
    data = vampire()
    data["items"][1]["name"] = "Force d’Âme"
    assert adapter.read(Document(data)).traits["fortitude"] == 2


@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        ("Vampire", Update({"system.advantages.bloodpool.temporary": 3})),
        ("PC", Update({"system.temporary": 3}, "bloodpool")),
    ],
)
def test_blood_is_written_where_the_layout_keeps_it(layout, expected):
    assert list(adapter.write(Document(vampire(layout=layout)), {"blood": 3})) == [expected]


def test_damage_makes_the_system_work_out_its_penalty():
    assert list(adapter.write(Document(vampire()), {"lethal": 7, "dead": True})) == [
        Update({f"{DAMAGE}.lethal": 7, "system.settings.isupdated": False}),
        Status("dead", True),
    ]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (marked(), marked(lethal=2), [Play("damage", {"amount": 2, "type": "lethal"})]),
        (marked(2), marked(1), [Play("heal", {"amount": 1, "type": "bashing"})]),
        (marked(1), marked(0, 1), [Play("set", {"bashing": 0, "lethal": 1})]),
        (
            marked(1),
            marked(0, 3),
            [
                Play("set", {"bashing": 0, "lethal": 1}),
                Play("damage", {"amount": 2, "type": "lethal"}),
            ],
        ),
    ],
)
def test_new_marks_are_blows_and_changed_ones_corrections(meaning, before, after, expected):
    assert meaning(adapter, before, after, facts={"boxes": 7}) == expected


def test_a_blow_that_fills_the_track_takes_what_the_gm_says_was_left_over(meaning):
    sheets, facts = (marked(lethal=5), marked(lethal=7)), {"boxes": 7}
    assert list(map(type, meaning(adapter, *sheets, facts=facts))) == [Ask]
    assert meaning(adapter, *sheets, facts=facts, answer=3) == [
        Play("damage", {"amount": 5, "type": "lethal"})
    ]
