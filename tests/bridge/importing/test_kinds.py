"""Presets, compendiums, other programs' sheets, and files that cannot be read.

The sheets are stand-ins of our own, in the layouts that those programs write.
"""

import io
import json
import zipfile
from types import SimpleNamespace

import pytest

from convalesce import Refused, Stat
from convalesce.views.viewer import GM
from convalesce_bridge.campaign.presets import as_toml
from convalesce_bridge.extensions import ImportedFile
from convalesce_bridge.importing.importers import import_files
from convalesce_bridge.session.view import reply_of
from tests.bridge.foundry.samples import edited, investigator
from tests.support import campaign_with, facts

INVESTIGATOR = {
    "Investigator": {
        "PersonalDetails": {"Name": "Ana"},
        "Characteristics": {"CON": "50", "SIZ": "60", "INT": "70", "Sanity": "48"}
        | {"HitPts": "9", "HitPtsMax": "22"},
        "Skills": {
            "Skill": [
                {"name": "First Aid", "value": "45"},
                {"name": "Medicine", "value": "1"},
                {"name": "Cthulhu Mythos", "value": "4"},
                {"name": "Art/Craft", "subskill": "None", "value": "None"},
            ]
        },
    }
}
CREW = {
    "name": "Ana",
    "strength": 35,
    "sanity": 40,
    "fear": 22,
    "body": 28,
    "stress": 6,
    "minStress": 3,
    "health": 7,
    "maxHealth": 13,
    "wounds": 1,
    "maxWounds": 3,
    "bleeding": 2,
    "conditions": [{"conditionType": "deathWish"}],
    "armor": [
        {"name": "Suit", "equipped": True, "armorPoints": 10, "damageReduction": 3},
        {"name": "Spare", "equipped": False, "armorPoints": 5, "damageReduction": 0},
    ],
}


def bring(campaign, name, data, *, overwrite=False):
    data = data if isinstance(data, bytes) else data.encode()
    receipt = import_files(campaign, [ImportedFile(name, data)], overwrite=overwrite)
    return " ".join(entry["text"] for entry in reply_of(campaign, receipt, GM, "en")["log"])


@pytest.mark.parametrize(
    ("preset", "sheet", "expected"),
    [
        ("cthulhu", INVESTIGATOR, {"health": 9, "max_health": 22, "physique": 50}),
        (
            "cthulhu7",
            INVESTIGATOR,
            {"sanity": 48, "max_sanity": 95, "intelligence": 70, "first_aid": 45, "medicine": 1},
        ),
        (
            "mothership1",
            CREW,
            {"sanity": 40, "fear": 22, "armour": 10, "reduction": 3, "bleeding": 2}
            | {"conditions": ["Death wish"], "effects": ["Bleeding"]},
        ),
        (
            "mothership",
            CREW,
            {"health": 7, "max_health": 13, "major_wounds": 1, "max_wounds": 3, "body": 28}
            | {"stress": 6, "min_stress": 3, "conditions": ["Bleeding", "Death wish"]},
        ),
    ],
)
def test_another_programs_sheet(preset, sheet, expected):
    with campaign_with(preset) as campaign:
        bring(campaign, "ana.json", json.dumps(sheet))
        assert bring(campaign, "ana.json", json.dumps(sheet)) == ""
        assert {fact: facts(campaign)["Ana"][fact] for fact in expected} == expected


@pytest.mark.parametrize(
    ("sheet", "refusal"),
    [
        (
            edited(INVESTIGATOR, {"Investigator.Characteristics.HitPts": "9/11"}),
            "ana.json: The field Investigator.Characteristics.HitPts cannot hold '9/11'",
        ),
        (CREW | {"health": 0, "maxHealth": 0}, "Ana: The sheet gives no Health"),
        (CREW | {"name": ""}, "ana.json has no name"),
    ],
)
def test_its_faults_are_named_in_its_own_terms(sheet, refusal):
    with campaign_with("d100") as campaign, pytest.raises(Refused, match=refusal):
        bring(campaign, "ana.json", json.dumps(sheet))


