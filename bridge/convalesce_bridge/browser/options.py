"""The options that every build takes."""

from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

import click


def engine_options(function: Callable[..., None]) -> Callable[..., None]:
    """They arrive as `pyodide` and `plugins`, which is what `engine_files` takes."""
    plugins = click.option(
        "--plugin",
        "plugins",
        metavar="NAME",
        multiple=True,
        help="Include this installed plugin, or this plugin’s file. It must be pure Python.",
    )
    pyodide = click.option(
        "--pyodide",
        type=click.Path(path_type=Path),
        metavar="FOLDER",
        help="Take Pyodide from its unpacked package, instead of fetching it with npm.",
    )
    return plugins(pyodide(function))


def is_web_address(url: str) -> bool:
    try:
        scheme, host, *_ = urlsplit(url)
    except ValueError:
        return False
    return scheme in ("http", "https") and bool(host)
