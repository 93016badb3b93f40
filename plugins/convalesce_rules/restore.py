"""The `restore` command, shared by every plugin whose points can be given back."""

# mypy: disable-error-code="empty-body"

from collections.abc import Iterable

from convalesce import (
    Character,
    Plugin,
    Refused,
    Table,
    Text,
    arg,
    command,
    fold,
    hookimpl,
    hookspec,
)
from convalesce_rules.common import characters_field, for_those_who_can


@hookimpl
def declare() -> Plugin:
    return Plugin(title=Text("Lost points"), switchable=False)


@hookspec
def restorable_stats() -> Iterable[str]:
    """Name the stats that this plugin's `restore_points` gives back, for forms to offer."""


@hookspec(firstresult=True)
def restore_points(table: Table, character: Character, stat: str, amount: int) -> bool | None:
    """Give back points of this stat and return True, if the stat is this plugin's."""


def _stats(table: Table) -> list[str]:
    return [stat for answer in table.hook.restorable_stats() for stat in answer]


@command("restore", example="restore Ana physique 5", title="Restore points")
class Restore:
    """Give back points that were lost or spent."""

    characters: tuple[Character, ...] = characters_field()
    stat: str = arg("Stat", offer=_stats)
    amount: int = arg("Amount", minimum=1, rolled=True)

    def run(self, table: Table) -> None:
        for_those_who_can(self.characters, lambda character: self._restore(table, character))

    def _restore(self, table: Table, character: Character) -> None:
        listed = {fold(stat): stat for stat in _stats(table)}
        stat = fold(self.stat)
        if table.hook.restore_points(
            table=table, character=character, stat=stat, amount=self.amount
        ):
            return
        reason = Text(
            "No plugin that is on restores {stat}. What can be restored: {stats}.",
            stat=self.stat,
            stats=[*listed.values()] or Text("none at all"),
        )
        if stat in listed:
            lacking = Text("{name} has no {stat} to restore.", name=character.name, stat=self.stat)
            for_its_author = Text(
                "{problem} If it is there, its plugin's restore_points must return True "
                "for “{stat}”.",
                problem=lacking,
                stat=stat,
            )
            reason = Text.term(lacking, for_its_author)
        raise Refused(reason, field="stat")
