"""The ways in which a command is turned down. Each leaves the campaign as it was."""

from convalesce.api.text import Text, as_text


class Refused(Exception):
    """Raise it to refuse the whole command, with a reason for the person who gave it."""

    def __init__(self, reason: Text | str, *, field: str | None = None) -> None:
        super().__init__(reason)
        self.reason = as_text(reason)
        self.field = field

    def __str__(self) -> str:
        from convalesce.host.translation import Translator

        return Translator()(self.reason)


class Invalid(Refused):
    """The input is malformed, whatever the state of the game."""


class Forbidden(Refused):
    """This person may not ask for that."""


class PluginFault(Refused):
    """A plugin's code failed."""

    def __init__(self, plugin: str, hook: str, cause: Exception | Text) -> None:
        super().__init__(
            Text(
                "The plugin {plugin} failed in {hook}: {cause}. Nothing was changed. "
                "To go on without it: convalesce plugins disable {plugin}",
                plugin=plugin,
                hook=hook,
                cause=cause if isinstance(cause, Text) else f"{type(cause).__name__}: {cause}",
            )
        )
        self.plugin = plugin
