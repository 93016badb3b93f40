"""`convalesce build`."""

from convalesce_bridge.browser.foundry_cli import build_foundry
from convalesce_bridge.terminal.app import App
from convalesce_bridge.terminal.base import group


@group("build", example="build web site")
def build(app: App) -> None:
    """Write a Convalesce that runs in a browser, with nothing to install."""


build.add_command(build_foundry)
