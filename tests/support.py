"""Campaigns for tests, plugins made on the spot, and spoilt JSON."""

import copy
import functools
import json
import os
from types import SimpleNamespace

from hypothesis import strategies as st

from convalesce.registry.sources import entry_point_sources
from convalesce.views.viewer import GM
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.campaign.presets import find_preset
from convalesce_bridge.extensions import ImportedFile
from convalesce_bridge.importing.exports import export_campaign
from convalesce_bridge.importing.importers import import_files
from convalesce_bridge.plugins.discovery import install
from convalesce_bridge.session.view import view_of
from tests.soak import SOAK


def plugin(*members):
    return SimpleNamespace(**{member.__name__: member for member in members})


@functools.cache
def built_in():
    return installed_with()


def installed_with(**plugins):
    local = [(name, lambda source=source: source) for name, source in plugins.items()]
    return install(entry_point_sources() + local)


def campaign_with(preset, path=None, seed=1, language="en", **plugins):
    installed = installed_with(**plugins) if plugins else built_in()
    chosen = find_preset(installed, preset)
    campaign = Campaign.create(path, installed, chosen, seed=seed, language=language)
    for name in plugins:
        campaign.run("plugins", {"action": "enable", "plugin": name})
    return campaign


def facts(campaign):
    """Everyone's facts, by name."""
    return {card["name"]: card["facts"] for card in view_of(campaign).show(GM)["characters"]}


def exported(campaign):
    """Its export, as it is read back from a file."""
    return json.loads(json.dumps(export_campaign(campaign)))


def import_documents(campaign, documents, *, overwrite):
    files = [ImportedFile(name, json.dumps(document).encode()) for name, document in documents]
    return import_files(campaign, files, overwrite=overwrite)


def sample_campaign(path=None):
    """One with every built-in component, open questions, a waiting skip, and an undone command."""
    campaign = campaign_with("mixed", path)
    for name, args in [
        ("plugins", {"action": "enable", "plugin": "dying"}),
        ("option", {"name": "conditions.stress_relief", "value": "2d4"}),
        ("add", {"name": "Ana", "health": 20, "physique": 40, "stress": 3}),
        ("add", {"name": "Éloïse", "health": 10, "physique": 50}),
        ("add", {"name": "Vic", "nature": "vampire", "generation": 8, "humanity": 3}),
        ("add", {"name": "Mo", "nature": "mortal", "npc": True}),
        ("damage", {"characters": ["Ana"], "amount": 12, "dice": [10]}),
        ("damage", {"characters": ["Vic", "Mo"], "amount": 4, "type": "aggravated"}),
        ("rest", {"characters": ["Ana"], "for": "8h", "dice": [70]}),
        ("care", {"characters": ["Vic"], "feed": 1}),
        ("advance", {"duration": "1w", "dice": [66], "through": True}),
        ("injury", {"character": "Ana", "text": "a limp"}),
        ("afflict", {"character": "Ana", "condition": "fièvre"}),
        ("lose", {"character": "Éloïse", "stat": "body", "amount": 5}),
        ("shelve", {"characters": ["Éloïse"]}),
        ("torpor", {"character": "Vic"}),
        ("care", {"characters": ["Ana"], "medical": True}),
        ("set", {"characters": ["Ana"], "rolls": "table"}),
        ("advance", {"duration": "10d"}),
        ("answer", {"character": "Ana", "dice": [12, 70]}),
        ("remove", {"characters": ["Mo"]}),
        ("undo", {}),
    ]:
        campaign.run(name, args)
    return campaign


FUZZ_ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "300" if SOAK else "60"))

_SCALARS = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(max_size=8)
    | st.sampled_from([-1, 0, 2**70, "c1", "c9", "\ud800", "\x1b"])
)
JSON = st.recursive(
    _SCALARS,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3)
    ),
    max_leaves=4,
)


def places(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 6)):
            yield (*path, key)
            yield from places(value[key], (*path, key))


def edited(document, place, value=...):
    """A copy with this value at that place or, if none is given, with that place taken out."""
    *path, last = place
    parent = document = copy.deepcopy(document)
    for key in path:
        parent = parent[key]
    if value is ...:
        del parent[last]
    else:
        parent[last] = value
    return document


@st.composite
def spoilt(draw, document):
    """The document with one of its values replaced or taken out."""
    place = draw(st.sampled_from(list(places(document))))
    return edited(document, place, draw(_SCALARS | JSON) if draw(st.integers(0, 4)) else ...)