def test_a_character_gains_what_the_rules_have_come_to_keep():
    with campaign_with("cthulhu") as campaign:
        assert "keeps it: sanity" in bring(campaign, "ana.json", json.dumps(INVESTIGATOR))
        campaign.run("plugins", {"action": "enable", "plugin": "sanity"})
        bring(campaign, "ana.json", json.dumps(INVESTIGATOR))
        assert {name: each["sanity"] for name, each in facts(campaign).items()} == {"Ana": 48}


def test_a_third_partys_fact_of_the_same_name_is_left_alone():
    own = SimpleNamespace(SANITY=Stat("sanity", default=5, maximum=10))
    with campaign_with("cthulhu", wits=own) as campaign:
        for _ in range(2):
            bring(campaign, "ana.json", json.dumps(INVESTIGATOR), overwrite=True)
        assert facts(campaign)["Ana"]["sanity"] == 5


def lines(*documents):
    return "".join(json.dumps(document) + "\r\n" for document in documents)


def test_a_compendium_gives_its_actors_as_they_last_were_and_names_the_rest():
    pack = lines(
        investigator("Ana") | {"_id": "a"},
        investigator("Bo") | {"_id": "b"},
        investigator("Van", kind="vehicle") | {"_id": "v"},
        investigator("Ana", hp=5) | {"_id": "a"},
        {"$$deleted": True, "_id": "b"},
        {"$$indexCreated": {"fieldName": "name"}},
    )
    with campaign_with("cthulhu") as campaign:
        with pytest.raises(Refused, match=r"pack\.db:7 is not valid JSON"):
            bring(campaign, "pack.db", pack + '{"name": "Cy"')
        assert "Left out. Van: An actor of the type vehicle" in bring(campaign, "pack.db", pack)
        assert {name: each["health"] for name, each in facts(campaign).items()} == {"Ana": 5}


def test_a_saved_preset_replaces_the_rules_as_one_step():
    with campaign_with("cthulhu7") as source, campaign_with("mixed") as campaign:
        source.run("option", {"name": "minor_wounds.per_day", "value": 2})
        campaign.run("option", {"name": "major_wounds.blocks_rest", "value": True})
        campaign.run("add", {"name": "Ana", "health": 12, "physique": 50})
        before = as_toml(campaign)
        assert "Switched off: Torpor" in bring(campaign, "rules.toml", as_toml(source))
        assert (as_toml(campaign), facts(campaign)["Ana"]["health"]) == (as_toml(source), 12)
        assert bring(campaign, "rules.toml", as_toml(source)) == ""
        campaign.run("undo", {})
        assert as_toml(campaign) == before


def zipped(member):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(member, "x")
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "data", "refusal"),
    [
        ("party.csv", zipped("xl/workbook.xml"), "damaged or cut short"),
        ("Party.XLS", b"\xd0\xcf\x11\xe0", "Save it as .xlsx or CSV"),
        ("ana.docx", zipped("word/document.xml"), "word processor's document"),
        ("party.zip", zipped("ana.json"), "is an archive. Unpack it"),
        ("ana.pdf", b"%PDF-1.7\n\xe2\xe3", "is a PDF"),
        ("ana.jpg", b"\xff\xd8\xff\xe0", "is a picture"),
        ("party.csv", b"<!DOCTYPE html><title>Sign in</title>", "is a web page"),
        ("000005.ldb", b"\x00\x80", "Foundry 11 or later"),
        ("items.db", lines(*[{"name": "Axe", "system": {}}] * 2), "holds no actor"),
        ("rules.toml", 'plugins = ["helth"]', "helth.*health"),
        ("ana.json", '{"name": ', "not valid JSON"),
        ("song.mp3", b"ID3\xff", r"Nothing that is installed reads song\.mp3.*\.csv"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_a_file_that_cannot_be_read_is_named_for_what_it_is(name, data, refusal):
    with campaign_with("d100") as campaign, pytest.raises(Refused, match=refusal):
        bring(campaign, name, data)


def test_a_campaigns_own_file_is_named(terminal):
    terminal.new("d100")
    refusal = terminal.run("import", "game.campaign", status=1).stderr
    assert "as a campaign's own file is" in refusal
