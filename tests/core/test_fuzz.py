"""Whatever comes in, the only exception that comes out is a refusal."""

import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from convalesce import Dice, Refused
from convalesce.api import limits
from convalesce.api.durations import parse_duration, spell_duration
from convalesce.api.errors import PluginFault
from convalesce.api.names import is_control
from convalesce.host import documents
from convalesce.host.campaign import Campaign
from convalesce.host.engine import Engine
from convalesce.host.exports import export_campaign, import_campaign
from convalesce.host.viewer import GM
from convalesce_bridge.outlook.recap import recap
from convalesce_bridge.server import rpc
from tests.support import FUZZ_ROUNDS, JSON, built_in, campaign_with, sample_campaign, spoilt

seeded = settings(derandomize=True, deadline=None, max_examples=FUZZ_ROUNDS, database=None)


@seeded
@given(st.text() | st.text("0123456789 .,dhjmosw-e٣²"))
def test_durations(text):
    with contextlib.suppress(Refused):
        seconds = parse_duration(text)
        assert seconds >= 0
        assert parse_duration(spell_duration(seconds)) == seconds


@seeded
@given(st.text() | st.text("0123456789dD+- ٣"))
def test_dice(text):
    with contextlib.suppress(Refused):
        dice = Dice.parse(text)
        assert dice.count <= limits.DICE_PER_ROLL
        assert str(Dice.parse(str(dice))) == str(dice)


@seeded
@given(st.binary() | st.text() | JSON.map(json.dumps) | st.text('{}[]",:1e9-\\u', max_size=30))
def test_messages_and_files(message):
    with contextlib.suppress(Refused):
        assert isinstance(rpc.parse(message).method, str)
    with contextlib.suppress(Refused):
        data = message if isinstance(message, bytes) else message.encode()
        json.dumps(documents.parse_json(documents.decode(data, "file"), "file"), allow_nan=False)


@pytest.fixture(scope="module")
def sample():
    with sample_campaign() as campaign:
        yield campaign


@seeded
@given(st.data())
def test_commands(sample, data):
    name = data.draw(st.sampled_from(list(built_in().commands)))
    fields = [field for _, field in built_in().all_fields(name)]
    plausible = st.sampled_from(["Ana", ["Vic"], 1, "1h", "lethal", "physique", [12], True, None])
    values = plausible | JSON
    required = {field.name: values for field in fields if field.required}
    optional = dict.fromkeys([field.name for field in fields if not field.required], values)
    args = data.draw(st.fixed_dictionaries(required, optional=optional | {"dice": values}))
    refusal = None
    try:
        Engine(sample.draft()).play(name, args)
    except Refused as error:
        refusal = error
    assert not isinstance(refusal, PluginFault)
    assert not any(map(is_control, str(refusal)))


@seeded
@given(st.data())
def test_exports(sample, data):
    document = data.draw(spoilt(json.loads(json.dumps(export_campaign(sample)))))
    with campaign_with("none") as campaign:
        try:
            import_campaign(campaign, document, "file", overwrite=False)
        except Refused:
            assert campaign.head.revision == 0
            return
        reopened = Campaign(campaign.database, built_in())
        assert json.dumps(reopened.scene().show(GM))
        assert recap(reopened, GM, None, None)
        for name, args in [
            ("set", {"party": True, "rolls": "auto"}),
            ("advance", {"duration": "8d", "through": True}),
            ("undo", {}),
        ]:
            with contextlib.suppress(Refused):
                reopened.run(name, args)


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
    assert documents.parse_json("[" * limits.NESTING + "]" * limits.NESTING, "file")
    with pytest.raises(Refused, match="nested"):
        documents.parse_json("[" * (limits.NESTING + 1) + "]" * (limits.NESTING + 1), "file")
    with pytest.raises(Refused, match="'a' is given twice"):
        documents.parse_json('{"a": 1, "a": 2}', "file")
    monkeypatch.setattr(limits, "FILE_BYTES", 2**20)
    with pytest.raises(Refused, match="over 1 MB"):
        documents.decode(b" " * (2**20 + 1), "file")
