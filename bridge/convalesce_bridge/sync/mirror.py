"""How one tabletop's values and a character answer to each other."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Protocol

from attrs import Factory, frozen

from convalesce.api.fields import Json
from convalesce.host.engine import Engine
from convalesce.host.portraits import Portrait
from convalesce.sheets import Edit as Edit
from convalesce_bridge.sync.links import Values


@frozen
class Command:
    """A command with all its arguments. `options` override the campaign's, for it alone."""

    name: str
    args: Mapping[str, Json]
    options: Mapping[str, Json] = Factory(dict)

    def play(self, engine: Engine) -> dict[str, Json]:
        draft = engine.draft
        usual = draft.world.options
        if self.options:
            draft.choose_options(self.options)
        result = engine.play(self.name, self.args)
        if self.options:
            draft.change_world(options=usual)
            draft.adopt(draft.world)
        return result


class Mirror(Protocol):
    def values(self, portrait: Portrait) -> Values:
        """What the tabletop should show of this character."""

    def commands(
        self, portrait: Portrait, edits: Mapping[str, Edit], *, correction: bool
    ) -> Iterable[Command]:
        """What these edits mean. A `correction` settles a conflict: it is no blow or healing.

        An edit that gets no command is put back by the next `Sync.outgoing`.
        """
