"""The `restore` command, shared by every plugin whose points can be given back."""

from typing import Literal

from convalesce import Character, Plugin, Refused, Table, Text, arg, command, hookimpl, hookspec


@hookimpl
def declare() -> Plugin:
    return Plugin(title=Text("Lost points"), switchable=False)


@hookspec(firstresult=True)
def restore_points(table: Table, character: Character, stat: str, amount: int) -> bool | None:
    """Give back points of this stat and return True, if the stat is this plugin's."""


@command("restore", example="restore Ana physique 5")
class Restore:
    """Give back lost Physique or Body, or spent Willpower."""

    character: Character = arg("Character")
    stat: Literal["physique", "body", "willpower"] = arg("Stat")
    amount: int = arg("Amount", minimum=1)

    def run(self, table: Table) -> None:
        if not table.hook.restore_points(
            table=table, character=self.character, stat=self.stat, amount=self.amount
        ):
            plugin = "health_ladder" if self.stat == "willpower" else "stat_loss"
            reason = Text(
                "Restoring {stat} needs the plugin {plugin}.", stat=self.stat, plugin=plugin
            )
            raise Refused(reason, field="stat")
