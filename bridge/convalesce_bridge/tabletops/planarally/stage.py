"""The shapes of one location. No I/O.

Before 2026.2, a token with variants is several shapes: one for each variant, and an unseen parent
that holds the access rights and the trackers that they share. The variant on show is its *face*.
"""

from __future__ import annotations

from convalesce.api.fields import Json
from convalesce_bridge.tabletops.planarally import shapes
from convalesce_bridge.tabletops.planarally.shapes import Shape

# What walls and drawings are called, and what a player gets for a hidden name.
_NO_NAME = {"", "?", "unknown shape"}


class Stage:
    def __init__(self) -> None:
        self.shapes: dict[str, Shape] = {}
        self._parents: dict[str, Shape] = {}
        self.unread = 0

    def put(self, sent: Json) -> Shape | None:
        """A shape that cannot be read is left out, and costs no other."""
        try:
            shape = shapes.trim(sent)
        except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
            self.unread += 1
            return None
        self.shapes[shape["uuid"]] = shape
        if shape["kind"] == shapes.PARENT:
            self._parents[shape["uuid"]] = shape
        return shape

    def remove(self, key: str) -> None:
        self.shapes.pop(key, None)
        self._parents.pop(key, None)

    def face_of(self, key: str) -> str:
        parent = self._parents.get(key) or self._parent_of(key)
        return str(parent["active_variant"]) if parent else key

    def token(self, key: str, fresh: Shape | None = None) -> Shape | None:
        """A named face as people see it, with what its parent adds. `fresh` replaces either."""

        def latest(shape: Shape) -> Shape:
            return fresh if fresh and fresh["uuid"] == shape["uuid"] else shape

        if key not in self.shapes or self.face_of(key) != key:
            return None
        shape = latest(self.shapes[key])
        if parent := self._parent_of(key):
            parent = latest(parent)
            others = [other for other in parent["variants"] if other != key]
            kin = [shape, *(self.shapes[other] for other in others if other in self.shapes)]
            shape = shape | {
                "name": next(filter(_is_named, kin), shape)["name"],
                "trackers": parent["trackers"] + shape["trackers"],
                "anyone_edits": parent["anyone_edits"],
                "editors": parent["editors"],
                "variants": others,
            }
        return shape if _is_named(shape) else None

    def follow(self, event: str, payload: Json) -> None:
        """Take in a change to shapes that are here already."""
        if event == "Shapes.Position.Update":
            for moved in (moved for moved in payload if moved["uuid"] in self.shapes):
                place = shapes.place_of(*moved["position"]["points"][0])
                self.shapes[moved["uuid"]]["place"] = place
            return
        if (shape := self.shapes.get(payload["shape"])) is None:
            return
        match event:
            case "Shape.Options.Name.Set":
                shape["name"] = payload["value"]
            case "Shape.Options.Tracker.Move" if payload["new_shape"] in self.shapes:
                self._move_tracker(payload["tracker"], shape, self.shapes[payload["new_shape"]])
            case "ToggleComposite.Variants.Active.Set":
                shape["active_variant"] = payload["variant"]
            case "ToggleComposite.Variants.Add" if payload["variant"] not in shape["variants"]:
                shape["variants"].append(payload["variant"])
            case "ToggleComposite.Variants.Remove" if payload["variant"] in shape["variants"]:
                shape["variants"].remove(payload["variant"])
                self.remove(payload["variant"])  # Its deletion comes next.
            case _ if event in shapes.EDITS:
                shapes.apply(shape, event, payload)

    def _move_tracker(self, key: str, source: Shape, target: Shape) -> None:
        for tracker in [tracker for tracker in source["trackers"] if tracker["uuid"] == key]:
            source["trackers"].remove(tracker)
            target["trackers"].append(tracker | {"shape": target["uuid"]})

    def _parent_of(self, key: str) -> Shape | None:
        return next((found for found in self._parents.values() if key in found["variants"]), None)


def _is_named(shape: Shape) -> bool:
    return shape["name"].lower() not in _NO_NAME
