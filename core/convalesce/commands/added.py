"""The fields that plugins add to the core's commands."""

from collections.abc import Mapping, Sequence

from convalesce.api.errors import Refused
from convalesce.api.fields import Json, fields_of
from convalesce.api.table import Character
from convalesce.api.text import Text
from convalesce.engine.describing import orders_apply
from convalesce.engine.handles import LiveTable
from convalesce.engine.orders import with_name


def require_effect(
    table: LiveTable, command: str, targets: Sequence[Character], added: Mapping[str, Json]
) -> None:
    """Refuse a field that concerns none of the targets, whichever plugins declare it."""
    rules = table.context.frame.rules
    for key, value in added.items():
        _, field = rules.added_fields(command)[key]
        if field.read(value) != field.default and not any(
            orders_apply(plugin, cls, target)
            for plugin, cls in rules.extensions(command)
            if key in fields_of(cls)
            for target in targets
        ):
            names = [target.name for target in targets]
            reason = Text("{field} means nothing for {names}.", field=field.term, names=names)
            raise Refused(reason, field=key)


def tell_fields(table: LiveTable, name: str, values: Mapping[str, Json]) -> list[Text]:
    """Some fields of a command, by their labels."""
    fields = {field.name: field for _, field in table.context.frame.rules.all_fields(name)}
    return [fields[key].tell(with_name(table.context, value)) for key, value in values.items()]
