"""`convalesce import`, on Foundry's Export Data files."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from convalesce import Refused
from convalesce.api import limits
from convalesce.api.errors import PluginFault
from convalesce.api.letters import is_control
from convalesce.views.viewer import GM
from convalesce_bridge.importing.exports import export_campaign
from convalesce_bridge.session.view import reply_of, view_of
from convalesce_bridge.tabletops.foundry.adapters import Adapters
from tests.bridge.foundry.samples import (
    HOUSE_PATHS,
    edited,
    house_hero,
    investigator,
    marine,
    vampire,
)
from tests.support import FUZZ_ROUNDS, campaign_with, facts, import_documents, spoilt

CON, UUID = "system.characteristics.con.value", "_stats.exportSource.uuid"
SAMPLES = {
    "CoC7": (
        investigator(hp=5, flags=["criticalWounds", "unconscious"]),
        {"health": 5, "max_health": 12, "physique": 60, "major_wounds": 1, "unconscious": True},
    ),
    "mosh": (
        marine(health=4, wounds=1, conditions=["Phobia"]),
        {"health": 4, "major_wounds": 1, "stress": 2, "body": 30, "conditions": ["Phobia"]},
    ),
    "fork": (marine(health=4, system_id="mothershiprpg"), {"health": 4, "max_wounds": 3}),
    "Vampire": (vampire("Ana", lethal=2), {"lethal": 2, "blood": 8, "generation": 11}),
    "PC": (vampire("Ana", layout="PC"), {"blood": 8, "willpower": 4, "max_willpower": 6}),
}


def new_campaign():
    campaign = campaign_with("mixed")
    campaign.run("plugins", {"action": "enable", "plugin": "dying"})
    return campaign


@pytest.fixture
def campaign():
    with new_campaign() as campaign:
        yield campaign


def bring(campaign, *documents, overwrite=False):
    """Import one file for each document, and return the log."""
    files = [(f"{number}.json", each) for number, each in enumerate(documents, 1)]
    outcome = import_documents(campaign, files, overwrite=overwrite)
    return " ".join(entry["text"] for entry in reply_of(campaign, outcome, GM, "en")["log"])


def some(campaign, name, *wanted):
    return [facts(campaign)[name][fact] for fact in wanted]


def as_strings(value):
    if isinstance(value, dict):
        return {key: as_strings(child) for key, child in value.items()}
    if isinstance(value, list):
        return [as_strings(child) for child in value]
    return json.dumps(value) if isinstance(value, int) else value


def before_foundry_10(data):
    """The root was `data`, nothing named the system, and CoC7's flags were under `status`."""
    text = json.dumps({key: value for key, value in data.items() if key != "_stats"})
    if "attribs" in data["system"]:
        text = text.replace('"conditions"', '"status"')
    return json.loads(text.replace('"system"', '"data"'))


