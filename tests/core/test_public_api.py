"""What a program written for a release relies on is still there. Never rewrite `api-*.json`."""

import json
from pathlib import Path

import pytest

from tests import surface

RELEASES = sorted((Path(__file__).parent / "released").glob("api-*.json"))
_POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def broken_call(old, new):
    """Why a call that fitted the old parameters may not fit the new, if it may not."""
    by_name = {name: (kind, required) for name, kind, required in new}
    positional = [name for name, kind, _ in old if kind in _POSITIONAL]
    if [name for name, kind, _ in new if kind in _POSITIONAL][: len(positional)] != positional:
        return "its positional arguments have moved"
    if lost := [name for name, _, _ in old if name not in by_name]:
        return f"it has lost {lost}"
    required_before = {name for name, _, required in old if required}
    needed = [
        n for n, (kind, required) in by_name.items() if required and not kind.startswith("VAR")
    ]
    return [f"it now needs {name}" for name in needed if name not in required_before]


def breaks(old, new):
    for kind, released in old.items():
        yield from (f"{name} has gone" for name in released.keys() - new[kind].keys())
    for name, parameters in old["names"].items():
        if parameters and (now := new["names"].get(name)) and (why := broken_call(parameters, now)):
            yield f"{name}: {why}"
    for name, arguments in old["hooks"].items():
        yield from (
            f"{name} has lost {a}" for a in arguments if a not in new["hooks"].get(name, [a])
        )
    for name, fields in old["commands"].items():
        now = new["commands"].get(name, fields)
        yield from (f"{name} has lost {field}" for field in fields.keys() - now.keys())
        yield from (f"{name} now needs {f}" for f in now if now[f] and not fields.get(f))
    for name, default in old["options"].items():
        if new["options"].get(name, default) != default:
            yield f"the default of {name} has changed"


@pytest.fixture(scope="module")
def present():
    return json.loads(json.dumps(surface.present()))


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_nothing_has_gone(release, present):
    assert list(breaks(json.loads(release.read_text(encoding="utf-8")), present)) == []


@pytest.mark.parametrize(
    "spoil",
    [
        lambda api: api["names"].pop("convalesce.Character.kill"),
        lambda api: api["names"]["convalesce.Character.log"].pop(),
        lambda api: api["names"]["convalesce.Bar"].reverse(),
        lambda api: api["names"]["convalesce.arg"].append(["unit", "KEYWORD_ONLY", True]),
        lambda api: api["hooks"]["on_rest"].pop(),
        lambda api: api["commands"]["damage"].pop("soak"),
        lambda api: api["options"].update({"minor_wounds.per_day": 2}),
    ],
)
def test_a_break_would_be_seen(spoil, present):
    spoilt = json.loads(json.dumps(present))
    spoil(spoilt)
    assert list(breaks(json.loads(RELEASES[0].read_text(encoding="utf-8")), spoilt))
