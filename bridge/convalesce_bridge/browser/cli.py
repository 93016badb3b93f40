"""`convalesce build`."""

from pathlib import Path

import click

from convalesce import Text
from convalesce_bridge.browser import site
from convalesce_bridge.browser.foundry_cli import build_foundry
from convalesce_bridge.browser.options import engine_options
from convalesce_bridge.terminal.app import App
from convalesce_bridge.terminal.base import command, group


@group("build", example="build web site")
def build(app: App) -> None:
    """Write a Convalesce that runs in a browser, with nothing to install."""


@command("web", example="build web site")
@click.argument("folder", type=click.Path(path_type=Path))
@engine_options
def build_web(app: App, folder: Path, pyodide: Path | None, plugins: tuple[str, ...]) -> None:
    """Write the home page and the board as a static site, with the engine inside."""
    size = site.build(folder, pyodide, plugins)
    told = Text(
        "Wrote the site in {folder} ({size} MB). Put that folder on any static host.",
        folder=str(folder),
        size=round(size / 1e6),
    )
    app.tell_done(told, folder=str(folder), bytes=size)


build.add_command(build_web)
build.add_command(build_foundry)