FORMS = {
    "as exported": lambda data: data,
    "with no system id": lambda data: edited(data, {"_stats": {}}),
    "with a generator's flag": lambda data: edited(data, {"_stats": {}, "flags.exportSource": "x"}),
    "of strings": as_strings,
    "before Foundry 10": before_foundry_10,
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("sample", SAMPLES)
def test_every_form_of_a_file_gives_the_same_character(campaign, sample, form):
    data, expected = SAMPLES[sample]
    bring(campaign, FORMS[form](data))
    assert some(campaign, "Ana", *expected) == list(expected.values())


@pytest.mark.parametrize("place", ["_stats.exportSource.systemId", "flags.exportSource.system"])
def test_a_system_id_outranks_the_shape(campaign, place):
    with pytest.raises(Refused, match=r"Ana: No adapter reads this game system \(dnd5e\)"):
        bring(campaign, edited(investigator(), {"_stats": {}, place: "dnd5e"}))


def test_files_as_windows_editors_save_them(terminal):
    terminal.new("cthulhu")
    encodings = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"]
    for encoding in encodings:
        text = json.dumps(investigator(f"Éloïse {encoding}", hp=7), indent=2, ensure_ascii=False)
        (terminal.folder / encoding).write_text(text, encoding=encoding, newline="\r\n")
    assert "cp1252, line 2, is not UTF-8" in terminal.run("import", *encodings, status=1).stderr
    terminal.run("import", *encodings[:-1])
    assert [(c["name"], c["facts"]["health"]) for c in terminal.json("show")["characters"]] == [
        (f"Éloïse {encoding}", 7) for encoding in encodings[:-1]
    ]


def test_importing_again_updates_traits_and_keeps_wounds(campaign):
    bring(campaign, investigator(), vampire())
    campaign.run("damage", {"characters": ["Ana"], "amount": 7, "dice": [10]})
    campaign.run("damage", {"characters": ["Vic"], "amount": 2})
    newer = investigator(hp=14, con=80), edited(vampire(blood=3), {"system.generation": "10"})
    bring(campaign, *newer)
    assert some(campaign, "Ana", "max_health", "physique", "health", "major_wounds") == [
        14,
        80,
        5,
        1,
    ]
    assert some(campaign, "Vic", "generation", "lethal", "blood") == [9, 2, 8]
    bring(campaign, *newer, overwrite=True)
    assert some(campaign, "Ana", "health", "major_wounds") == [14, 0]
    assert some(campaign, "Vic", "lethal", "blood") == [0, 3]
    assert list(facts(campaign)) == ["Ana", "Vic"]


def test_overwrite_on_the_command_line(terminal):
    terminal.new("mothership")
    (terminal.folder / "ana.json").write_text(json.dumps(marine()))
    terminal.run("import", "ana.json")
    terminal.run("damage", "Ana", 3)
    assert terminal.run("import", "ana.json").stdout == "Nothing changed.\n"
    terminal.run("import", "ana.json", "--overwrite")
    assert terminal.facts("Ana")["health"] == 10


def test_an_actor_is_known_by_its_uuid_and_namesakes_are_numbered(campaign):
    first, second = (edited(investigator("Goon"), {UUID: f"Actor.{id_}"}) for id_ in "ab")
    bring(campaign, first, second, first)
    campaign.run("rename", {"character": "Goon", "name": "Boss"})
    bring(campaign, edited(first, {CON: 70}), edited(second, {CON: 80}))
    assert {name: each["physique"] for name, each in facts(campaign).items()} == {
        "Boss": 70,
        "Goon 2": 80,
    }


def test_an_id_that_is_no_valid_text_does_no_harm(campaign):
    bring(campaign, edited(investigator(), {UUID: "Actor.\ud800", "_stats.systemId": "\ud800"}))
    assert list(facts(campaign)) == ["Ana"]


def test_a_namesake_under_other_rules_is_left_alone(campaign):
    campaign.run("add", {"name": "Ana", "nature": "mortal"})
    bring(campaign, investigator())
    bring(campaign, investigator())
    assert list(facts(campaign)) == ["Ana", "Ana 2"]


def test_a_list_of_actors_is_one_undo_step(campaign):
    bring(campaign, [investigator(), investigator("Goon", kind="npc")])
    assert [each["npc"] for each in facts(campaign).values()] == [False, True]
    campaign.run("undo", {})
    assert facts(campaign) == {}


def test_what_was_assumed_or_left_out_is_reported():
    with campaign_with("d100") as campaign:
        log = bring(campaign, investigator(con=None, flags=["dying"]))
    assert "no maximum: the present 12 is taken" in log
    assert "no physique: rolls that need it are skipped" in log
    assert "no plugin that is on keeps it: dying" in log


@pytest.mark.parametrize(
    ("document", "refusal"),
    [
        (investigator("Bo", con="lots"), f"Bo: The field {CON} cannot hold 'lots'"),
        (investigator("Bo", hp=7.5), "Bo: The field system.attribs.hp.value cannot hold 7.5"),
        (marine("Bo", health=11), "Bo: .*10"),
        (vampire(), "Vic: .* plugin health_ladder, which is off"),
        (house_hero("Bo"), r"Bo: No adapter .*\(maison\).* foundry map"),
        (investigator(" "), "The actor in 2.json has no name"),
        ({"name": "A scene"}, "2.json is neither a Foundry actor nor"),
        ([], "2.json is neither"),
        ([investigator()] * (limits.CHARACTERS + 1), "at most 10000 actors"),
    ],
)
def test_a_refusal_names_the_actor_and_the_cause_and_imports_nothing(document, refusal):
    with campaign_with("d100") as campaign:
        with pytest.raises(Refused, match=refusal):
            bring(campaign, investigator(), document)
        assert (facts(campaign), campaign.head.revision) == ({}, 0)


@pytest.mark.parametrize(
    "blank", [investigator("Bo", hp=None, con=None), marine("Bo", health=None)]
)
def test_a_blank_actor_is_named_and_left_out(blank):
    with campaign_with("d100") as campaign:
        assert "Bo" in str(bring(campaign, investigator(), blank))
        assert list(facts(campaign)) == ["Ana"]


def test_an_export_and_an_actor_do_not_mix(campaign):
    with pytest.raises(Refused, match="by itself"):
        bring(campaign, export_campaign(campaign), investigator())


@settings(derandomize=True, deadline=None, max_examples=FUZZ_ROUNDS, database=None)
@given(st.data(), st.booleans())
def test_a_spoilt_file_is_imported_whole_or_refused_with_a_cause(data, again):
    whole = data.draw(st.sampled_from([house_hero(), *(each for each, _ in SAMPLES.values())]))
    whole = edited(whole, {"_id": "a", UUID: "Actor.a", "effects": [{"statuses": ["prone"]}]})
    with new_campaign() as campaign:
        Adapters(campaign).keep_mapping("maison", HOUSE_PATHS)
        if again:
            bring(campaign, whole)
        before, refusal = facts(campaign), None
        try:
            bring(campaign, data.draw(spoilt(whole)), overwrite=True)
        except Refused as error:
            refusal = error
        if refusal is None:
            cards = view_of(campaign).show(GM)["characters"]
            assert cards
            assert not any(card["faults"] or any(map(is_control, card["name"])) for card in cards)
        else:
            assert facts(campaign) == before
            assert not isinstance(refusal, PluginFault)
            assert "failed" not in str(refusal)
            assert not any(map(is_control, str(refusal)))
