"""Whatever we export we can import, and nothing that we import breaks a later command."""

import copy
import json

import pytest

from convalesce import Refused
from convalesce.api import limits
from convalesce.api.errors import PluginFault
from convalesce.views.viewer import GM
from convalesce_bridge.campaign import files
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.extensions import ImportedFile
from convalesce_bridge.importing import exports
from convalesce_bridge.importing.importers import import_files
from convalesce_bridge.session.view import view_of
from tests.support import built_in, campaign_with, edited, exported, sample_campaign


def text_of(campaign):
    return "".join(exports.export_text(campaign.state, exports.standing_log(campaign)))


def imported(data):
    campaign = campaign_with("none")
    import_files(campaign, [ImportedFile("x.json", data)], overwrite=False)
    return campaign


@pytest.fixture(scope="module")
def sample():
    return sample_campaign()


@pytest.mark.parametrize(
    "rewrite",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: json.dumps(json.loads(text), sort_keys=True).encode(),
    ],
)
def test_an_export_comes_back_the_same_however_an_editor_saved_it(sample, rewrite):
    assert exported(imported(rewrite(text_of(sample)))) == exported(sample)


def test_an_export_past_the_limits_on_logs_comes_back(terminal, monkeypatch):
    monkeypatch.setattr(limits, "LOG_ENTRIES_SENT", 30)
    terminal.new("d100")
    terminal.run("add", "Thug", "--count", 250, "--health", 5, "--physique", 5)
    terminal.run("export", "first.json")
    monkeypatch.setattr(limits, "LOG_ENTRIES_PER_COMMAND", 100)
    with Campaign.open(terminal.new("none", file="new.copy"), built_in()) as watching:
        watching.on_revision = (seen := []).append
        terminal.run("import", "first.json", "-c", "new.copy")
        watching.catch_up()
    terminal.run("export", "second.json", "-c", "new.copy")
    first, second = (
        (terminal.folder / f"{name}.json").read_bytes() for name in ("first", "second")
    )
    assert (first, len(json.loads(first)["log"])) == (second, 250)
    assert [entry.name for entry in seen[0].entries] == [f"Thug {n}" for n in range(221, 251)]


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda text: text[:-9], "not valid JSON.*line"),
        (lambda text: text + "{}", "Extra data"),
        (lambda text: text.replace('"log": [', '"log": [], "log": ['), "given twice"),
        (lambda text: text.replace('"log": [', '"log": [{},'), r"log\[0\].time"),
        (lambda text: text.replace('"log": [', '"log": [' + "[" * 50 + "]" * 50 + ","), "nested"),
        (lambda text: text.replace('{"time": 0', '{"time": 1' + "0" * 30), "impossible time"),
        (lambda text: text.replace('"name": "Ana"', '"name": " "'), r"characters\[0\] has no"),
        (lambda text: '{"convalesce": 99, "log": [{}]}', "newer release"),
    ],
)
def test_a_spoilt_file_is_refused_with_the_cause(sample, spoil, told):
    with pytest.raises(Refused, match=f"x.json.*{told}"):
        imported(spoil(text_of(sample)).encode())


@pytest.mark.parametrize(
    ("component", "place", "value", "told"),
    [
        ("health_ladder", ("track", 0), 2**40, "from 0 to 99"),
        ("upkeep", ("feed",), -9, "0 or more"),
        ("convalesce.effects", ("lasting", 0, "damage"), None, r"lasting\[0\]"),
        ("convalesce.effects", ("lasting", 0, "damage"), "much", r"lasting\[0\]"),
    ],
)
def test_a_value_that_no_rule_could_play_is_refused_by_its_owner(component, place, value, told):
    with campaign_with("vampire") as campaign:
        campaign.run("add", {"name": "Vic", "nature": "vampire", "generation": 8})
        campaign.run("care", {"characters": ["Vic"], "feed": 1})
        campaign.run("effect", {"characters": ["Vic"], "text": "Fire", "damage": 1})
        document = exported(campaign)
    spoilt = edited(document, ("characters", 0, "components", component, "data", *place), value)
    with pytest.raises(Refused, match=f"Vic.*{told}"):
        imported(json.dumps(spoilt).encode())


def test_a_stray_time_of_fainting_does_not_stop_the_clock():
    with campaign_with("cthulhu7") as campaign:
        campaign.run("add", {"name": "Ana", "health": 20, "physique": 40})
        campaign.run("damage", {"characters": ["Ana"], "amount": 1})
        document = exported(campaign)
    place = ("characters", 0, "components", "dying", "data", "fainted_at")
    with imported(json.dumps(edited(document, place, -1)).encode()) as campaign:
        campaign.run("advance", {"duration": "2d", "through": True})
        assert (
            exported(campaign)["characters"][0]["components"]["dying"]["data"]["fainted_at"] is None
        )


def test_json_that_would_fill_the_memory_is_refused_unread():
    with pytest.raises(Refused, match="over 5000000 lists and objects"):
        files.parse_json("[" + "{}," * 5_000_000 + "{}]", "x.json")


def waiting_for(*commands):
    campaign = campaign_with("mixed")
    campaign.run("add", {"name": "Ana", "health": 20, "physique": 40})
    campaign.run("add", {"name": "Vic", "nature": "vampire"})
    campaign.run("damage", {"characters": ["Ana"], "amount": 2})
    campaign.run("set", {"party": True, "rolls": "table"})
    for name, args in commands:
        campaign.run(name, args)
    assert campaign.world.questions
    return exported(campaign)


def test_text_for_a_waiting_duration_is_refused():
    document = waiting_for(("rest", {"characters": ["Ana"], "for": "8h"}))
    document["world"]["waiting"][0]["data"]["duration"] = "8h"
    with pytest.raises(Refused, match=r"world.waiting\[0\]: “duration”"):
        imported(json.dumps(document).encode())


def spoilt_data(data):
    """Each way to take out one value, or to put one of another kind in its place."""
    yield data | {"table": 1}
    for key, value in data.items():
        yield {other: kept for other, kept in data.items() if other != key}
        others = spoilt_data(value) if isinstance(value, dict) else ()
        yield from (data | {key: wrong} for wrong in ("x", None, [], -1, *others))


@pytest.mark.parametrize(
    "command",
    [
        ("rest", {"characters": ["Ana"], "for": "8h"}),
        ("damage", {"characters": ["Vic"], "amount": 3, "type": "lethal", "soak": True}),
    ],
)
def test_no_waiting_event_that_is_imported_breaks_its_answer(command):
    whole, refused = waiting_for(command), 0
    for data in spoilt_data(whole["world"]["waiting"][0]["data"]):
        document = copy.deepcopy(whole)
        document["world"]["waiting"][0]["data"] = data
        try:
            campaign = imported(json.dumps(document).encode())
        except Refused as refusal:
            assert not isinstance(refusal, PluginFault)  # noqa: PT017
            refused += 1
            continue
        campaign.run("answer", {"character": command[1]["characters"][0], "auto": True})
        assert view_of(campaign).show(GM)["characters"]
    assert refused
