"""What a rule sees and acts through. Both are live views of one command's draft."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar

import attrs

from convalesce.api.dice import Dice, Modifier, Rolled
from convalesce.api.errors import Invalid, Refused
from convalesce.api.slips import require_among
from convalesce.api.text import Text, as_text
from convalesce.api.time import DAY, WEEK, next_multiple

if TYPE_CHECKING:
    import pluggy

    from convalesce.host.draft import Draft

T = TypeVar("T")
Audience: TypeAlias = Literal["all", "owner", "gm"]
Weight: TypeAlias = Literal["routine", "normal", "milestone"]


class Table:
    """The campaign as a whole."""

    __slots__ = ("_draft",)

    def __init__(self, draft: Draft) -> None:
        self._draft = draft

    @property
    def now(self) -> int:
        """Seconds since day 1 at 00:00."""
        return self._draft.now

    @property
    def next_day_end(self) -> int:
        """The coming midnight."""
        return next_multiple(DAY, self._draft.now)

    @property
    def next_week_end(self) -> int:
        """The end of the current week."""
        return next_multiple(WEEK, self._draft.now)

    @property
    def next_rest_end(self) -> int | None:
        """During downtime, when its next night's rest ends."""
        skip = self._draft.world.skip
        return skip.next_nightly_rest(self._draft.now) if skip else None

    @property
    def in_combat(self) -> bool:
        """Whether a combat has started and not ended."""
        return self._draft.world.combat

    @property
    def characters(self) -> list[Character]:
        """Those who are neither dead nor shelved, in the order they were added."""
        return self._draft.active_characters()

    @property
    def hook(self) -> pluggy.HookRelay:
        """Call a hook that a plugin specifies: `table.hook.on_bite(character=...)`."""
        return self._draft.rules.hook

    def options(self, cls: type[T]) -> T:
        """This campaign's values for an `options` class."""
        return self._draft.options(cls)

    def log(self, message: Text | str, *, audience: Audience = "all") -> None:
        """Write a line that is about no character. Every player sees it unless it is for the GM."""
        self._draft.log.write(None, as_text(message), audience)


class Character:
    """One character. What a plugin changes here, the next plugin sees."""

    __slots__ = ("_draft", "id")

    def __init__(self, draft: Draft, character_id: str) -> None:
        self._draft = draft
        self.id = character_id

    def __repr__(self) -> str:
        return f"<Character {self.id}>"

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        """The name, as the GM typed it."""
        return self._draft.records[self.id].name

    @property
    def npc(self) -> bool:
        """Whether only the GM may know anything of this character."""
        return self._draft.records[self.id].npc

    @property
    def dead(self) -> bool:
        """Whether the character is dead."""
        return self._draft.records[self.id].dead

    def get(self, cls: type[T]) -> T | None:
        """The component, or None if the character has none or its plugin is off."""
        return self._draft.component(self.id, cls)

    def __getitem__(self, cls: type[T]) -> T:
        """The component, else its defaults. If it lacks some, the command is refused."""
        found = self._draft.component(self.id, cls)
        return self._draft.blank_component(self.id, cls) if found is None else found

    def has(self, cls: type) -> bool:
        """Whether the character carries this component."""
        return self._draft.component(self.id, cls) is not None

    def expect(self, cls: type) -> None:
        """Refuse the command unless the character carries this component."""
        if not self.has(cls):
            raise self._draft.lacking(self.id, cls)

    def put(self, component: object) -> None:
        """Give the character this component, in place of any other of its class."""
        if isinstance(component, type):
            raise TypeError(f"put takes an instance, such as {component.__name__}()")
        self._draft.set_component(self.id, type(component), component)

    def update(self, cls: type, /, **changes: Any) -> None:
        """Change some fields of a component."""
        present: Any = self[cls]
        self.put(attrs.evolve(present, **changes))

    def drop(self, cls: type) -> None:
        """Take a component away, if the character has it."""
        self._draft.set_component(self.id, cls, None)

    def is_(self, tag: str) -> bool:
        """Whether any component lists this string in its `tags`."""
        return self._draft.has_tag(self.id, tag)

    def orders(self, cls: type[T]) -> T:
        """The care orders in force: a downtime's if it gave any, else the character's own."""
        orders: T = self._draft.orders(self[cls])
        return orders

    def roll(self, dice: Dice | str, why: Text | str, *, against: Text | str = "") -> Rolled:
        """Roll dice. A player who rolls their own is asked, and the rule runs again afterwards."""
        try:
            dice = Dice.parse(dice) if isinstance(dice, str) else dice
        except Invalid as error:  # The rule wrote it, not the person who gave the command.
            raise ValueError(f"{dice!r}: {error}") from None
        rolled = self._draft.cup.roll(self.id, dice, as_text(why), as_text(against))
        self._draft.log.note_roll(self.id, rolled, as_text(why))
        return rolled

    def modifiers(self, *tags: str) -> list[Modifier]:
        """What every plugin says bears on a roll with these tags."""
        found = self._draft.gather("modify_roll", self, tags=frozenset(tags))
        return [modifier for _, modifier in found]

    def objection(self, action: str) -> Text | None:
        """The reason that some plugin gives against this action, if any does."""
        draft = self._draft
        reason = draft.rules.hook.refuse(table=draft.table, character=self, action=action)
        return None if reason is None else as_text(reason)

    def require(self, action: str) -> None:
        """Refuse the command if any plugin objects to this action."""
        if reason := self.objection(action):
            raise Refused(reason)

    def damage(self, amount: int, **fields: object) -> None:
        """Deal a blow now, with any fields that plugins add to `damage`."""
        self._draft.require_fields("damage", fields)
        self._draft.strike(self, amount, fields)

    def heal(self, amount: int, **fields: object) -> None:
        """Heal now, with any fields that plugins add to `heal`."""
        self._draft.require_fields("heal", fields)
        self._draft.heal(self, amount, fields)

    def kill(self, reason: Text | str) -> None:
        """The character dies, which halts a skip."""
        if not self.dead:
            self._draft.change(self.id, dead=True)
            self.log(reason, tag="death", weight="milestone")
            self.halt(reason)

    def halt(self, reason: Text | str) -> None:
        """Stop the running skip once this instant is resolved. An NPC never does."""
        self._draft.halt(self.id, as_text(reason))

    def announce(self, hook: str, **values: object) -> None:
        """Call a hook for this character once the present event is done, with JSON values."""
        require_among("hook", hook, vars(self._draft.rules.hook))
        self._draft.follow_with(hook, self.id, json.loads(json.dumps(values, allow_nan=False)))

    def log(
        self,
        message: Text | str,
        *,
        audience: Audience = "all",
        weight: Weight = "normal",
        tag: str = "",
        option: str | Sequence[str] = (),
    ) -> None:
        """Write a line about this character, with the dice rolled since the last one.

        Routine lines that repeat are counted, not repeated; milestones make the medical history.
        Each `option` that decided the result is mentioned if it is not at its default.
        """
        options = (option,) if isinstance(option, str) else option
        self._draft.log.write(self.id, as_text(message), audience, weight, tag, options)
