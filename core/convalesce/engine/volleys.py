"""Several blows in one command. Each is a `damage` of its own, so it has its own dice."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from attrs import frozen

from convalesce.api import limits
from convalesce.api.errors import Invalid
from convalesce.api.fields import Field, Json
from convalesce.api.table import Character
from convalesce.api.text import Text
from convalesce.engine.handles import LiveTable
from convalesce.state.values import Event

COMMAND = "damage"


def amounts_in(args: Mapping[str, Json], fields: Mapping[str, Field]) -> list[Json]:
    """One for each blow, from `5,4,5` or from an amount and a number of `hits`."""
    amount, hits = args.get("amount"), fields["hits"].read(args.get("hits", 1))
    if not (isinstance(amount, str) and "," in amount):
        return [amount] * hits
    listed = [piece.strip() for piece in amount.split(",", limits.HITS)]
    if len(listed) > limits.HITS or not all(listed):
        problem = Text("expected at most {limit} blows, such as 5,4,5", limit=limits.HITS)
        raise fields["amount"].refusal(problem, amount)
    if hits not in (1, len(listed)):
        raise Invalid(Text("List the blows or say how many there are, not both."), field="hits")
    return [int(each) if each.isdecimal() and len(each) < 10 else each for each in listed]


@frozen(eq=False)
class Volley:
    """Stands for the command. `shared` are the arguments that all its blows have."""

    targets: Sequence[Character]
    amounts: Sequence[Json]
    shared: Mapping[str, Json]

    def blows(self) -> Iterator[tuple[Character, dict[str, Json]]]:
        for target in self.targets:
            for amount in self.amounts:
                yield target, {**self.shared, "characters": [{"id": target.id}], "amount": amount}

    def run(self, table: LiveTable) -> None:
        for target, args in self.blows():
            table.context.follow_with(Event("command", COMMAND, target.id, args))
