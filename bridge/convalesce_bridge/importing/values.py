"""What a draft's cells come to under a campaign's rules, and making the character."""

from __future__ import annotations

from collections.abc import Mapping

from attrs import Factory, define

from convalesce import Fact, Refused, Text, fold
from convalesce.api.fields import Json
from convalesce_bridge.campaign.transaction import Transaction
from convalesce_bridge.importing.columns import NAME, Columns, is_blank
from convalesce_bridge.importing.drafts import Draft, Fault
from convalesce_bridge.plugins.offers import blaming

_NPC = "npc"


class Faulty(Refused):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.problem)
        self.fault = fault


@define
class Values:
    """`facts` are by the fields of `add` and `set`. No rule keeps the `unused` headings."""

    facts: dict[str, Json] = Factory(dict)
    unused: list[str] = Factory(list)
    notes: list[Text] = Factory(list)

    @property
    def is_blank(self) -> bool:
        return self.facts.keys() <= {_NPC}


def values_of(draft: Draft, columns: Columns) -> Values:
    if draft.fault:
        raise Faulty(draft.fault)
    values = Values()
    headings = {columns.field_of(heading) or fold(heading): heading for heading in draft.cells}
    row = {
        key: _as_a_choice(columns, key, draft.cells[heading].text)
        for key, heading in headings.items()
        if not is_blank(draft.cells[heading].text)
    }
    if draft.npc is not None:
        row[_NPC] = "yes" if draft.npc else "no"
    for adapter in columns.adapters:
        with blaming(type(adapter).__module__, "reword"):
            adapter.reword(row, values.notes)
    for key, text in row.items():
        heading = headings.get(key, key)
        if not _is_kept(columns, key, printed=draft.printed):
            values.unused += [heading] if key in headings else []
            continue
        try:
            for name, value in columns.read(key, heading, text).items():
                if values.facts.setdefault(name, value) != value:
                    raise Refused(Text("Another cell gives another maximum."))
        except Refused as refusal:
            line = draft.cells[heading].line if key in headings else draft.line
            problem = Text("{name}: {problem}", name=heading, problem=refusal.reason)
            raise Faulty(Fault(line, problem, heading)) from refusal
    return values


def _as_a_choice(columns: Columns, key: str, text: str) -> str:
    """So that an adapter need not know each language's word for it."""
    is_choice = key in columns.fields and columns.fields[key].choices
    return str(columns.read(key, key, text)[key]) if is_choice else text


def _is_kept(columns: Columns, key: str, *, printed: bool) -> bool:
    if key == NAME or key not in columns.fields:
        return False
    return not printed or key in columns.to_add or key.startswith("max_")


def add(transaction: Transaction, columns: Columns, draft: Draft, facts: Json) -> list[str]:
    """Where `add` has a pool and not its maximum, it takes the maximum, and fills the pool."""
    to_add = columns.to_add
    args = {name: value for name, value in facts.items() if name in to_add}
    for name in to_add:
        if f"max_{name}" in facts.keys() - to_add.keys():
            args[name] = facts[f"max_{name}"]
    several = {"count": draft.count} if draft.count > 1 else {}
    ids: list[str] = transaction.play("add", {NAME: draft.name, **several, **args})["ids"]
    for id_ in ids:
        correct(transaction, columns, id_, dict(facts.items() - args.items()))
    return ids


def correct(transaction: Transaction, columns: Columns, id_: str, facts: Json) -> None:
    if differing := differences(transaction, columns, id_, facts):
        transaction.play("set", {"characters": [{"id": id_}], **differing})
        _require_within_limits(transaction, columns, id_, differing)


def differences(
    transaction: Transaction, columns: Columns, id_: str, values: Mapping[str, Json]
) -> dict[str, Json]:
    """What `set` would change. A number that comes alone raises a maximum that is below it."""
    if not values:
        return {}
    found = transaction.describe(id_)
    record = found.record
    facts = {"dead": record.dead, _NPC: record.npc, "rolls": record.rolls} | found.facts
    differing = {n: v for n, v in values.items() if n in columns.to_set and facts.get(n) != v}
    for name, value in list(differing.items()):
        limit, is_its_own_maximum = f"max_{name}", name in columns.to_add
        if (
            is_its_own_maximum
            and limit in columns.to_set.keys() - values.keys() - columns.to_add.keys()
        ):
            differing |= {limit: value} if value > facts.get(limit, value) else {}
    return differing


def _require_within_limits(
    transaction: Transaction, columns: Columns, id_: str, given: Mapping[str, Json]
) -> None:
    """The GM may give a third wound out of two, but in a file that is more likely the maximum."""
    found = transaction.describe(id_)
    shown = {item.name for item in found.items if isinstance(item, Fact) and item.label}
    for name, value in given.items():
        field = columns.to_set[name]
        if field.out_of in shown and value > (most := found.facts[str(field.out_of)]):
            reason = Text(
                "{value} is over the maximum of {most}. If it is the maximum, head it “{label}”.",
                value=value,
                most=most,
                label=columns.to_set[str(field.out_of)].label,
            )
            raise Refused(Text("{name}: {problem}", name=field.label, problem=reason))
