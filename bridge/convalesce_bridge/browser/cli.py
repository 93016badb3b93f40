"""`convalesce build`."""

import re
from pathlib import Path

import click

from convalesce import Text
from convalesce.api.errors import Invalid
from convalesce_bridge.browser import site
from convalesce_bridge.browser.foundry_cli import build_foundry
from convalesce_bridge.browser.options import engine_options, is_web_address
from convalesce_bridge.terminal.app import App
from convalesce_bridge.terminal.base import command, group


@group("build", example="build web site")
def build(app: App) -> None:
    """Write a Convalesce that runs in a browser, with nothing to install."""


@command("web", example="build web site")
@click.argument("folder", type=click.Path(path_type=Path))
@click.option(
    "--url",
    metavar="ADDRESS",
    help="Where the folder will be published. Also writes the Foundry module, and its manifest.",
)
@engine_options
def build_web(
    app: App, folder: Path, url: str | None, pyodide: Path | None, plugins: tuple[str, ...]
) -> None:
    """Write the home page and the board as a static site, with the engine inside."""
    if url is not None and (not is_web_address(url) or re.search(r"[?#\s]|\.html?$", url)):
        reason = Text(
            "--url is the whole address of the folder, such as {example}, not {url}.",
            example="https://example.org/convalesce/",
            url=url,
        )
        raise Invalid(reason)
    size = site.build(folder, pyodide, plugins, url)
    told = Text(
        "Wrote the site in {folder} ({size} MB). Put that folder on any static host.",
        folder=str(folder),
        size=round(size / 1e6),
    )
    link = url and site.manifest_address(url)
    if link:
        told = Text("{done} Foundry installs the module from {link}", done=told, link=link)
    app.tell_done(told, folder=str(folder), bytes=size, link=link)


build.add_command(build_web)
build.add_command(build_foundry)
