"""Amounts as people say them: `1d10+2`, `1d6+1d4`, `7/2`, `(2d6+6)*5`."""

from __future__ import annotations

import functools
import re
from collections import deque
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from attrs import frozen

from convalesce.api import limits
from convalesce.api.dice import Dice, Rolled
from convalesce.api.errors import Invalid, TwoReadings
from convalesce.api.table import Holder
from convalesce.api.text import Text

_SIGNS = str.maketrans({"×": "*", "x": "*", "÷": "/", "−": "-", "–": "-"})
_TOKEN = re.compile(r"[0-9]{0,7}d(?:[0-9]{1,7}|%)|[0-9]{1,7}|\S")


class _Operation(NamedTuple):
    left: _Node
    operator: str
    right: _Node


_Node: TypeAlias = int | Dice | _Operation


class Tally(NamedTuple):
    """What an amount came to. As a string, it gives each die: `1d6: 3; 1d4: 1`."""

    total: int
    rolls: tuple[Rolled, ...]

    def __str__(self) -> str:
        return "; ".join(map(str, self.rolls)) or str(self.total)


@frozen
class Amount:
    """Numbers and dice, to be rolled when the rule chooses. A component can store one.

    A division is rounded down, and the total is never under 0.
    """

    notation: str

    def __attrs_post_init__(self) -> None:
        _parse(self.notation)

    @staticmethod
    def parse(notation: str) -> Amount:
        """Read one as it was typed, or refuse the command."""
        return Amount("".join(_parse(notation).tokens))

    @property
    def dice(self) -> tuple[Dice, ...]:
        """Those that it rolls, in order."""
        return _parse(self.notation).dice

    @property
    def minimum(self) -> int:
        """The least that it can come to."""
        return max(0, _extreme(_parse(self.notation).tree, highest=False))

    @property
    def maximum(self) -> int:
        """The most that it can come to."""
        return max(0, _extreme(_parse(self.notation).tree, highest=True))

    def roll(self, holder: Holder, why: Text | str, *, by: Holder | None = None) -> Tally:
        """Roll each of its dice with `holder.roll`."""
        rolls = tuple(holder.roll(dice, why, by=by) for dice in self.dice)
        totals = (rolled.total for rolled in rolls)
        return Tally(max(0, _value(_parse(self.notation).tree, lambda: next(totals))), rolls)

    def __str__(self) -> str:
        return self.notation


def _combine(left: int, operator: str, right: int) -> int:
    match operator:
        case "+":
            return left + right
        case "-":
            return left - right
        case "*":
            return left * right
    return left // right


def _value(node: _Node, next_roll: Callable[[], int]) -> int:
    if isinstance(node, _Operation):
        return _combine(_value(node.left, next_roll), node.operator, _value(node.right, next_roll))
    return next_roll() if isinstance(node, Dice) else node


def _extreme(node: _Node, *, highest: bool) -> int:
    """No factor is negative, so only a subtraction turns the order round."""
    if isinstance(node, _Operation):
        right = _extreme(node.right, highest=highest != (node.operator == "-"))
        return _combine(_extreme(node.left, highest=highest), node.operator, right)
    return node.count * (node.sides if highest else 1) if isinstance(node, Dice) else node


class _Parsed(NamedTuple):
    tokens: tuple[str, ...]
    tree: _Node
    dice: tuple[Dice, ...]


@functools.lru_cache(256)
def _parse(notation: str) -> _Parsed:
    if len(notation) > limits.NAME_LENGTH:
        raise Invalid(Text("expected at most {limit} letters", limit=limits.NAME_LENGTH))
    if notation.count("(") > limits.NESTING:
        raise Invalid(Text("expected at most {limit} brackets", limit=limits.NESTING))
    tokens = tuple(_TOKEN.findall(re.sub(" ?d ?", "d", notation.lower().translate(_SIGNS))))
    reader = _Reader(tokens)
    tree = reader.sum_until("")
    if sum(dice.count for dice in reader.dice) > limits.DICE_PER_ROLL:
        raise Invalid(Text("expected at most {dice} dice", dice=limits.DICE_PER_ROLL))
    if _extreme(tree, highest=True) > limits.NUMBER:
        raise Invalid(Text("expected an amount of at most {high}", high=limits.NUMBER))
    return _Parsed(tokens, tree, tuple(reader.dice))


def _unreadable() -> Invalid:
    return Invalid(Text("expected a whole number, dice or a sum, such as 3, 1d10+2 or 7/2"))


class _Reader:
    def __init__(self, tokens: tuple[str, ...]) -> None:
        self._tokens = tokens
        self._left = deque([*tokens, ""])
        self.dice: list[Dice] = []

    @property
    def _place(self) -> int:
        return len(self._tokens) + 1 - len(self._left)

    def sum_until(self, closing: str) -> _Node:
        start = self._place
        node = self._product()
        while self._left[0] in ("+", "-"):
            operator, term_start = self._left.popleft(), self._place
            node = _Operation(node, operator, self._atom())
            if self._left[0] in ("*", "/"):
                raise self._two_readings(start, term_start)
        if self._left.popleft() != closing:
            raise _unreadable()
        return node

    def _product(self) -> _Node:
        node = self._atom()
        while self._left[0] in ("*", "/"):
            operator, factor = self._left.popleft(), self._atom()
            if operator == "*" and isinstance(node, int):
                node, factor = factor, node
            if not isinstance(factor, int) or (operator == "/" and not factor):
                raise Invalid(Text("expected a whole number above 0 to multiply or divide by"))
            node = _Operation(node, operator, factor)
        return node

    def _atom(self) -> _Node:
        token = self._left.popleft()
        if token == "(":
            return self.sum_until(")")
        if re.fullmatch("[0-9]+", token):
            return int(token)
        if len(token) < 2:
            raise _unreadable()
        count, _, sides = token.replace("%", "100").partition("d")
        self.dice.append(Dice(int(count or 1), int(sides)))
        return self.dice[-1]

    def _two_readings(self, start: int, term_start: int) -> Invalid:
        """At a table, `1d10+2/2` halves the total more often than it halves the 2."""
        operator = self._place
        self._left.popleft()
        self._atom()
        first, second = self._bracket(start, operator), self._bracket(term_start, self._place)
        return TwoReadings(first, second)

    def _bracket(self, start: int, end: int) -> str:
        tokens = self._tokens
        return "".join([*tokens[:start], "(", *tokens[start:end], ")", *tokens[end:]])
