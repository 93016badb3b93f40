"""PlanarAlly's shapes as tokens, and the writes that make one show a character.

Shapes are read leniently and never created, because their fields change with most releases.
"""

from __future__ import annotations

import itertools
import uuid
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from convalesce import Badge
from convalesce.api.fields import Json
from convalesce_bridge.tabletop import Gauge, Token
from convalesce_bridge.tabletops.sync.badges import Figure

Shape: TypeAlias = dict[str, Json]
Tracker: TypeAlias = dict[str, Json]
Message: TypeAlias = tuple[str, Json]

CREATE_TRACKER = "Shape.Options.Tracker.Create"
UPDATE_TRACKER = "Shape.Options.Tracker.Update"
REMOVE_TRACKER = "Shape.Options.Tracker.Remove"
SET_DEFEATED = "Shape.Options.Defeated.Set"
EDITS = {CREATE_TRACKER, UPDATE_TRACKER, REMOVE_TRACKER, SET_DEFEATED}
PARENT = "togglecomposite"
"""Before 2026.2, the kind of shape that holds a token's variants. Since then they are pictures."""

# Shapes have no list of conditions, so each badge is a tracker. Its name says that it is ours,
# as its uuid would not survive the copying of a token.
BADGE_MARK = "◆ "

_VITAL, _BURDEN, _EMPTY = "#2e9e4f", "#8e44ad", "#555555"
_POOLS = "#2f7ed8", "#e0679a", "#19b5b0"  # Bars have no label on the map, only a colour.
_TONES = {"danger": "#d62828", "warning": "#f0a202", "info": "#9aa5b1"}  # The gravest first.


def trim(shape: Shape) -> Shape:
    """The fields that we use: a map may hold thousands of shapes."""
    editors = [owner["user"] for owner in shape.get("owners") or () if owner.get("edit_access")]
    variants = shape["variants"] if shape.get("type_") == PARENT else ()
    return {
        "uuid": shape["uuid"],
        "name": str(shape.get("name") or ""),
        "is_defeated": bool(shape.get("is_defeated")),
        "trackers": [_trim_tracker(each, shape["uuid"]) for each in shape.get("trackers") or ()],
        "kind": shape.get("type_"),
        "place": place_of(shape.get("x") or 0, shape.get("y") or 0),
        "variants": [variant["uuid"] for variant in variants],
        "active_variant": shape.get("active_variant"),
        "anyone_edits": bool(shape.get("default_edit_access")),
        "editors": editors,
    }


def _trim_tracker(tracker: Tracker, shape: str) -> Tracker:
    return {
        **{name: tracker.get(name) for name in ("visible", "draw", "primary_color")},
        "uuid": tracker["uuid"],
        "shape": shape,
        "name": str(tracker["name"]),
        "value": int(tracker["value"]),
        "maxvalue": int(tracker["maxvalue"]),
    }


def place_of(x: float, y: float) -> tuple[int, int]:
    return round(x), round(y)


def gauges_of(shape: Shape) -> tuple[Gauge, ...]:
    return tuple(
        Gauge(tracker["name"], int(tracker["value"]), int(tracker["maxvalue"]), key=tracker["uuid"])
        for tracker in shape["trackers"]
        if not tracker["name"].startswith(BADGE_MARK)
    )


def is_badge_edit(shape: Shape, event: str, payload: Json) -> bool:
    """Whether someone is changing the number of a badge, which means nothing."""
    return (event == UPDATE_TRACKER and "value" in payload) and any(
        tracker["uuid"] == payload["uuid"] and tracker["name"].startswith(BADGE_MARK)
        for tracker in shape["trackers"]
    )


def apply(shape: Shape, event: str, payload: Json) -> None:
    """Follow someone's change to the trackers or the defeated mark."""
    trackers: list[Tracker] = shape["trackers"]
    if event == SET_DEFEATED:
        shape["is_defeated"] = bool(payload["value"])
    elif event == REMOVE_TRACKER:
        trackers[:] = [tracker for tracker in trackers if tracker["uuid"] != payload["value"]]
    elif known := next((found for found in trackers if found["uuid"] == payload["uuid"]), None):
        known.update(payload)
    elif event == CREATE_TRACKER:
        trackers.append(dict(payload))


def writes(shape: Shape, token: Token, badges: Sequence[Badge]) -> list[Message]:
    """What to send so that the shape shows this token. Nothing, if it does already.

    PlanarAlly sends hidden trackers to every browser, so we make none for what is one player's
    own. A tracker that someone has made for it is kept in step.
    """
    badges = [badge for badge in badges if badge.audience != "owner"]
    messages = [*_gauge_writes(shape, token.gauges), *_badge_writes(shape, badges)]
    if shape["is_defeated"] != token.defeated:
        messages.append((SET_DEFEATED, {"value": token.defeated}))
    return [(event, {"shape": shape["uuid"]} | payload) for event, payload in messages]


def _gauge_writes(shape: Shape, gauges: Sequence[Gauge]) -> Iterator[Message]:
    """A tracker that exists keeps the colours and the visibility that the GM gave it."""
    pools = itertools.cycle(_POOLS)
    for gauge in gauges:
        colour = _VITAL if gauge.vital else _BURDEN if gauge.burden else next(pools)
        numbers = {"value": gauge.value, "maxvalue": gauge.maximum}
        namesakes = [t for t in shape["trackers"] if t["name"] == gauge.label]
        tracker = next((t for t in namesakes if t["uuid"] == gauge.key), None)
        if tracker := tracker or next(iter(namesakes), None):
            yield from _update(tracker, numbers)
            # Once a tracker is shared by variants, a variant's own would show beside it.
            yield from (_remove(twin) for twin in namesakes if twin["shape"] != tracker["shape"])
        elif gauge.audience != "owner":
            look = {"visible": gauge.public, "draw": gauge.maximum > 0, "primary_color": colour}
            yield _create(gauge.label, numbers | look)


def _badge_writes(shape: Shape, badges: Sequence[Badge]) -> Iterator[Message]:
    """The gravest badge is also drawn, as a stripe over the token. A figure never is."""
    ranked = sorted(badges, key=lambda badge: (not badge.public, list(_TONES).index(badge.tone)))
    wanted: dict[str, Tracker] = {}
    for badge in ranked:
        label, value = (badge.title, badge.value) if isinstance(badge, Figure) else (badge.label, 1)
        drawn = not (isinstance(badge, Figure) or any(look["draw"] for look in wanted.values()))
        look = {
            "value": value,
            "maxvalue": int(drawn),
            "visible": badge.public,
            "draw": drawn,
            "primary_color": _TONES[badge.tone],
        }
        wanted.setdefault(f"{BADGE_MARK}{label}", look)
    for tracker in shape["trackers"]:
        if tracker["name"] in wanted:
            yield from _update(tracker, wanted.pop(tracker["name"]))
        elif tracker["name"].startswith(BADGE_MARK):
            yield _remove(tracker)
    yield from (_create(name, look) for name, look in wanted.items())


def _create(name: str, fields: Tracker) -> Message:
    identity = {"uuid": str(uuid.uuid4()), "name": name}
    return CREATE_TRACKER, identity | {"secondary_color": _EMPTY} | fields


def _update(tracker: Tracker, fields: Tracker) -> Iterator[Message]:
    if changed := {name: value for name, value in fields.items() if tracker.get(name) != value}:
        yield UPDATE_TRACKER, {"shape": tracker["shape"], "uuid": tracker["uuid"]} | changed


def _remove(tracker: Tracker) -> Message:
    return REMOVE_TRACKER, {"shape": tracker["shape"], "value": tracker["uuid"]}
