"""Whatever comes in, the only exception that comes out is a refusal."""

import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from convalesce import Dice, Refused
from convalesce.api import limits
from convalesce.api.durations import parse_duration, spell_duration
from convalesce.api.errors import PluginFault
from convalesce.api.letters import is_control
from convalesce.views.viewer import GM
from convalesce_bridge.campaign import files
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.importing.exports import import_campaign
from convalesce_bridge.recap.story import recap
from convalesce_bridge.session import rpc
from convalesce_bridge.session.view import view_of
from tests.plugins.random_tables import PRESETS, random_table
from tests.support import (
    FUZZ_ROUNDS,
    JSON,
    built_in,
    campaign_with,
    edited,
    exported,
    places,
    sample_campaign,
    spoilt,
)

seeded = settings(derandomize=True, deadline=None, max_examples=FUZZ_ROUNDS, database=None)


def accepted(work, *args):
    """What it returns, or None if it is refused. A plugin's crash is no refusal."""
    try:
        return work(*args)
    except PluginFault:
        raise
    except Refused:
        return None


@seeded
@given(st.text() | st.text("0123456789 .,dhjmosw-e٣²"))
def test_durations(text):
    if (seconds := accepted(parse_duration, text)) is not None:
        assert seconds >= 0
        assert parse_duration(spell_duration(seconds)) == seconds


@seeded
@given(st.text() | st.text("0123456789dD+- ٣"))
@example("0d6-3")
@example("0d6+3")
def test_dice(text):
    if dice := accepted(Dice.parse, text):
        assert dice.count <= limits.DICE_PER_ROLL
        assert Dice.parse(str(dice)) == dice


@seeded
@given(st.binary() | st.text() | JSON.map(json.dumps) | st.text('{}[]",:1e9-\\u', max_size=30))
def test_messages_and_files(message):
    if request := accepted(rpc.parse, message):
        assert isinstance(request.method, str)
    data = message if isinstance(message, bytes) else message.encode()
    document = accepted(lambda: files.parse_json(files.decode(data, "file"), "file"))
    assert json.loads(json.dumps(document, allow_nan=False)) == document


@pytest.fixture(scope="module")
def sample():
    with sample_campaign() as campaign:
        yield campaign


@seeded
@given(st.data())
def test_commands(sample, data):
    name = data.draw(st.sampled_from(list(built_in().all_rules.commands)))
    fields = [field for _, field in built_in().all_rules.all_fields(name)]
    plausible = st.sampled_from(["Ana", ["Vic"], 1, "1h", "lethal", "physique", [12], True, None])
    values = plausible | JSON
    required = {field.name: values for field in fields if field.required}
    optional = dict.fromkeys([field.name for field in fields if not field.required], values)
    args = data.draw(st.fixed_dictionaries(required, optional=optional | {"dice": values}))
    refusal = None
    try:
        sample.sandbox().play(name, args)
    except Refused as error:
        refusal = error
    assert not isinstance(refusal, PluginFault)
    assert not any(map(is_control, str(refusal)))


def require_refused_or_playable(document):
    with campaign_with("none") as campaign:
        try:
            import_campaign(campaign, document, "file", overwrite=False)
        except Refused:
            assert campaign.head.revision == 0
            return
        reopened = Campaign(campaign.database, built_in())
        assert json.dumps(view_of(reopened).show(GM))
        assert recap(reopened, GM, None, None)
        for name, args in [
            ("set", {"party": True, "rolls": "auto"}),
            ("advance", {"duration": "8d", "through": True}),
            ("undo", {}),
        ]:
            accepted(reopened.run, name, args)


@seeded
@given(st.data())
def test_exports(sample, data):
    require_refused_or_playable(data.draw(spoilt(exported(sample))))


def test_an_export_that_lacks_any_one_value(sample):
    document = exported(sample)
    for place in places(document):
        require_refused_or_playable(edited(document, place))


@pytest.mark.parametrize("preset", PRESETS)
def test_an_export_that_lacks_any_one_component(preset):
    with random_table(preset, seed=1) as table:
        document = exported(table.campaign)
    components = [place for place in places(document) if place[-2:-1] == ("components",)]
    assert components
    for place in components:
        require_refused_or_playable(edited(document, place))


@pytest.mark.parametrize(
    ("name", "args"),
    [
        ("add", {"name": "X", "count": limits.CHARACTERS, "nature": "mortal"}),
        ("damage", {"characters": ["Ana"], "amount": limits.NUMBER + 1}),
        ("damage", {"characters": ["Ana"], "amount": 1, "dice": [1] * 1001}),
        ("option", {"name": "conditions.stress_relief", "value": "1001d6"}),
        ("option", {"name": "conditions.stress_relief", "value": "1d0"}),
        ("advance", {"duration": "10001y"}),
    ],
)
def test_past_a_limit_comes_a_refusal(sample, name, args):
    with pytest.raises(Refused, match=r"at most|from \d|expected"):
        sample.run(name, args)


def test_nesting_and_size(monkeypatch):
    assert files.parse_json("[" * limits.NESTING + "]" * limits.NESTING, "file")
    with pytest.raises(Refused, match="nested"):
        files.parse_json("[" * (limits.NESTING + 1) + "]" * (limits.NESTING + 1), "file")
    with pytest.raises(Refused, match="'a' is given twice"):
        files.parse_json('{"a": 1, "a": 2}', "file")
    monkeypatch.setattr(limits, "FILE_BYTES", 2**20)
    with pytest.raises(Refused, match="over 1 MB"):
        files.decode(b" " * (2**20 + 1), "file")
