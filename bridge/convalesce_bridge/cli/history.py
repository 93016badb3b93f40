"""Undo and redo."""

from convalesce_bridge.cli.game import play
from convalesce_bridge.terminal.app import App
from convalesce_bridge.terminal.base import command


@command("undo", example="undo")
def undo(app: App) -> None:
    """Take back the last command, with its dice and the time that it took."""
    play(app, "undo", {})


@command("redo", example="redo")
def redo(app: App) -> None:
    """Bring back what was just undone."""
    play(app, "redo", {})
