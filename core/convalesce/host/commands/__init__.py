"""The core's own commands. Each has `run(draft, added)`; `added` are plugins' fields, checked."""

from convalesce.api.declarations import declaration_of
from convalesce.host.commands import characters, harm, settings, time

CORE_COMMANDS: dict[str, type] = {
    declaration_of(member).name: member
    for module in (characters, harm, time, settings)
    for member in vars(module).values()
    if isinstance(member, type) and hasattr(member, "__convalesce__")
}

# Words that the command line and the socket use for themselves.
RESERVED_COMMANDS = frozenset(
    """backup demo doctor export forecast foundry import invite log new planarally recap redo
    revoke serve show tabletop undo""".split()  # noqa: SIM905
)
RESERVED_FIELDS = frozenset(
    {"campaign", "dice", "full", "help", "json", "lang", "party", "plugins_dir", "trace"}
)
